"""A sitting's table and TextGrid, as files to save."""

from vowelscope.recordings.columns import replay_columns
from vowelscope.recordings.layout import Column, Layout
from vowelscope.recordings.textgrid_output import VowelTiers
from vowelscope.trainer.studio.sitting import Sitting


def table_of(sitting: Sitting) -> str:
    """The CSV of `replay`, without the file's name and with the names that were taught."""
    labels = any(mark.labelled for mark in sitting.marks)
    columns = [each for each in replay_columns("csv", labels=labels) if each.name != "file"]
    layout = Layout("csv", [*columns, Column("taught")])
    return "\ufeff" + layout.header() + layout.text(map(sitting.row, sitting.marks))


def textgrid_of(sitting: Sitting) -> str:
    """It fits the sound that is kept, as that is saved."""
    start, end = sitting.timeline.start, sitting.timeline.end
    tiers = VowelTiers(sitting.origin)
    for row in map(sitting.row, sitting.marks):
        taught = {"vowel": row["taught"], "confidence": 1} if row["taught"] else {}
        tiers.add([row | taught | {edge: round(row[edge] - start, 6) for edge in ("start", "end")}])
    return "".join(tiers.lines(round(end - start, 6)))
