"""Image and video files as textures. No GL."""
