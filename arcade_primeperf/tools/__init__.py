"""Tools that a tabletop game needs. Each is optional."""
