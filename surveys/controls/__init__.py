"""Each control takes a study and what was asked for, and gives plain values for the report."""
