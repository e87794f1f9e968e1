"""Makes the bundled recordings and their manifest."""

import csv
from pathlib import Path

from vowelscope.learning.vowel_set import BUILT_IN, built_in_set
from vowelscope.recordings.demo.make import write_recording

folder = Path(__file__).parents[1]
with (folder / "manifest.csv").open("w", encoding="utf-8", newline="") as manifest:
    writer = csv.writer(manifest, lineterminator="\n")
    writer.writerow(["file", "vowel", "start", "end", "speaker", "group"])
    for name in BUILT_IN:
        path = folder / f"synthetic-{name}.flac"
        writer.writerows(
            [path.name, *row, "synthetic", "man"] for row in write_recording(built_in_set(name), path)
        )
