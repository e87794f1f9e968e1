"""The F1–F2 chart of the live view, laid out as a mouth: front vowels left, open ones below."""

import math
from collections.abc import Iterable

from rich.cells import cell_len

from vowelscope.cli.terminal.canvas import Canvas
from vowelscope.learning.vowel_set import VowelSet

AXIS_WIDTH = 5
MARGIN = 1.2
F1_TICKS = (200, 300, 400, 500, 600, 800, 1000)
F2_TICKS = (500, 700, 1000, 1500, 2000, 2500, 3000)


class TerminalChart:
    """Fills a canvas's left `width` columns between two rows. Its frequencies are an average man's."""

    def __init__(self, vowel_set: VowelSet, width: int, top: int, bottom: int) -> None:
        self._width, self._top, self._bottom = width, top, bottom
        f1s, f2s, _ = zip(*(vowel.formants for vowel in vowel_set.vowels), strict=True)
        self._f1_range = min(f1s) / MARGIN, max(f1s) * MARGIN
        self._f2_range = max(f2s) * MARGIN, min(f2s) / MARGIN
        self._places: dict[str, tuple[int, int]] = {}
        taken: set[tuple[int, int]] = set()
        self._taken = taken
        for vowel in vowel_set.vowels:
            x, y = self._x(vowel.formants[1]), self._y(vowel.formants[0])
            span = range(-1, cell_len(vowel.ipa) + 1)
            # Close vowels step aside, so that each stays readable.
            nearby = ((x + dx, y + dy) for dy in (0, 1, -1) for dx in (0, -1, 1, -2, 2, -3, 3))
            x, y = next(((a, b) for a, b in nearby if all((a + i, b) not in taken for i in span)), (x, y))
            taken.update((x + i, y) for i in span[1:-1])
            self._places[vowel.ipa] = x, y

    def draw(self, canvas: Canvas, trail: Iterable[tuple[float, float]], lit: str | None) -> None:
        """`trail` is the voice's latest (F1, F2) points, oldest first; `lit` is the vowel to mark."""
        self._draw_axes(canvas)
        points = [(self._x(f2), self._y(f1)) for f1, f2 in trail]
        for point in points:
            canvas.put(*point, "•", "cyan")
        if points:
            x, y = points[-1]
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
        caption = " in Hz, scaled to a man's voice "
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
