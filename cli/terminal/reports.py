"""Tables and progress for the commands that report on data. Users' text is never read as markup."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from vowelscope.cli.messages import tell
from vowelscope.cli.output import cell_width
from vowelscope.learning.text import printable

Item = TypeVar("Item")
PROGRESS_SECONDS = 5


def say(line: object = "") -> None:
    print(printable(line), flush=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], *, left: int = 1) -> None:
    """The first `left` columns are aligned left, the others right. Nothing is wrapped or cut."""
    table = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_width, column)) for column in zip(*table, strict=True)]
    for row in table:
        padding = (" " * (width - cell_width(cell)) for cell, width in zip(row, widths, strict=True))
        cells = (
            cell + pad if at < left else pad + cell
            for at, (cell, pad) in enumerate(zip(row, padding, strict=True))
        )
        print("  ".join(cells).rstrip())


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def with_progress(items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
    """A bar in a terminal; elsewhere a line now and then."""
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    if console.is_terminal:
        yield from track(items, doing, total, console=console, transient=True)
        return
    due = 0.0
    for done, item in enumerate(items):
        if time.monotonic() >= due:
            tell(f"{doing}: {done} of {total}")
            due = time.monotonic() + PROGRESS_SECONDS
        yield item
