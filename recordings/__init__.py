"""Synthetic demo recordings; `python -m vowelscope.recordings` makes them again."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from pathlib import Path

from vowelscope.learning.vowel_set import VowelSet


@contextmanager
def demo_recording(vowel_set: VowelSet) -> Iterator[Path]:
    """A synthetic recording of every vowel of the set, in order."""
    if vowel_set.built_in:
        with resources.as_file(resources.files(__package__) / f"synthetic-{vowel_set.name}.flac") as path:
            yield path
        return

    from vowelscope.recordings.make import write_recording

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "synthetic.flac")
        write_recording(vowel_set, path)
        yield path
