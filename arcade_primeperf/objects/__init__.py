"""What a game puts on the table. These are plain sprites: they need no window and hold no GPU state."""
