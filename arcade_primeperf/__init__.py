"""Fast drop-in SpriteLists for tabletop games in arcade. The public names are listed in `api.py`."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from .settings import settings as settings

if TYPE_CHECKING:
    from .api import *  # noqa: F403
else:
    # Arcade decides at import whether it is headless, so the command must get a word in before that.
    def __getattr__(name: str) -> Any:
        is_submodule = name.isidentifier() and find_spec(f"{__name__}.{name}")
        if not is_submodule and (name == "__all__" or not name.startswith("_")):
            api = import_module(".api", __name__)
            if name == "__all__" or name in api.__all__:
                return globals().setdefault(name, getattr(api, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __getattr__("__all__")
