"""The confusion matrix as a picture."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from vowelscope.cli.plots.pictures import new_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def draw_confusions(heard_by_vowel: Mapping[str, Counter[str]], columns: list[str], title: str) -> "Figure":
    shares = [
        [heard[column] / max(heard.total(), 1) for column in columns] for heard in heard_by_vowel.values()
    ]
    figure = new_figure(max(6.5, 2 + 0.5 * len(columns)), max(3, 1.4 + 0.5 * len(shares)))
    axes = figure.subplots()
    # A square root keeps rare confusions visible beside the diagonal.
    axes.imshow(
        [[share**0.5 for share in row] for row in shares], cmap="Blues", vmin=0, vmax=1, aspect="auto"
    )
    for y, heard in enumerate(heard_by_vowel.values()):
        for x, column in enumerate(columns):
            if heard[column]:
                colour = "white" if shares[y][x] > 0.35 else "black"
                axes.text(x, y, str(heard[column]), ha="center", va="center", color=colour)
    axes.set_xticks(range(len(columns)), columns, fontsize=13)
    axes.set_yticks(range(len(shares)), list(heard_by_vowel), fontsize=13)
    axes.set(xlabel="Heard (? is no answer)", ylabel="Said", title=title)
    return figure
