"""Shows how far long work has come: a bar in a terminal, and elsewhere a line now and then."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Self, TypeVar

from vowelscope.cli.messages import tell

if TYPE_CHECKING:
    import rich.progress

Item = TypeVar("Item")

BAR_AFTER_SECONDS = 0.5
"""A bar for shorter work would only flash."""
LINE_EVERY_SECONDS = 5.0
"""Often enough to show life in a log, without filling it."""


class Progress:
    """Quick work shows nothing."""

    def __init__(self, doing: str, total: int) -> None:
        self._doing, self._total = doing, total
        self._in_terminal = sys.stderr.isatty()
        self._due = time.monotonic() + (BAR_AFTER_SECONDS if self._in_terminal else LINE_EVERY_SECONDS)
        self._bar: rich.progress.Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar:
            self._bar.stop()

    def update(self, done: float) -> None:
        """`done` counts items, and parts of one."""
        if time.monotonic() < self._due:
            return
        title = f"{self._doing}: {int(done)} of {self._total}"
        if self._in_terminal:
            self._bar = self._bar or self._start_bar()
            self._bar.update(self._bar.task_ids[0], completed=done, description=title)
        else:
            tell(f"{title}, {done / self._total:.0%}")
            self._due = time.monotonic() + LINE_EVERY_SECONDS

    def _start_bar(self) -> "rich.progress.Progress":
        import rich.console
        import rich.progress

        # Records for the same terminal scroll above the bar; those for a file or pipe must stay there.
        console = rich.console.Console(stderr=True, soft_wrap=True)
        bar = rich.progress.Progress(
            console=console, transient=True, redirect_stdout=sys.stdout.isatty(), refresh_per_second=4
        )
        bar.add_task(self._doing, total=self._total)
        bar.start()
        return bar


def with_progress(items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
    with Progress(doing, total) as progress:
        for done, item in enumerate(items):
            progress.update(done)
            yield item
