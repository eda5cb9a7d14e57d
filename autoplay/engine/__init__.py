"""What every game shares: dice, decisions, conditions, events and the game protocol."""
