"""A scenario that is a chain of scenes."""
