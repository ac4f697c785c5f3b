"""What a game puts on the table, and what has changed in it. None of it needs a window."""
