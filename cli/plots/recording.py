"""Draws a recording: its spectrogram with formant tracks and labels, beside the vowel chart."""

import math
import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

import numpy as np
import soxr

from vowelscope.cli.plots.pictures import as_vowel_chart, new_figure, save_picture, vowel_colour
from vowelscope.cli.plots.speakers import ELLIPSE_SHARE, draw_groups, group_of
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.text import printable
from vowelscope.learning.vowel_set import VowelSet
from vowelscope.recordings.recording import Recording
from vowelscope.recordings.rows import Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SPAN_SECONDS = 15
"""More of a spectrogram than this can't be read."""
RATE = 10_000
"""Hz, so that the spectrogram reaches 5 kHz, as Praat's does."""
WINDOW, FFT, COLUMNS = 80, 256, 1500
"""Samples of a broadband window (8 ms) and its transform, and about one column for each pixel."""
RANGE_DB, FAINTEST_TOP_DB = 55, -92
"""From black to white, and the least level of black, so that a recording of faint noise stays white."""
MAX_LETTERS = 60
"""With more vowels than this, the chart has dots, means and ellipses."""
LETTERS_ACROSS = 75
"""That fit over the spectrogram."""
TRACK_COLOURS = {"f1": "#ff5a1f", "f2": "#1ea7ff", "f3": "#f2c500"}


class ReplayPlot:
    """Collects what is drawn: the frames of one span, and a point for every vowel."""

    def __init__(self, recording: Recording, vowel_set: VowelSet, start: float) -> None:
        """`start` counts from the recording's first sample."""
        self._recording = recording
        self._file = os.fspath(recording.path)
        self._vowel_set = vowel_set
        self._start = recording.start + start
        self._end = self._start + SPAN_SECONDS
        self._frames: list[Row] = []
        self._shown: list[Row] = []
        self._points: dict[str, list[tuple[float, float]]] = defaultdict(list)
        self._sizes: list[float] = []
        self._labelled = False

    def add(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if row["type"] == "frame":
                if self._start <= row["time"] < self._end:
                    self._frames.append(row)
                continue
            if self._start <= (row["start"] + row["end"]) / 2 < self._end:
                self._shown.append(row)
            if row["f1"] and row["f2"]:
                self._points[group_of(row)].append((row["f2"], row["f1"]))
                self._sizes.append(row["size"] or 1)
                self._labelled |= "label" in row

    def save(self, path: Path, seconds: float) -> None:
        if self._start >= self._recording.start + seconds:
            raise VowelscopeError(f"{self._file} lasts {seconds:.2f} s. Give a --plot-from before that.")
        self._end = min(self._end, self._recording.start + seconds)
        figure = new_figure(14, 5)
        left, right = figure.subplots(1, 2, width_ratios=(2.2, 1))
        self._draw_spectrogram(left)
        self._draw_tracks(left)
        self._draw_chart(right)
        part = f" (--plot-from shows other parts of its {seconds:.0f} s)" * (
            seconds > self._end - self._start + 0.01
        )
        left.set_title(printable(Path(self._file).name) + part, pad=38)
        save_picture(figure, path)

    def _draw_spectrogram(self, axes: "Axes") -> None:
        from matplotlib.mlab import specgram

        samples = np.pad(np.diff(self._read_span(), prepend=0), WINDOW // 2 + 1)
        step = min(max(1, len(samples) // COLUMNS), WINDOW)
        magnitudes, *_ = specgram(samples, NFFT=WINDOW, noverlap=WINDOW - step, pad_to=FFT, mode="magnitude")
        decibels = 20 * np.log10(np.maximum(magnitudes, 1e-9))
        top = max(decibels.max(), FAINTEST_TOP_DB)
        extent = (self._start, self._end, 0, RATE / 2)
        axes.imshow(
            decibels,
            "Greys",
            vmin=top - RANGE_DB,
            vmax=top + 10,
            origin="lower",
            aspect="auto",
            extent=extent,
        )
        axes.set(xlabel="Time (s)", ylabel="Frequency (Hz)", xlim=extent[:2], ylim=extent[2:])

    def _read_span(self) -> np.ndarray:
        parts, position = [], 0
        with self._recording.open() as audio:
            first, last = (
                round((at - self._recording.start) * audio.rate) for at in (self._start, self._end)
            )
            for block in audio.blocks():
                if position + len(block) > first:
                    parts.append(block[max(first - position, 0) : last - position])
                position += len(block)
                if position >= last:
                    break
        return soxr.resample(np.concatenate(parts), audio.rate, RATE)

    def _draw_tracks(self, axes: "Axes") -> None:
        times = [frame["time"] for frame in self._frames]
        size = 8 if self._end - self._start < 3 else 3.5
        for name, track_colour in TRACK_COLOURS.items():
            hertz = np.array([frame[name] for frame in self._frames], float)
            axes.plot(times, hertz, ".", markersize=size, color=track_colour, label=name.upper())
        axes.legend(loc="upper right", ncols=3, markerscale=10 / size, columnspacing=0.8, handletextpad=0)
        above = axes.get_xaxis_transform()
        # A label that would run into the one before it goes a line higher.
        free_from = [-math.inf, -math.inf]
        for vowel in self._shown:
            colour = self._colour(group_of(vowel))
            span = np.clip([vowel["start"], vowel["end"]], self._start, self._end)
            axes.plot(
                span, [1.01, 1.01], color=colour, lw=3, solid_capstyle="butt", transform=above, clip_on=False
            )
            label = printable(group_of(vowel))
            reach = len(label) / 2 * (self._end - self._start) / LETTERS_ACROSS
            line = 0 if span.mean() - reach > free_from[0] else int(free_from[1] < free_from[0])
            free_from[line] = span.mean() + reach
            axes.text(
                span.mean(), 1.03 + 0.05 * line, label, color=colour, ha="center", size=12, transform=above
            )

    def _draw_chart(self, axes: "Axes") -> None:
        def letter(place: Iterable[float], ipa: str, **style: Any) -> None:
            f2, f1 = place
            axes.update_datalim([(f2, f1)])
            axes.text(f2, f1, ipa, ha="center", va="center", **style)

        as_vowel_chart(axes)
        if self._labelled or len(self._sizes) > MAX_LETTERS:
            whose = "by your labels" if self._labelled else "heard"
            axes.set_title(
                f"{len(self._sizes)} vowels {whose}: means and {ELLIPSE_SHARE:.0%} ellipses", size=11
            )
            draw_groups(axes, self._points, {label: self._colour(label) for label in self._points})
        else:
            axes.set_title("Vowels heard; in grey, the set's for this voice size", size=11)
            size = median(self._sizes or [1])
            for vowel in self._vowel_set.vowels:
                letter(np.array(vowel.formants[1::-1]) * size, vowel.ipa, color="0.75", size=17)
            for ipa, points in self._points.items():
                for point in points:
                    letter(point, ipa, color=self._colour(ipa), size=13, weight="bold")
            axes.margins(0.1)

    def _colour(self, label: str) -> tuple[float, float, float]:
        known = list(dict.fromkeys([*self._vowel_set.labels, *self._points]))
        return vowel_colour(known.index(label)) if label in known and label != "?" else (0.4, 0.4, 0.4)
