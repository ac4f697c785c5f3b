"""What a game can ask of a table: light, sight, fog, movement, paths and picking. None of it needs a window."""
