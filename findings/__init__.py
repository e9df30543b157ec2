"""Reflect across interviews, then write and export the report."""
