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
MAX_GROUPS = 64
ELLIPSE_SHARE = 0.68
FEWEST_FOR_ELLIPSE = 4
UNITS = {"lobanov": "Lobanov z-score", "nearey": "Nearey log units"}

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
    side = max(3, 7 / math.sqrt(columns))
    figure = new_figure(side * columns, 0.85 * side * rows + 0.6)
    figure.suptitle(f"Means, with ellipses around {ELLIPSE_SHARE:.0%} of each vowel", size=11)
    everything = np.array(
        [point for groups in speakers.values() for each in groups.values() for point in each]
    )
    low, high = _limits(everything) if normalization else np.exp(_limits(np.log(everything)))
    for number, (speaker, groups) in enumerate(speakers.items(), 1):
        axes = figure.add_subplot(rows, columns, number)
        draw_groups(axes, groups, colours, logarithmic=not normalization)
        axes.set_title(f"{printable(speaker)} ({sum(map(len, groups.values()))} vowels)", size=11)
        if normalization:
            unit = UNITS[normalization]
            axes.set(xlabel=f"F2 ({unit})", ylabel=f"F1 ({unit})")
        else:
            as_vowel_chart(axes, ticks=(1, 1.5, 2, 3, 5, 7))
        # The same limits in place of shared axes, whose cost grows with the square of their number.
        axes.set(xlim=(high[0], low[0]), ylim=(high[1], low[1]))
    return figure


def _limits(points: np.ndarray) -> np.ndarray:
    low, high = points.min(axis=0), points.max(axis=0)
    margin = 0.06 * (high - low) + 0.02
    return np.array([low - margin, high + margin])


def draw_groups(
    axes: "Axes", groups: Groups, colours: Mapping[str, tuple[float, float, float]], logarithmic: bool = True
) -> None:
    """A dot for each vowel; at each group's mean its label, inside its ellipse."""
    from matplotlib.patheffects import withStroke

    halo = [withStroke(linewidth=3, foreground="white")]
    places = np.array([point for points in groups.values() for point in points])
    tints = [colours[label] for label, points in groups.items() for _ in points]
    axes.scatter(
        places[:, 0], places[:, 1], s=9, c=tints, alpha=0.35, linewidths=0, rasterized=len(places) > 2000
    )
    for label, points in sorted(groups.items(), key=lambda group: -len(group[1]))[:MAX_GROUPS]:
        scaled = np.log(points) if logarithmic else np.array(points)
        mean, outline = scaled.mean(axis=0), ellipse_of(scaled)
        if logarithmic:
            mean, outline = np.exp(mean), np.exp(outline)
        colour = colours[label]
        if len(outline):
            axes.fill(*outline.T, facecolor=(*colour, 0.08), edgecolor=colour, linewidth=1)
        axes.text(
            mean[0],
            mean[1],
            printable(label),
            color=colour,
            size=14,
            weight="bold",
            ha="center",
            va="center",
            path_effects=halo,
            in_layout=False,
        )


def ellipse_of(points: np.ndarray) -> np.ndarray:
    """The outline (n, 2) that holds `ELLIPSE_SHARE` of a Gaussian fitted to the points; none for too few."""
    if len(points) < FEWEST_FOR_ELLIPSE:
        return np.empty((0, 2))
    variances, directions = np.linalg.eigh(np.cov(points.T))
    radii = np.sqrt(-2 * math.log(1 - ELLIPSE_SHARE) * variances.clip(0))
    angles = np.linspace(0, math.tau, 49)
    return points.mean(axis=0) + np.c_[np.cos(angles), np.sin(angles)] * radii @ directions.T
