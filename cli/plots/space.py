"""A picture of the representatives, and of the regions where vowels overlap."""

from typing import TYPE_CHECKING

import numpy as np

from vowelscope.cli.plots.pictures import as_vowel_chart, new_figure, vowel_colour
from vowelscope.learning.inspection import Space

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

GRID = 160
"""Cells along each axis, in which the overlap is estimated."""
OVERLAP_SHARE = 0.15
"""A region is shaded where this share of its vowels are representatives of power 1."""


def draw_space(space: Space, title: str) -> "Figure":
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    figure = new_figure(9, 7.5)
    axes = figure.subplots()
    subset, (f1, f2) = space.subset, space.places.T
    colours = np.array([vowel_colour(label) for label in subset.labels])
    _shade_overlap(axes, space)
    axes.scatter(f2, f1, 5 if len(f1) > 300 else 12, colours, alpha=0.4, linewidths=0)
    strong, powers = subset.representatives[subset.powers > 1], subset.powers[subset.powers > 1]
    sizes = 600 * powers / subset.powers.max()
    axes.scatter(f2[strong], f1[strong], 12 + sizes, colours[strong], alpha=0.45)
    axes.scatter(f2[space.loners], f1[space.loners], 24, colours[space.loners], marker="x", linewidths=1.2)
    for index, label in enumerate(space.labels):
        middle = np.median(space.places[subset.labels == index], axis=0)
        box = {
            "boxstyle": "round,pad=0.15",
            "facecolor": "white",
            "edgecolor": vowel_colour(index),
            "alpha": 0.85,
        }
        axes.text(
            middle[1],
            middle[0],
            label,
            size=16,
            color=vowel_colour(index),
            ha="center",
            va="center",
            bbox=box,
        )
    as_vowel_chart(axes)
    axes.set(title=title, xlabel="F2 (Hz, scaled to a man's voice)")
    keys = [
        Line2D([], [], linestyle="", color="grey", marker=marker, markersize=size, label=meaning)
        for marker, size, meaning in (
            (".", 4, "a vowel"),
            ("o", 11, "representative; area is power"),
            ("x", 6, "stands for itself alone"),
        )
    ]
    shading = Patch(facecolor="0.87", label="vowels overlap")
    figure.legend(handles=[*keys, shading], loc="outside lower center", ncols=4, frameon=False)
    return figure


def _shade_overlap(axes: "Axes", space: Space) -> None:
    """Where the weakest representatives make up much of the learning set."""
    from scipy.ndimage import gaussian_filter

    points = np.log(space.places)
    edges = [
        np.linspace(low - 0.1, high + 0.1, GRID + 1)
        for low, high in zip(points.min(0), points.max(0), strict=True)
    ]
    weak, everything = (
        gaussian_filter(np.histogramdd(each, edges)[0], GRID / 40) for each in (points[space.loners], points)
    )
    # The added count keeps the empty margins unshaded.
    share = weak / (everything + 0.05 * everything.max())
    f1, f2 = (np.exp((each[1:] + each[:-1]) / 2) for each in edges)
    axes.contourf(f2, f1, share, levels=[OVERLAP_SHARE, 1], colors=["0.87"])
