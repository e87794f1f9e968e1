"""Lets long work report how far it is. Our own program shows that, and a user's script doesn't."""

import threading
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

Item = TypeVar("Item")
Show = Callable[[Iterable[Any], int, str], Iterable[Any]]
"""Passes items on while it shows their progress. It also gets their number and the work's name."""

_show: Show | None = None


def show_progress_with(show: Show) -> None:
    global _show
    _show = show


def tracked(items: Iterable[Item], total: int, doing: str) -> Iterable[Item]:
    """The server's threads show nothing, since the terminal isn't theirs."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    return _show(items, total, doing) if _show and in_main_thread else items
