"""Going from scene to scene."""
