"""A grid of terminal cells to draw on. It is far cheaper to redraw than Rich's panels and tables."""

from itertools import groupby

from rich.cells import cell_len
from rich.segment import Segment, Segments
from rich.style import Style

from vowelscope.learning.text import printable

_BLANK = (" ", "")


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._rows = [[_BLANK] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: str = "") -> int:
        """Draws plain text, as far as it fits, and returns the column after it."""
        if not 0 <= y < self.height:
            return x
        row = self._rows[y]
        for letter in printable(text):
            cells = cell_len(letter)
            if x < 0 or x + cells > self.width:
                break
            if cells:
                row[x : x + cells] = [(letter, style)] + [("", style)] * (cells - 1)
            elif x:
                row[x - 1] = (row[x - 1][0] + letter, row[x - 1][1])
            x += cells
        return x

    def box(self, x: int, y: int, width: int, height: int, style: str = "dim") -> None:
        self.put(x, y, "┌" + "─" * (width - 2) + "┐", style)
        for row in range(y + 1, y + height - 1):
            self.put(x, row, "│", style)
            self.put(x + width - 1, row, "│", style)
        self.put(x, y + height - 1, "└" + "─" * (width - 2) + "┘", style)

    def lines(self) -> list[str]:
        """As plain text."""
        return ["".join(letter for letter, _ in row).rstrip() for row in self._rows]

    def __rich__(self) -> Segments:
        segments = []
        for row in self._rows:
            for style, cells in groupby(row, lambda cell: cell[1]):
                segments.append(Segment("".join(cell[0] for cell in cells), Style.parse(style)))
            segments.append(Segment.line())
        return Segments(segments)
