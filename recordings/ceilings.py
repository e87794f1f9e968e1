"""A ceiling for Praat's formants that suits each speaker's voice."""

import math
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from statistics import median

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.model import Model
from vowelscope.realtime.hearing import Hearing
from vowelscope.recordings.corpus import Found
from vowelscope.recordings.measuring import Measurement, Method

_MANS_CEILING, _STEP = 4750, 250
"""In Hz. A woman's voice is 1.16 times a man's, and so gets Praat's standard 5,500."""
_VOWELS_A_FILE = 30
"""The first so many give a steady median size, and the rest of the file needn't be heard twice."""
_ANOTHER_VOICE = 0.1
"""In log size. A folder may hold several people, and a file that is this unlike the rest is another's."""


def with_speakers_ceilings(method: Method, recordings: Iterable[Found], model: Model) -> Method:
    """The method, with a ceiling for each file and speaker if it asks for Praat's formants and gives none."""
    if not method.praat or method.ceiling:
        return method
    sizes: dict[str, dict[tuple[str, str | None], float]] = defaultdict(dict)
    plain = replace(method, praat=False, frames=False, second_core=False)
    for found in recordings:
        with suppress(VowelscopeError, OSError):  # it is reported when the file is measured
            measurement = Measurement(found, Hearing(model, adapt=False), plain)
            for speaker, some in measurement.first_sizes(_VOWELS_A_FILE):
                sizes[speaker or found.file][found.file, speaker] = median(some)
    ceilings = {}
    for by_file in sizes.values():
        usual = median(by_file.values())
        for key, size in by_file.items():
            chosen = size if abs(math.log(size / usual)) > _ANOTHER_VOICE else usual
            ceilings[key] = round(_MANS_CEILING * chosen / _STEP) * _STEP
    return replace(method, speakers_ceilings=ceilings)
