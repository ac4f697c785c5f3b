"""The overlay, the keys and the panels."""
