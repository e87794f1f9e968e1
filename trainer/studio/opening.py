"""A recording in the studio, measured as `replay` would, with the tiers of its TextGrid."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.hearing import Hearing
from vowelscope.realtime.resampler import Resampler
from vowelscope.realtime.source import Block
from vowelscope.recordings.annotation import hearing_for, labelled_intervals
from vowelscope.recordings.recording import Recording
from vowelscope.recordings.textgrid import TextGrid
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.studio.sitting import Sitting

MAX_MINUTES = 15
"""Of a recording on the page, which keeps all its sound in memory. `replay` has no limit."""


@dataclass(frozen=True)
class Opened:
    sitting: Sitting
    facts: dict[str, Any]
    """For the page: the tiers, which of them was measured, and the kinds of the warnings."""


def open_recording(
    path: Path,
    hearing: Hearing,
    textgrid: Path | None = None,
    tier: int | None = None,
    channel: int | None = None,
) -> Opened:
    """`tier` is the number of the one to measure. Without it the vowels are found in the sound."""
    # So that a saved TextGrid fits an MP3 in Praat.
    recording = Recording(path, channel, like_praat=True)
    recording.open().__exit__()
    grid = labelled = None
    left_out: list[str] = []
    if textgrid:
        try:
            grid = TextGrid(textgrid)
            recording = replace(recording.fitted_to(grid), one_speaker=False)
            if tier is not None:
                chosen = [each for each in grid.tiers if each.number == tier] or grid.find_tiers(str(tier))
                labelled = labelled_intervals(grid, chosen[0], left_out.append)
        except VowelscopeError as error:
            raise Refusal("textgrid", str(error)) from error
    hearing = hearing_for(labelled or (), hearing)
    origin = recording.start if labelled is not None else 0.0
    with recording.open() as audio:
        check_length(audio.seconds or 0)
        sitting, resampler = Sitting(hearing, 60 * MAX_MINUTES + 1, labelled, origin), Resampler(audio.rate)
        for block in audio.blocks():
            sitting.hear(Block(resampler.push(block)))
            check_length(sitting.timeline.end)
    sitting.hear(Block(resampler.finish()))
    sitting.hear(None)
    shift = origin - recording.start
    tiers = [
        {
            "number": each.number,
            "name": each.name,
            "intervals": [(start + shift, end + shift, label) for start, end, label in each.intervals],
        }
        for each in (grid.tiers if grid else ())
    ]
    warnings = warning_kinds(audio.warnings) + ["labels_left_out"] * bool(left_out)
    return Opened(sitting, {"tiers": tiers, "tier": tier, "channel": channel, "warnings": warnings})


def warning_kinds(warnings: list[str]) -> list[str]:
    """Those of an `AudioFile`, by the names that the page has words for."""
    return sorted({"file_channels" if "--channel" in each else "file_damaged" for each in warnings})


def check_length(seconds: float) -> None:
    if seconds > 60 * MAX_MINUTES:
        raise Refusal("file_long", f"longer than {MAX_MINUTES} minutes. Cut it, or use `vowelscope replay`.")
