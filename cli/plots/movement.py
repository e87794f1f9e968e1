"""How a profile's vowels and their guard zones moved: a chart in text, and a picture."""

import math
from typing import TYPE_CHECKING

import numpy as np

from vowelscope.cli.output import cell_width
from vowelscope.cli.plots.pictures import as_vowel_chart, new_figure, vowel_colour

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Zone = tuple[np.ndarray, np.ndarray]
"""A vowel's centre and the outline of its guard zone, as F1 and F2 in Hz."""
Zones = dict[str, Zone]

COLUMNS, ROWS = 68, 17


def zone_area(zone: Zone) -> float:
    """On logarithmic axes, so that a smaller voice alone doesn't change it."""
    x, y = np.log(zone[1]).T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def chart_movement(start: Zones, now: Zones) -> list[str]:
    """A vowel chart as phoneticians draw it: front vowels to the left, open ones low."""
    paths = {label: np.linspace(np.log(start[label][0]), np.log(now[label][0]), COLUMNS) for label in now}
    points = np.concatenate(list(paths.values()))
    low, high = points.min(axis=0) - 0.03, points.max(axis=0) + 0.03
    cells = [[" "] * COLUMNS for _ in range(ROWS)]

    def cell(point: np.ndarray) -> tuple[int, int]:
        down, front = (point - low) / (high - low)
        return round(down * (ROWS - 1)), round((1 - front) * (COLUMNS - 1))

    for mark, marked in (("·", points), ("+", points[::COLUMNS])):
        for row, column in map(cell, marked):
            cells[row][column] = mark
    for label, path in paths.items():
        row, column = cell(path[-1])
        width = max(cell_width(label), 1)
        # Close vowels step aside, so that each stays readable.
        free = [
            at
            for at in range(COLUMNS - width)
            if set(cells[row][max(at - 1, 0) : at + width + 1]) <= set(" ·+")
        ]
        column = min(free, key=lambda at: abs(at - column), default=0)
        cells[row][column : column + width] = [label] + [""] * (width - 1)

    (f1_low, f2_low), (f1_high, f2_high) = np.exp(low), np.exp(high)
    margins = {0: f"{f1_low:.0f}", ROWS // 2: "F1", ROWS - 1: f"{f1_high:.0f}"}
    return [
        *(f"{margins.get(index, ''):>5} │{''.join(row)}".rstrip() for index, row in enumerate(cells)),
        f"      └{'─' * COLUMNS}",
        f"       {f2_high:<6.0f}{'F2 (Hz); + is where a vowel started':^{COLUMNS - 12}}{f2_low:>6.0f}",
    ]


def draw_movement(start: Zones, now: Zones, title: str) -> "Figure":
    """One chart of all the vowels, and a small one for each zone, since together they hide each other."""
    figure = new_figure(13, 6.5)
    figure.suptitle(title, size=14)
    halves = figure.add_gridspec(1, 2)
    left, right = figure.add_subfigure(halves[0]), figure.add_subfigure(halves[1])
    left.suptitle("Vowels, from the start (+) to now")
    right.suptitle("Guard zones at the start (dotted) and now")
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
