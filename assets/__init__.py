"""The art of the demo scene."""
