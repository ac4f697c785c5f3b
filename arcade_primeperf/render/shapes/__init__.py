"""Fills and lines: the grid, and the figures that table tools are made of."""
