"""Finds the model for a vowel set: built in, trained by the user, or written as TOML."""

import hashlib
import os
from contextlib import suppress
from functools import cache
from importlib import resources
from pathlib import Path
from typing import get_args

import numpy as np
import platformdirs

from vowelscope.features.spectrum import RATE, WINDOW
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.measurements import FrontEnd
from vowelscope.learning.model import Model
from vowelscope.learning.model_file import FORMAT_VERSION, damaged, read_model, save_model
from vowelscope.learning.speaker import Speaker
from vowelscope.learning.vowel_set import BUILT_IN, VowelSet, built_in_name, read_vowel_set
from vowelscope.realtime.finder import find_vowels
from vowelscope.realtime.front_end import built_in_analysis


def load_model(vowels: str | Path = "en", front_end: FrontEnd = "full") -> Model:
    """Loads a vowel set's model, which any number of recognisers can share.

    vowels: a built-in set's name, or the path of a trained set or a TOML one, whatever its suffix.
    front_end: "formants" or "bands" names vowels from those alone, as the papers do.

    >>> vowelscope.load_model("es").labels
    ('i', 'e', 'a', 'o', 'u')
    """
    path = Path(vowels)
    name = built_in_name(str(vowels))
    if name and (vowels == name or not path.is_file()):
        model = _built_in(name)
    elif not path.is_file():
        raise VowelscopeError(
            f"There is no vowel set {str(vowels)!r}. Give {', '.join(BUILT_IN)}, or a TOML or trained file."
        )
    elif _is_archive(path):
        model = _trained(path)
    else:
        model = _from_formants(read_vowel_set(path))
    return model.with_front_end(front_end)


def _is_archive(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PK\x03\x04"


def _trained(path: Path) -> Model:
    """It is tried on a frame, so that a damaged file fails now and not in the middle of a lesson."""
    model = read_model(path)
    try:
        find_vowels(model.analysis, np.sin(np.arange(WINDOW)), RATE)
        for front_end in get_args(FrontEnd):
            speaker = Speaker(model.with_front_end(front_end))
            speaker.zones()
            speaker.model.probabilities(model.means, np.full(len(model.means), 0.5))
            for expert in speaker.model.experts:
                expert.scores(expert.points(model.means), model.settings)
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration) as error:
        raise damaged(path) from error
    return model


@cache
def _built_in(name: str) -> Model:
    with resources.as_file(resources.files("vowelscope.learning") / "sets" / f"{name}.npz") as path:
        return read_model(path)


@cache
def _from_formants(vowel_set: VowelSet) -> Model:
    """Synthesis takes seconds, so its result is kept for the next run."""
    key = hashlib.sha256(
        repr((vowel_set, built_in_analysis().fingerprint, FORMAT_VERSION)).encode()
    ).hexdigest()
    cached = _cache_folder() / f"{key[:24]}.npz"
    with suppress(OSError, VowelscopeError):
        return read_model(cached)

    from vowelscope.realtime.from_formants import model_from_formants

    model = model_from_formants(vowel_set)
    with suppress(OSError, VowelscopeError):
        cached.parent.mkdir(parents=True, exist_ok=True)
        save_model(model, cached)
    return model


def _cache_folder() -> Path:
    home = os.environ.get("VOWELSCOPE_HOME")
    return (
        Path(home, "cache").expanduser()
        if home
        else platformdirs.user_cache_path("vowelscope", appauthor=False)
    )
