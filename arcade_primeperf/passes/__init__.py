"""One job each, beside its shader. Passes see numbers and textures, never the game's objects."""
