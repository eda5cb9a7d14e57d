"""The games, a folder each. To add one, list its `System` in `registry`."""
