"""Handing characters from fight to fight, rests, and spending XP. Compiled."""
