"""What `listen` and `demo` show in a terminal: the vowel, the level, a chart and the latest vowels."""

import textwrap
from collections import deque
from collections.abc import Sequence
from functools import lru_cache

from vowelscope.cli.terminal.canvas import Canvas
from vowelscope.cli.terminal.chart import TerminalChart
from vowelscope.learning.vowel_set import VowelSet
from vowelscope.realtime.records import FrameRecord, Record, VowelRecord

# Sizes are in cells, for a terminal of 80 by 24.
PANEL_WIDTH = 30
MIN_CHART_WIDTH, MIN_CHART_HEIGHT = 28, 12
BAR_WIDTH = 12
QUIETEST_DB = -60.0
"""The level meter's left end: about a quiet room."""
LOUDEST_DB = -6.0
"""The meter turns red above this, where a voice's peaks clip."""
TRAIL_FRAMES = 40
"""About one vowel's path."""
MAX_LISTED = 100
"""More vowels than any terminal has rows for."""
CAPTION = "in Hz, scaled to a man's voice"
FLAWS = {"overloaded": "too loud", "gap": "sound lost"}

_chart = lru_cache(maxsize=1)(TerminalChart)


class LiveView:
    """Keeps the little that is shown, and draws it. `problem` is shown until it is cleared."""

    def __init__(self, vowel_set: VowelSet, source: str, adapt: bool) -> None:
        self.problem = ""
        self.seconds = 0.0
        self._vowel_set = vowel_set
        self._references = tuple((vowel.ipa, vowel.formants[:2]) for vowel in vowel_set.vowels)
        self._source = source
        self._adapt = adapt
        self._level = QUIETEST_DB
        self._shown: Record | None = None
        self._trail: deque[tuple[float, float]] = deque(maxlen=TRAIL_FRAMES)
        self._vowels: deque[VowelRecord] = deque(maxlen=MAX_LISTED)
        self._learned = self._gaps = 0

    def add(self, records: Sequence[Record]) -> None:
        for record in records:
            if isinstance(record, VowelRecord):
                self._vowels.appendleft(record)
                self._learned += record.learned
                self._shown = record
            else:
                self._add_frame(record)

    def count_gap(self) -> None:
        self._gaps += 1
        self._level = QUIETEST_DB

    def _add_frame(self, frame: FrameRecord) -> None:
        # The meter falls slowly, so that a short sound is seen between two redraws.
        self._level = max(frame.level, self._level - 1, QUIETEST_DB)
        if frame.vowel and frame.f1 and frame.f2:
            if not isinstance(self._shown, FrameRecord):
                self._trail.clear()
            self._shown = frame
            self._trail.append((frame.f1 / (frame.size or 1), frame.f2 / (frame.size or 1)))
        elif isinstance(self._shown, FrameRecord) and frame.time > self._shown.time + 0.5:
            # It came to no vowel after all.
            self._shown = None
            self._trail.clear()

    def draw(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height)
        chart_width = width - PANEL_WIDTH - 2
        has_chart = chart_width >= MIN_CHART_WIDTH and height >= MIN_CHART_HEIGHT
        if has_chart:
            lit = self._shown.vowel if self._shown else None
            _chart(self._references, CAPTION, chart_width, 2, height - 3).draw(canvas, self._trail, lit)
        left = chart_width + 2 if has_chart else 0
        self._draw_vowel(canvas, left, 2)
        self._draw_list(canvas, left, 12, height - 2)
        self._draw_title(canvas)
        self._draw_status(canvas)
        return canvas

    def _draw_title(self, canvas: Canvas) -> None:
        x = canvas.put(0, 0, "vowelscope", "bold")
        canvas.put(x, 0, f"  {self._vowel_set.title} · {self._source}")
        clock = f"  {int(self.seconds) // 60}:{int(self.seconds) % 60:02}"
        canvas.put(canvas.width - len(clock), 0, clock, "dim")

    def _draw_vowel(self, canvas: Canvas, x: int, y: int) -> None:
        shown = self._shown
        canvas.box(x, y, PANEL_WIDTH, 4)
        if shown is None:
            canvas.put(x + 2, y + 1, "Listening for a vowel", "dim")
        else:
            style = "bold reverse green" if shown.vowel else "bold reverse yellow"
            after = canvas.put(x + 2, y + 1, f"  {shown.vowel or '?'}  ", style)
            canvas.put(after + 1, y + 1, self._example(shown.vowel)[: x + PANEL_WIDTH - after - 3], "bold")
            if isinstance(shown, VowelRecord):
                canvas.put(x + 2, y + 2, f"{shown.voice}, {self._outcome(shown) or 'not learned'}")
            for column, (name, hertz) in enumerate([("F0", shown.f0), ("F1", shown.f1), ("F2", shown.f2)]):
                after = canvas.put(x + 10 * column, y + 7, f"{name} ", "dim")
                canvas.put(after, y + 7, f"{hertz:.0f}" if hertz else "-")
        confidence = shown.confidence or 0 if shown else 0
        _draw_bar(canvas, x, y + 4, "Confidence", confidence, f"{confidence:.0%}", "green")
        loudness = 1 - self._level / QUIETEST_DB
        style = "red" if self._level > LOUDEST_DB else "cyan"
        _draw_bar(canvas, x, y + 5, "Level", loudness, f"{self._level:.0f} dB", style)

    def _draw_list(self, canvas: Canvas, x: int, top: int, bottom: int) -> None:
        if self._vowels and top < bottom:
            canvas.put(x, top - 1, "Latest", "dim")
        for y, record in zip(range(top, bottom), self._vowels, strict=False):
            canvas.put(x, y, f"{record.start:6.1f} s", "dim")
            canvas.put(x + 10, y, record.vowel or "?", "bold")
            canvas.put(x + 14, y, f"{record.confidence:4.0%}")
            canvas.put(x + 20, y, self._outcome(record), "yellow" if record.flaw else "green")

    def _draw_status(self, canvas: Canvas) -> None:
        lines = textwrap.wrap(self.problem, max(canvas.width, 1))
        for y, line in enumerate(lines, canvas.height - len(lines)):
            canvas.put(0, y, line.ljust(canvas.width), "bold reverse yellow")
        if not lines:
            learning = f"{self._learned} learned" if self._adapt else "not learning"
            x = canvas.put(0, canvas.height - 1, f"Ctrl-C stops · {learning}", "dim")
            if self._gaps:
                canvas.put(x, canvas.height - 1, f" · gaps in the sound: {self._gaps}", "yellow")

    def _example(self, ipa: str | None) -> str:
        if ipa is None:
            return "not sure"
        if ipa not in self._vowel_set.labels:
            return "a reduced vowel"
        word = self._vowel_set.find(ipa).word
        return f"as in {word}" if word else ""

    @staticmethod
    def _outcome(record: VowelRecord) -> str:
        return FLAWS[record.flaw] if record.flaw else "learned" * record.learned


def _draw_bar(canvas: Canvas, x: int, y: int, name: str, share: float, value: str, style: str) -> None:
    filled = round(min(max(share, 0), 1) * BAR_WIDTH)
    canvas.put(x, y, name, "dim")
    after = canvas.put(x + 11, y, "━" * filled, style)
    canvas.put(after, y, "·" * (BAR_WIDTH - filled), "dim")
    canvas.put(x + PANEL_WIDTH - len(value), y, value)
