"""How a profile's vowels and their guard zones moved: a chart in text, and a picture."""

import math
from typing import TYPE_CHECKING

import numpy as np

from vowelscope.cli.plots.pictures import as_vowel_chart, new_figure, vowel_colour
from vowelscope.cli.terminal.canvas import Canvas
from vowelscope.cli.terminal.chart import TerminalChart

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Zone = tuple[np.ndarray, np.ndarray]
"""A vowel's centre and the outline of its guard zone, as F1 and F2 in Hz."""
Zones = dict[str, Zone]

COLUMNS, ROWS = 78, 22
"""Cells, which fit a standard terminal."""


def zone_area(zone: Zone) -> float:
    """On logarithmic axes, so that a smaller voice alone doesn't change it."""
    x, y = np.log(zone[1]).T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def chart_movement(start: Zones, now: Zones) -> list[str]:
    """A vowel chart as phoneticians draw it: front vowels to the left, open ones low."""
    canvas = Canvas(COLUMNS, ROWS)
    vowels = tuple((label, tuple(centre)) for label, (centre, _) in now.items())
    starts = [tuple(centre) for centre, _ in start.values()]
    chart = TerminalChart(vowels, "in Hz; + is where a vowel started", COLUMNS, 0, ROWS - 1, starts)
    for label in now:
        chart.mark(canvas, np.geomspace(start[label][0], now[label][0], COLUMNS), "·")
    chart.mark(canvas, starts, "+")
    chart.draw(canvas)
    return canvas.lines()


def draw_movement(start: Zones, now: Zones, title: str) -> "Figure":
    """One chart of all the vowels, and a small one for each zone, since together they hide each other."""
    figure = new_figure(13, 6.5)
    figure.suptitle(title, size=14)
    halves = figure.add_gridspec(1, 2)
    left, right = figure.add_subfigure(halves[0]), figure.add_subfigure(halves[1])
    left.suptitle("Vowels, from the start (+) to now")
    right.suptitle("Guard zones (95% of their takes) at the start (dotted) and now")
    chart = left.subplots()
    chart.margins(0.1)
    columns = math.ceil(math.sqrt(len(now)))
    panels = right.subplots(
        math.ceil(len(now) / columns), columns, sharex=True, sharey=True, squeeze=False
    ).ravel()
    for index, (label, panel) in enumerate(zip(now, panels, strict=False)):
        colour = vowel_colour(index)
        for axes in (chart, panel):
            _draw_move(axes, start[label][0], now[label][0], colour)
        f1, f2 = now[label][0]
        chart.annotate(
            label, (f2, f1), (-4, -4), textcoords="offset points", ha="right", va="top", size=17, color=colour
        )
        panel.plot(*start[label][1].T[::-1], ":", color=colour)
        panel.fill(*now[label][1].T[::-1], facecolor=(*colour, 0.15), edgecolor=colour)
        panel.set_title(label, size=14, color=colour)
    for panel in panels:
        as_vowel_chart(panel, ticks=(1, 2, 5))
        panel.tick_params(labelsize=7)
        panel.set(xlabel="", ylabel="", visible=panel.has_data())
    as_vowel_chart(chart)
    return figure


def _draw_move(axes: "Axes", start: np.ndarray, end: np.ndarray, colour: tuple[float, float, float]) -> None:
    axes.plot(start[1], start[0], "+", color=colour)
    axes.plot(end[1], end[0], ".", color=colour)
    if math.dist(np.log(start), np.log(end)) > 0.01:
        arrow = {"arrowstyle": "-|>", "color": colour, "shrinkA": 0, "shrinkB": 1}
        axes.annotate("", (end[1], end[0]), (start[1], start[0]), arrowprops=arrow)
