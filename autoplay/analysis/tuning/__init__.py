"""The smallest edits to the opposition that meet a target."""
