"""Benchmarks. The command line reads these names before it may import arcade."""

SUITES = "race", "switches", "targets", "alone", "ambience", "markers", "lists", "hitches", "start", "shadows"
SCENES = ("keep", "siege", "horde")
MOTIONS = ("idle", "combat", "scroll", "follow", "pan")
LIGHTS = ("still", "animated")
CONTESTANTS = ("plain", "batched", "tuned", "off", "on", "light2d")
