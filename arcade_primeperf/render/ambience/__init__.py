"""Weather and backdrops."""
