"""Draws a recording: its spectrogram with formant tracks and labels, beside the vowel chart."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

import numpy as np
import soxr

from vowelscope.cli.plots.pictures import as_vowel_chart, new_figure, save_picture, vowel_colour
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.text import printable
from vowelscope.learning.vowel_set import VowelSet
from vowelscope.realtime.audio_file import AudioFile
from vowelscope.realtime.records import FrameRecord, Record, VowelRecord

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SPAN_SECONDS = 15
"""More of a spectrogram than this can't be read."""
RATE = 10_000
WINDOW, FFT, COLUMNS = 80, 256, 1500
RANGE_DB = 55
MAX_LETTERS = 60
"""With more vowels than this, the chart has dots and one letter for each kind."""
TRACK_COLOURS = {"f1": "#ff5a1f", "f2": "#1ea7ff", "f3": "#f2c500"}


class ReplayPlot:
    """Collects what is drawn: the frames of one span, and a point for every vowel."""

    def __init__(self, file: str, vowel_set: VowelSet, start: float) -> None:
        self._file = file
        self._vowel_set = vowel_set
        self._start, self._end = start, start + SPAN_SECONDS
        self._frames: list[FrameRecord] = []
        self._shown: list[VowelRecord] = []
        self._points: dict[str | None, list[tuple[float, float, float]]] = defaultdict(list)

    def add(self, records: Iterable[Record]) -> None:
        for record in records:
            if isinstance(record, FrameRecord):
                if self._start <= record.time < self._end:
                    self._frames.append(record)
                continue
            if self._start <= (record.start + record.end) / 2 < self._end:
                self._shown.append(record)
            if record.f1 and record.f2:
                self._points[record.vowel].append((record.f2, record.f1, record.size or 1))

    def save(self, path: Path, seconds: float) -> None:
        if self._start >= seconds:
            raise VowelscopeError(f"{self._file} lasts {seconds:.2f} s. Give a --plot-from before that.")
        self._end = min(self._end, seconds)
        figure = new_figure(14, 5)
        left, right = figure.subplots(1, 2, width_ratios=(2.2, 1))
        self._draw_spectrogram(left)
        self._draw_tracks(left)
        self._draw_chart(right)
        part = f" (--plot-from shows other parts of its {seconds:.0f} s)" * (
            seconds > self._end - self._start
        )
        left.set_title(printable(Path(self._file).name) + part, pad=24)
        save_picture(figure, path)

    def _draw_spectrogram(self, axes: "Axes") -> None:
        emphasised = np.pad(np.diff(self._read_span(), prepend=0), WINDOW // 2)
        windows = np.lib.stride_tricks.sliding_window_view(emphasised, WINDOW)
        columns = windows[np.linspace(0, len(windows) - 1, COLUMNS).astype(int)] * np.hanning(WINDOW)
        decibels = 20 * np.log10(np.abs(np.fft.rfft(columns, FFT)).T + 1e-6)
        top = max(decibels.max(), -60)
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
        with AudioFile(self._file) as audio:
            first, last = round(self._start * audio.rate), round(self._end * audio.rate)
            for block in audio.blocks():
                if position + len(block) > first:
                    parts.append(block[max(first - position, 0) : last - position])
                position += len(block)
                if position >= last:
                    break
        return soxr.resample(np.concatenate(parts), audio.rate, RATE)

    def _draw_tracks(self, axes: "Axes") -> None:
        times = [frame.time for frame in self._frames]
        size = 8 if self._end - self._start < 3 else 3.5
        for name, track_colour in TRACK_COLOURS.items():
            hertz = np.array([getattr(frame, name) for frame in self._frames], float)
            axes.plot(times, hertz, ".", markersize=size, color=track_colour, label=name.upper())
        axes.legend(loc="upper right", ncols=3, markerscale=10 / size, columnspacing=0.8, handletextpad=0)
        above = axes.get_xaxis_transform()
        for vowel in self._shown:
            colour = self._colour(vowel.vowel)
            span = np.clip([vowel.start, vowel.end], self._start, self._end)
            axes.plot(
                span, [1.01, 1.01], color=colour, lw=3, solid_capstyle="butt", transform=above, clip_on=False
            )
            axes.text(
                span.mean(), 1.03, vowel.vowel or "?", color=colour, ha="center", size=12, transform=above
            )

    def _draw_chart(self, axes: "Axes") -> None:
        from matplotlib.patheffects import withStroke

        sizes = [size for points in self._points.values() for _, _, size in points]

        def letter(place: Iterable[float], ipa: str | None, **style: Any) -> None:
            f2, f1 = place
            axes.update_datalim([(f2, f1)])
            axes.text(f2, f1, ipa or "?", ha="center", va="center", **style)

        if len(sizes) > MAX_LETTERS:
            axes.set_title(f"{len(sizes)} vowels heard", size=11)
            halo = [withStroke(linewidth=3, foreground="white")]
            for ipa, points in self._points.items():
                places, colour = np.array(points)[:, :2], self._colour(ipa)
                axes.plot(*places.T, ".", markersize=4, color=colour, alpha=0.3, rasterized=True)
                letter(
                    np.median(places, axis=0), ipa, color=colour, size=16, weight="bold", path_effects=halo
                )
        else:
            axes.set_title("Vowels heard; in grey, the set's for this voice size", size=11)
            for vowel in self._vowel_set.vowels:
                letter(
                    np.array(vowel.formants[1::-1]) * median(sizes or [1]), vowel.ipa, color="0.75", size=17
                )
            for ipa, points in self._points.items():
                for point in points:
                    letter(point[:2], ipa, color=self._colour(ipa), size=13, weight="bold")
        as_vowel_chart(axes)
        axes.margins(0.1)

    def _colour(self, ipa: str | None) -> tuple[float, float, float]:
        return vowel_colour(self._vowel_set.labels.index(ipa)) if ipa else (0.4, 0.4, 0.4)
