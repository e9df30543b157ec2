"""Forms keep what was typed. The rules are those of `interviews.spec`."""
