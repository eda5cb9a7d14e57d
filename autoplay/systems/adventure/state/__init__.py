"""The route, and those who take it."""
