"""Making and saving pictures, with no window and no mathtext in users' labels."""

import colorsys
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from vowelscope.cli.saving import check_output
from vowelscope.learning.drafts import draft_of
from vowelscope.learning.errors import VowelscopeError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = (".png", ".svg", ".pdf")


def check_picture(path: Path, force: bool, inputs: Iterable[Path] = ()) -> None:
    if path.suffix.lower() not in FORMATS:
        raise VowelscopeError(f"{path}: a picture's name must end in one of {', '.join(FORMATS)}.")
    check_output(path, force, inputs)


def new_figure(width: float, height: float) -> "Figure":
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams.update({"text.parse_math": False, "text.usetex": False, "font.family": "DejaVu Sans"})
    return Figure((width, height), dpi=130, layout="constrained")


def save_picture(figure: "Figure", path: Path) -> None:
    with draft_of(path) as draft, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(draft)


def vowel_colour(index: int) -> tuple[float, float, float]:
    """Dark enough for text, and far in hue from its neighbours in the set."""
    return colorsys.hls_to_rgb((0.6 + 0.382 * index) % 1, 0.36, 0.75)


def as_vowel_chart(axes: "Axes", ticks: Sequence[float] = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)) -> None:
    """Turns axes with F2 across and F1 down, in Hz, the way that phoneticians draw them."""
    from matplotlib.ticker import LogLocator, NullLocator

    axes.set(xscale="log", yscale="log", xlabel="F2 (Hz)", ylabel="F1 (Hz)")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(LogLocator(subs=ticks))
        axis.set_minor_locator(NullLocator())
        axis.set_major_formatter("{x:.0f}")
        axis.set_inverted(True)
