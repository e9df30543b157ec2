"""Break something in the middle of a study, and check that nothing was lost."""
