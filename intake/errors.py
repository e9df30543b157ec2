class BadInput(Exception):
    """Something that a user gave us cannot be used. The message names the place and the cause."""
