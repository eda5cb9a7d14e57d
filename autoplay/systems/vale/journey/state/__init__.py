"""What an expedition fixes about its pauses. Compiled."""
