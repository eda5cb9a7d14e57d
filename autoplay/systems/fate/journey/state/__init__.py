"""The clocks of recovery."""
