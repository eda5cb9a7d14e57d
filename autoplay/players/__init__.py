"""How decisions are made: tactics files, Python strategies and the solver. Knows no game."""
