"""What each command shows in a terminal, made from its result."""
