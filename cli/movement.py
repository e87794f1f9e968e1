"""How a profile's vowels and their guard zones moved: a chart in text, and a picture."""

import math
from typing import TYPE_CHECKING

import numpy as np

from vowelscope.cli.output import cell_width
from vowelscope.cli.pictures import as_vowel_chart, new_figure, vowel_colour

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Zones = dict[str, tuple[np.ndarray, np.ndarray]]
"""Each vowel's centre and the outline of its guard zone, as F1 and F2 in Hz."""

COLUMNS, ROWS = 68, 19


def chart_movement(start: Zones, now: Zones) -> list[str]:
    """A vowel chart as phoneticians draw it: front vowels to the left, open ones low."""
    points = np.log(
        np.concatenate([[centre for centre, _ in start.values()], *(edge for _, edge in now.values())])
    )
    low, high = points.min(axis=0), points.max(axis=0) + 1e-6
    cells = [[" "] * COLUMNS for _ in range(ROWS)]

    def cell(formants: np.ndarray) -> tuple[int, int]:
        down, front = np.clip((np.log(formants) - low) / (high - low), 0, 1)
        return round(down * (ROWS - 1)), round((1 - front) * (COLUMNS - 1))

    for mark, places in (
        ("·", np.concatenate([edge for _, edge in now.values()])),
        ("+", [c for c, _ in start.values()]),
    ):
        for row, column in map(cell, places):
            cells[row][column] = mark
    for label, (centre, _) in now.items():
        row, column = cell(centre)
        width = max(cell_width(label), 1)
        column = min(column, COLUMNS - width)
        cells[row][column : column + width] = [label] + [""] * (width - 1)

    (f1_low, f2_low), (f1_high, f2_high) = np.exp(low), np.exp(high)
    margins = {0: f"{f1_low:.0f}", ROWS // 2: "F1", ROWS - 1: f"{f1_high:.0f}"}
    return [
        *(f"{margins.get(index, ''):>5} │{''.join(row)}".rstrip() for index, row in enumerate(cells)),
        f"      └{'─' * COLUMNS}",
        f"       {f2_high:<6.0f}{'F2 (Hz)':^{COLUMNS - 12}}{f2_low:>6.0f}",
        "       + at the start    letter: now    · edge of the guard zone now",
    ]


def draw_movement(start: Zones, now: Zones, title: str) -> "Figure":
    from matplotlib.lines import Line2D

    figure = new_figure(8.5, 7)
    axes = figure.subplots()
    for index, (label, (centre, edge)) in enumerate(now.items()):
        colour = vowel_colour(index)
        first_centre, first_edge = start[label]
        axes.fill(first_edge[:, 1], first_edge[:, 0], fill=False, edgecolor=colour, linestyle=":", alpha=0.6)
        axes.fill(edge[:, 1], edge[:, 0], facecolor=(*colour, 0.1), edgecolor=colour)
        axes.plot(first_centre[1], first_centre[0], "+", color=colour)
        if math.dist(np.log(centre), np.log(first_centre)) > 0.01:
            arrow = {"arrowstyle": "-|>", "color": colour, "shrinkA": 0, "shrinkB": 0}
            axes.annotate("", (centre[1], centre[0]), (first_centre[1], first_centre[0]), arrowprops=arrow)
        axes.annotate(
            label, (centre[1], centre[0]), (5, 5), textcoords="offset points", fontsize=17, color=colour
        )
    as_vowel_chart(axes)
    axes.set_title(title)
    keys = [
        Line2D([], [], color="grey", linestyle=":", marker="+", label="vowel and guard zone at the start"),
        Line2D([], [], color="grey", marker=">", label="now"),
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=2, frameon=False)
    return figure
