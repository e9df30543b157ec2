"""One module for each page of the web admin, with the actions on it."""
