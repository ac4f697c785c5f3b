"""Seeded scripts that paint the demo's map and creatures: ``python -m assets.paint``."""
