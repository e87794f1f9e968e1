"""American English vowels from other regions and ages than `hillenbrand`'s Michigan speakers."""

from functools import cache

import numpy as np

from research.corpora import TABLES, numbers, read_rows
from vowelscope.learning.vowel_set import built_in_set
from vowelscope.recordings.phones import ARPABET


@cache
def _voices(table: str, *speaker_columns: str) -> dict[str, np.ndarray]:
    """Each vowel's log F1–F3 by speaker, with the speaker's size taken out."""
    rows = read_rows(TABLES / table)
    logs = np.log([numbers(row, "f1", "f2", "f3") for row in rows])
    speakers = np.array([" ".join(row[column] for column in speaker_columns) for row in rows])
    vowels = np.array([row.get("ipa") or ARPABET[row["vowel"]] for row in rows])
    mans = np.log([built_in_set("en").find(ipa).formants for ipa in np.unique(vowels)]).mean(axis=0)
    for speaker in set(speakers):
        logs[speakers == speaker] += mans - logs[speakers == speaker].mean(axis=0)
    return {ipa: logs[vowels == ipa] for ipa in set(vowels)}


def published_english(ipa: str, rng: np.random.Generator) -> np.ndarray:
    """Someone's log F1–F3 for a monophthong, scaled to a man's voice.

    From Peterson & Barney 1952, or from the means by age of Lee, Potamianos & Narayanan 1999.
    """
    if rng.random() < 0.5:
        return rng.choice(_voices("peterson_barney.csv", "speaker")[ipa])
    return rng.choice(_voices("children_by_age.csv", "age", "sex")[ipa]) + rng.normal(0, [0.04, 0.04, 0.02])
