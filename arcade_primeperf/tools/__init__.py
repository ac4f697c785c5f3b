"""Tools that a tabletop game needs. Each is optional."""

from ..rules.paths import Reach
from .camera import CameraController
from .controls import Controls
from .floating import FloatingNumbers
from .highlight import Highlight
from .mover import Mover
from .moves import find_path, move_is_blocked, move_until_blocked, reachable
from .picking import pick, pick_all, pick_box
from .ruler import Ruler
from .templates import CircleTemplate, ConeTemplate, LineTemplate, Template
from .turn_marker import TurnMarker

__all__ = [
    "CameraController",
    "CircleTemplate",
    "ConeTemplate",
    "Controls",
    "FloatingNumbers",
    "Highlight",
    "LineTemplate",
    "Mover",
    "Reach",
    "Ruler",
    "Template",
    "TurnMarker",
    "find_path",
    "move_is_blocked",
    "move_until_blocked",
    "pick",
    "pick_all",
    "pick_box",
    "reachable",
]
