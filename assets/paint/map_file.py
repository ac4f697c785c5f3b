"""The keep as a Universal VTT file, for the example that loads a map."""

import json

from demo_game import floor_plan
from demo_game.floor_plan import CELL, HEIGHT, WIDTH


def _place(x: float, y: float) -> dict[str, float]:
    return {"x": round(x / CELL, 3), "y": round((HEIGHT - y) / CELL, 3)}


def universal_vtt(image: str) -> str:
    """The format has no walls that block only feet, so the moat's edge and the like are left out."""
    walls = [(wall.kind, [_place(*wall.start), _place(*wall.end)]) for wall in floor_plan.walls()]
    scene = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": WIDTH // CELL, "y": HEIGHT // CELL},
            "pixels_per_grid": CELL,
        },
        "line_of_sight": [ends for kind, ends in walls if kind in ("normal", "secret")],
        "objects_line_of_sight": [ends for kind, ends in walls if kind == "terrain"],
        "portals": [
            {"bounds": ends, "closed": kind == "door"} for kind, ends in walls if kind in ("door", "window")
        ],
        "lights": [
            {
                "position": _place(light.x, light.y),
                "range": light.dim / CELL,
                "intensity": 1,
                "color": "ff" + bytes(light.color).hex(),
                "shadows": True,
            }
            for light in floor_plan.LIGHTS
        ],
        "environment": {"baked_lighting": False, "ambient_light": "ff404040"},
        "image": image,
    }
    return json.dumps(scene, separators=(",", ":")) + "\n"
