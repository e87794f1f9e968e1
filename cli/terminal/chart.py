"""An F1–F2 chart in a terminal, laid out as a mouth: front vowels left, open ones below."""

import math
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from vowelscope.cli.terminal.canvas import Canvas

AXIS_WIDTH = 5
"""Cells for F1's numbers."""
MARGIN = 1.2
"""The axes reach this factor beyond the outermost vowels."""
F1_TICKS = (200, 300, 400, 500, 600, 800, 1000)
F2_TICKS = (500, 700, 1000, 1500, 2000, 2500, 3000)

Point = tuple[float, float]
"""F1 and F2 in Hz."""


class TerminalChart:
    """Fills a canvas's left `width` columns between two rows, with each label at its point."""

    def __init__(
        self,
        vowels: tuple[tuple[str, Point], ...],
        caption: str,
        width: int,
        top: int,
        bottom: int,
        also: Sequence[Point] = (),
    ) -> None:
        """`also` are further points that must fit on it."""
        self._caption, self._width, self._top, self._bottom = f" {caption} ", width, top, bottom
        f1s, f2s = zip(*(point for _, point in vowels), *also, strict=True)
        self._f1_range = min(f1s) / MARGIN, max(f1s) * MARGIN
        self._f2_range = max(f2s) * MARGIN, min(f2s) / MARGIN
        self._places: dict[str, tuple[int, int]] = {}
        self._taken = taken = set[tuple[int, int]]()
        for label, (f1, f2) in vowels:
            x, y = self._x(f2), self._y(f1)
            span = range(-1, cell_len(label) + 1)
            # Close vowels step aside, so that each stays readable.
            nearby = ((x + dx, y + dy) for dy in (0, 1, -1) for dx in (0, -1, 1, -2, 2, -3, 3))
            x, y = next(((a, b) for a, b in nearby if all((a + i, b) not in taken for i in span)), (x, y))
            taken.update((x + i, y) for i in span[1:-1])
            self._places[label] = x, y

    def mark(self, canvas: Canvas, points: Iterable[Point], sign: str) -> None:
        """Call it before `draw`, so that the labels lie on top."""
        for f1, f2 in points:
            canvas.put(self._x(f2), self._y(f1), sign, "cyan")

    def draw(self, canvas: Canvas, trail: Sequence[Point] = (), lit: str | None = None) -> None:
        """`trail` is the voice's latest points, oldest first; `lit` is the vowel to mark."""
        self._draw_axes(canvas)
        self.mark(canvas, trail, "•")
        if trail:
            x, y = self._x(trail[-1][1]), self._y(trail[-1][0])
            # Beside a vowel's letter, not hidden under it.
            while (x, y) in self._taken:
                x += 1
            canvas.put(x, y, "●", "bold cyan")
        for ipa, place in self._places.items():
            canvas.put(*place, ipa, "bold reverse green" if ipa == lit else "bold")

    def _draw_axes(self, canvas: Canvas) -> None:
        left, floor = AXIS_WIDTH, self._bottom - 1
        canvas.box(left, self._top, self._width - left, self._bottom - self._top)
        canvas.put(left + 2, self._top, " front ", "dim")
        canvas.put(self._width - 8, self._top, " back ", "dim")
        caption = self._caption
        if self._width - left > len(caption) + 4:
            canvas.put((left + self._width - len(caption)) // 2, floor, caption, "dim")
        canvas.put(2, self._top, "F1", "dim")
        canvas.put(2, self._bottom, "F2", "dim")
        for hertz in F1_TICKS:
            if 0 <= _share(hertz, *self._f1_range) <= 1:
                canvas.put(0, self._y(hertz), f"{hertz:4} ┤", "dim")
        free = left
        for hertz in reversed(F2_TICKS):
            if 0 <= _share(hertz, *self._f2_range) <= 1 and self._x(hertz) - 2 >= free:
                free = canvas.put(self._x(hertz) - 2, self._bottom, str(hertz), "dim") + 1

    def _x(self, f2: float) -> int:
        return _cell(_share(f2, *self._f2_range), AXIS_WIDTH + 1, self._width - 2)

    def _y(self, f1: float) -> int:
        return _cell(_share(f1, *self._f1_range), self._top + 1, self._bottom - 2)


def _share(hertz: float, first: float, last: float) -> float:
    return math.log(hertz / first) / math.log(last / first)


def _cell(share: float, first: int, last: int) -> int:
    return round(first + min(max(share, 0), 1) * (last - first))
