"""What every tabletop game does with a mouse and a ruler."""
