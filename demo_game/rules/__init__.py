"""The rules of the fight. They need no window, and the same seed and orders give the same fight."""
