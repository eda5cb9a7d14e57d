"""What strategies may know of it."""
