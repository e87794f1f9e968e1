"""Synthetic recordings of Spanish vowels, with their manifest."""

import numpy as np
from support import write_wav

from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.learning.vowel_set import built_in_set


def sound_of(vowel, size=1.0, seed=0, seconds=0.4):
    """A vowel, by its label or formants, between two short pauses and in faint noise."""
    formants = built_in_set("es").find(vowel).formants if isinstance(vowel, str) else vowel
    sound = np.pad(synthesize_vowel(formants, 120 * size**3, seconds, size, seed=seed), 2400)
    return sound + np.random.default_rng(seed).normal(0, 1e-4, len(sound))


def write_manifest(folder, rows):
    """Rows are (label, samples, speaker, group)."""
    lines = ["file,vowel,speaker,group"]
    for index, (label, samples, speaker, group) in enumerate(rows):
        lines.append(f"{write_wav(folder / f'{index}.wav', samples).name},{label},{speaker},{group}")
    (folder / "manifest.csv").write_text("\n".join(lines), "utf-8")
    return folder / "manifest.csv"
