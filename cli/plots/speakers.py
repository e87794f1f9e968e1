"""Each speaker's vowel chart, with means and ellipses."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import numpy as np

from vowelscope.cli.plots.pictures import as_vowel_chart, new_figure, vowel_colour
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.text import printable
from vowelscope.recordings.rows import Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_SPEAKERS = 120
"""Charts in one picture, and next the labels in one chart, that can still be read."""
MAX_GROUPS = 64
ELLIPSE_SHARE = 0.68
"""The usual one in phonetics, which is that of one standard deviation on a line."""
FEWEST_FOR_ELLIPSE = 4
"""With fewer vowels an ellipse would show only their accidents."""
UNITS = {"lobanov": "Lobanov z-score", "nearey": "Nearey log units"}

LABEL_POINTS = 13
_SIDES = np.array([(0, 1), (0, -1), (-1, 0), (1, 0), (-1, 1), (1, 1), (-1, -1), (1, -1), (0, 2), (0, -2)])
"""Where a label may stand around its mean, from the most wanted."""

Colour = tuple[float, float, float]
Groups = Mapping[str, list[tuple[float, float]]]
"""The (F2, F1) of the vowels under each label."""


def group_of(row: Row) -> str:
    """The user's label without its stress, where there is one."""
    return row.get("ipa") or row.get("label") or row["vowel"] or "?"


def draw_speakers(vowels: Iterable[Row], normalization: str | None) -> "Figure":
    f1, f2 = ("f1_norm", "f2_norm") if normalization else ("f1", "f2")
    speakers: dict[str, dict[str, list[tuple[float, float]]]] = defaultdict(lambda: defaultdict(list))
    for row in vowels:
        if row[f1] is not None and row[f2] is not None and (row["is_speech"] or "label" in row):
            speakers[row["speaker"]][group_of(row)].append((row[f2], row[f1]))
    if not 0 < len(speakers) <= MAX_SPEAKERS:
        raise VowelscopeError(f"--plot draws 1 to {MAX_SPEAKERS} speakers with vowels, not {len(speakers)}.")
    labels = sorted({label for groups in speakers.values() for label in groups})
    colours = {label: vowel_colour(index) for index, label in enumerate(labels)}
    columns = len(speakers) if len(speakers) <= 3 else math.ceil(math.sqrt(len(speakers)))
    rows = math.ceil(len(speakers) / columns)
    width = max(3.6, 7.5 / columns**0.4)
    figure = new_figure(width * columns, 0.85 * width * rows + 0.4)
    # Margins in inches, and the same limits in place of shared axes: both are quick for many panels.
    figure.set_layout_engine("none")
    across, down = figure.get_size_inches()
    edges = {"left": 0.8 / across, "right": 1 - 0.2 / across, "bottom": 0.6 / down, "top": 1 - 0.8 / down}
    grid = figure.add_gridspec(
        rows, columns, wspace=0.85 / (width - 0.85), hspace=1.1 / (width - 1.1), **edges
    )
    figure.suptitle(f"Each vowel's mean, and an ellipse around {ELLIPSE_SHARE:.0%} of it", y=1 - 0.1 / down)
    everything = [point for groups in speakers.values() for each in groups.values() for point in each]
    for index, (speaker, groups) in enumerate(speakers.items()):
        axes = figure.add_subplot(grid[index])
        axes.set_title(f"{printable(speaker)} ({sum(map(len, groups.values()))} vowels)", size=11, y=1)
        if normalization:
            axes.set(xlabel=f"F2 ({UNITS[normalization]})", ylabel=f"F1 ({UNITS[normalization]})")
        else:
            as_vowel_chart(axes, ticks=(1, 1.5, 2, 3, 5, 7))
        draw_groups(axes, groups, colours, np.array(everything))
    return figure


def draw_groups(
    axes: "Axes", groups: Groups, colours: Mapping[str, Colour], extent: np.ndarray | None = None
) -> None:
    """A dot for each vowel, and each group's mean, label and ellipse. The axes come to hold `extent`."""
    scale = axes.transScale
    places = np.array([point for points in groups.values() for point in points])
    spread = scale.transform(places if extent is None else extent)
    margin = 0.08 * np.ptp(spread, axis=0) + 0.02
    high, low = scale.inverted().transform([spread.max(axis=0) + margin, spread.min(axis=0) - margin])
    axes.set(xlim=(high[0], low[0]), ylim=(high[1], low[1]))

    tints = [colours[label] for label, points in groups.items() for _ in points]
    axes.scatter(
        places[:, 0], places[:, 1], s=9, c=tints, alpha=0.35, linewidths=0, rasterized=len(places) > 2000
    )
    means = {}
    for label, points in sorted(groups.items(), key=lambda group: -len(group[1]))[:MAX_GROUPS]:
        scaled, colour = scale.transform(points), colours[label]
        means[label] = scale.inverted().transform(scaled.mean(axis=0))
        if len(points) >= FEWEST_FOR_ELLIPSE:
            outline = scale.inverted().transform(ellipse_of(scaled))
            axes.fill(*outline.T, facecolor=(*colour, 0.07), edgecolor=(*colour, 0.7), linewidth=1)
    _draw_means(axes, means, colours)


def _draw_means(axes: "Axes", means: Mapping[str, np.ndarray], colours: Mapping[str, Colour]) -> None:
    """Each label goes to that side of its mean where it covers least of the others."""
    from matplotlib.patheffects import withStroke

    centres = np.array(list(means.values()))
    tints = [colours[label] for label in means]
    axes.scatter(centres[:, 0], centres[:, 1], s=30, c=tints, edgecolors="white", linewidths=0.7, zorder=3)
    # Boxes, in points: the centre, then half the width and height.
    spots = axes.transData.transform(centres) * 72 / axes.figure.dpi
    boxes = [(*spot, 3, 3) for spot in spots]
    for (label, mean), spot in zip(means.items(), spots, strict=True):
        half = np.array([0.36 * LABEL_POINTS * len(label), 0.42 * LABEL_POINTS])
        taken, offsets = np.array(boxes), _SIDES * (half + 3.5)
        overlaps = (taken[:, 2:] + half - np.abs((spot + offsets)[:, None] - taken[:, :2])).clip(0)
        offset = offsets[overlaps.prod(axis=2).sum(axis=1).argmin()]
        boxes.append((*(spot + offset), *half))
        axes.annotate(
            printable(label),
            tuple(mean),
            tuple(offset),
            textcoords="offset points",
            color=colours[label],
            size=LABEL_POINTS,
            weight="bold",
            ha="center",
            va="center",
            path_effects=[withStroke(linewidth=2.5, foreground="white")],
        )


def ellipse_of(points: np.ndarray) -> np.ndarray:
    """The outline (n, 2) that holds `ELLIPSE_SHARE` of a Gaussian fitted to the points."""
    variances, directions = np.linalg.eigh(np.cov(points.T))
    radii = np.sqrt(-2 * math.log(1 - ELLIPSE_SHARE) * variances.clip(0))
    angles = np.linspace(0, math.tau, 49)
    return points.mean(axis=0) + np.c_[np.cos(angles), np.sin(angles)] * radii @ directions.T
