"""Tables for the commands that report on data. Users' text is never read as markup."""

from collections.abc import Iterable, Sequence

from vowelscope.learning.text import printable
from vowelscope.recordings.layout import cell_width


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
