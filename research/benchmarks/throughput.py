"""`replay` beside Parselmouth's formants and pitch, and beside PocketSphinx. Use a quiet machine.

For the Windows build, give this module to `packaging/python-under-wine -m`.
"""

import argparse
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import parselmouth

from research.benchmarks.running import report, run, seconds_of, write_speech
from research.corpora import load

REPEATS = 5
_NO_AVX2 = {"NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR"}
PROCESSORS = {
    "this": {},
    "avx": _NO_AVX2 | {"OPENBLAS_CORETYPE": "Sandybridge"},
    "sse4": _NO_AVX2 | {"OPENBLAS_CORETYPE": "Nehalem"},
}
"""What holds numpy 2.4 and its BLAS to an older processor's instructions."""


def praat(sound: parselmouth.Sound) -> None:
    sound.to_formant_burg(time_step=0.01)
    sound.to_pitch(time_step=0.01)


def beside_praat(path: Path, processors: list[str]) -> None:
    replay = partial(run, "replay", path, "--format=jsonl")
    contenders = [partial(praat, parselmouth.Sound(str(path)))]
    contenders += [partial(replay, env=os.environ | PROCESSORS[each]) for each in processors]
    # In turns, so that a change in the machine's load meets them all.
    theirs, *all_ours = np.median([[seconds_of(work) for work in contenders] for _ in range(REPEATS)], axis=0)
    # Windows doesn't count the processor time of other processes.
    clocks = ["on the clock"] + ["in processor time"] * (sys.platform != "win32")
    for processor, ours in zip(processors, all_ours, strict=True):
        for clock, their, our in zip(clocks, theirs, ours, strict=False):
            report(f"{path.stem}, {processor}, {clock}", f"{their / our:.2f}×: {our:.1f} s, {their:.1f} s")


def beside_pocketsphinx(path: Path) -> None:
    from research.benchmarks.peer_recognizers import pocketsphinx_vowels

    pieces = np.array_split(load(path), 120)
    theirs = seconds_of(lambda: [pocketsphinx_vowels(piece) for piece in pieces])[0]
    ours = seconds_of(partial(run, "replay", path, "--format=jsonl"))[0]
    report(f"{path.stem}, against PocketSphinx", f"{theirs / ours:.1f}×: {ours:.1f} s, {theirs:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processors", nargs="+", choices=PROCESSORS, default=["this"])
    parser.add_argument("--pocketsphinx", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for kind in ("words", "sentences"):
            beside_praat(path := write_speech(Path(folder), 20, kind), options.processors)
        if options.pocketsphinx:
            beside_pocketsphinx(path)


if __name__ == "__main__":
    main()
