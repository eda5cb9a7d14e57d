"""What strategies may know of an adventure, and how it is told."""
