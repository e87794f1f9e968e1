"""Replays one file, in this process or in a worker."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from vowelscope.cli.plots.recording import ReplayPlot
from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.hearing import Hearing
from vowelscope.recordings.columns import in_format
from vowelscope.recordings.corpus import Found
from vowelscope.recordings.layout import Layout
from vowelscope.recordings.measuring import Measurement, Method
from vowelscope.recordings.textgrid import textgrid_beside
from vowelscope.recordings.textgrid_output import VowelTiers


@dataclass(frozen=True)
class Batch:
    """Output for a stretch of the file. `share` is how much of the file is done."""

    text: str
    share: float = 0


@dataclass(frozen=True)
class Note:
    message: str
    failed: bool = False


Step = Batch | Note


@dataclass(frozen=True)
class Replayer:
    """`textgrids` asks for a TextGrid of each file: in the folder `output`, or else beside it."""

    hearing: Hearing
    method: Method
    layout: Layout
    textgrids: bool = False
    output: Path | None = None
    plot: Path | None = None
    plot_from: int = 0
    force: bool = False

    def steps(self, found: Found) -> Iterator[Step]:
        """What there is to write and to say about a file, as it comes."""
        try:
            yield from self._replay(found)
        except VowelscopeError as error:
            yield Note(str(error), failed=True)
        except OSError as error:
            yield Note(f"{error.filename or found.file}: {error.strerror}.", failed=True)

    def _replay(self, found: Found) -> Iterator[Step]:
        method = replace(self.method, frames=True) if self.plot else self.method
        measurement = Measurement(found, self.hearing, method)
        recording = measurement.recording
        textgrid = self._free_textgrid(found, measurement) if self.textgrids else None
        tiers = VowelTiers(recording.start)
        plot = ReplayPlot(recording, self.hearing.model.vowel_set, self.plot_from) if self.plot else None
        for rows in measurement.batches():
            if textgrid:
                tiers.add(rows)
            if plot:
                plot.add(rows)
            wanted = (row for row in rows if self.method.frames or row["type"] == "vowel")
            yield Batch(
                self.layout.text(in_format(row, self.layout.format) for row in wanted), measurement.share
            )

        yield from map(Note, measurement.notes)
        if textgrid:
            tiers.save(textgrid, measurement.seconds)
            yield Note(f"Wrote {textgrid}")
        if plot and self.plot:
            plot.save(self.plot, measurement.seconds)
            yield Note(f"Wrote {self.plot}")

    def _free_textgrid(self, found: Found, measurement: Measurement) -> Path:
        measurement.refuse_several_speakers("a TextGrid of results holds one speaker")
        path = textgrid_for(found, self.output)
        path = textgrid_beside(path) or path
        if path.exists() and measurement.grid and path.samefile(measurement.grid.path):
            raise VowelscopeError(
                f"{path} holds your intervals. Write the result elsewhere with --output FOLDER."
            )
        if path.exists() and not self.force:
            raise VowelscopeError(
                f"{path} exists. Write elsewhere with --output FOLDER, or replace it with --force."
            )
        return path


def textgrid_for(found: Found, output: Path | None) -> Path:
    folder = (output / found.relative).parent if output else Path(found.file).parent
    return folder / f"{found.relative.stem}.TextGrid"
