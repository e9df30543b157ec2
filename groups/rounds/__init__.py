"""A scenario: each round people may talk, then act, and an arbiter updates the state."""
