"""Benchmarks. The command line reads these names before it may import arcade."""

SUITES = (
    "race",
    "switches",
    "targets",
    "alone",
    "ambience",
    "markers",
    "lists",
    "hitches",
    "start",
    "shadows",
    "features",
    "demo",
)
SCENES = ("keep", "siege", "horde")
DEMO = "demo"  # a scene that plays itself, so it has a suite of its own
MOTIONS = ("idle", "combat", "scroll", "follow", "pan")
LIGHTS = ("still", "animated")
CONTESTANTS = ("plain", "batched", "tuned", "off", "on", "light2d")
