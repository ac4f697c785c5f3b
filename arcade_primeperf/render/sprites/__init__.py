"""Tiles, tokens, icons, walls and text."""
