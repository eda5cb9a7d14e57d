"""Handing characters from scene to scene, rests, and the ends of sessions."""
