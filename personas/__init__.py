"""Simulated people: who they are, what they remember, and how they answer."""
