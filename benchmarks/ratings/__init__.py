"""From words to a five-point scale: by similarity to anchors, and by the model's own rating."""
