"""An adventure as a game master writes it."""
