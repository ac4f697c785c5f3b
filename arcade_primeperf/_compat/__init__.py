"""Every private name, patch and workaround of another library. `tests/compat` holds the libraries to them."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def attached(host: object, name: str, make: Callable[[], T]) -> T:
    """Our state for another library's object. It is stored on that object, so the two are freed together."""
    state = vars(host)
    if (key := "primeperf_" + name) not in state:
        state[key] = make()
    value: T = state[key]
    return value


def detach(host: object, name: str) -> None:
    vars(host).pop("primeperf_" + name, None)
