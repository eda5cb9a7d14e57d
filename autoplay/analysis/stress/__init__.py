"""How one matchup goes, what it costs and where it breaks."""
