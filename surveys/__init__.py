"""Closed questions, their statistics, and controls on whether to believe them."""
