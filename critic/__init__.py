"""Judge one answer. Values in, values out."""
