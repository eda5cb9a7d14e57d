"""It as written, in the form that the rules read."""
