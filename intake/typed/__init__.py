"""What researchers type themselves: study files, and the boxes of the forms."""
