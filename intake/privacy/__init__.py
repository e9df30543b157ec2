"""Taking out of a file whatever would identify somebody."""
