"""What a change does: comparisons, sweeps, and the studies made of them."""
