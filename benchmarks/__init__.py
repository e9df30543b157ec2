"""Each benchmark runs the product's own code, and prints one JSON object last."""
