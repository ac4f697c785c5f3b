"""Fast drop-in SpriteLists for tabletop games in arcade.

Import it as `pp`. Units, angles and colours are arcade's. A keyword of a class is also an attribute that can
be set. What a class inherits from arcade is in arcade's own reference.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from .settings import settings as settings

if TYPE_CHECKING:
    from .api import *  # noqa: F403
else:
    # Arcade decides at import whether it is headless, so the command must get a word in before that.
    def __dir__() -> list[str]:
        return [name for name in vars(import_module(".api", __name__)) if not name.startswith("_")]

    def __getattr__(name: str) -> Any:
        if name == "__all__":
            return __dir__()
        if name.startswith("_") or find_spec(f"{__name__}.{name}") or name not in __dir__():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(".api", __name__), name))
