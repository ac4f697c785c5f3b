"""Tools that a tabletop game needs. Each is optional."""

from .camera import CameraController
from .controls import Controls
from .highlight import Highlight
from .mover import Mover
from .obstacles import move_is_blocked, move_until_blocked
from .paths import Reach, find_path, reachable
from .picking import pick, pick_all, pick_box
from .turn_marker import TurnMarker

__all__ = [
    "CameraController",
    "Controls",
    "Highlight",
    "Mover",
    "Reach",
    "TurnMarker",
    "find_path",
    "move_is_blocked",
    "move_until_blocked",
    "pick",
    "pick_all",
    "pick_box",
    "reachable",
]
