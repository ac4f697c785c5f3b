"""Lights, sight and explored ground, merged into one light map."""
