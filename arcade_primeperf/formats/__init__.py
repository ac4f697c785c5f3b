"""Battle maps from other tools, and animated images."""
