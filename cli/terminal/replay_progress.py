"""Shows how far `replay` has come: a bar in a terminal, and elsewhere a line now and then."""

import sys
import time
from typing import TYPE_CHECKING, Self

from vowelscope.cli.messages import tell

if TYPE_CHECKING:
    from rich.progress import Progress

BAR_AFTER_SECONDS = 0.5
LINE_EVERY_SECONDS = 5.0


class ReplayProgress:
    """Quick work shows nothing."""

    def __init__(self, files: int) -> None:
        self._files = files
        self._in_terminal = sys.stderr.isatty()
        self._due = time.monotonic() + (BAR_AFTER_SECONDS if self._in_terminal else LINE_EVERY_SECONDS)
        self._bar: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar:
            self._bar.stop()

    def update(self, done: float) -> None:
        """`done` counts files, and parts of one."""
        if time.monotonic() < self._due:
            return
        files = f"{int(done)} of {self._files} files" if self._files > 1 else "one file"
        if self._in_terminal:
            self._bar = self._bar or self._start_bar()
            self._bar.update(self._bar.task_ids[0], completed=done, description=f"Replaying: {files}")
        else:
            tell(f"Replaying: {files}, {done / self._files:.0%}")
            self._due = time.monotonic() + LINE_EVERY_SECONDS

    def _start_bar(self) -> "Progress":
        from rich.console import Console
        from rich.progress import Progress

        # Records for the same terminal scroll above the bar; those for a file or pipe must stay there.
        console = Console(stderr=True, soft_wrap=True)
        bar = Progress(
            console=console, transient=True, redirect_stdout=sys.stdout.isatty(), refresh_per_second=4
        )
        bar.add_task("Replaying", total=self._files)
        bar.start()
        return bar
