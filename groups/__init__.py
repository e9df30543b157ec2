"""Several people in one room: a focus group, a town where news travels, or a scenario."""
