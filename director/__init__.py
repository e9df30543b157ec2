"""Choose the next question. Values in, values out."""
