"""Time studies through the command line, and the peers beside them."""
