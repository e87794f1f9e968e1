"""A model on disk: a zip of plain arrays with a JSON header, never a pickle."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from vowelscope.learning.consistent_subset import ConsistentSubset
from vowelscope.learning.drafts import draft_of
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.expert import Expert
from vowelscope.learning.guard_zone import GuardZoneLearner
from vowelscope.learning.measurements import FrontEnd
from vowelscope.learning.model import Analysis, Model
from vowelscope.learning.model_migrations import MIGRATIONS
from vowelscope.learning.settings import Settings
from vowelscope.learning.styles import Style
from vowelscope.learning.vowel_set import VowelSet

FORMAT_VERSION = len(MIGRATIONS) + 1
MOST_BYTES = 50_000_000
"""Unpacked. A trained set takes under 6 MB."""


def save_model(model: Model, path: Path | str) -> None:
    """Writes the whole file or nothing.

    model: from `fit_model` or `train_set`.
    path: any name. `load_model` and `--vowels` take it.

    >>> save_model(load_model("es"), "copy.set")
    >>> load_model("copy.set").labels
    ('i', 'e', 'a', 'o', 'u')
    """
    experts = [(front_end, expert) for front_end, panel in model.panels.items() for expert in panel]
    header = {
        "format": FORMAT_VERSION,
        "vowel_set": model.vowel_set.to_dict(),
        "fingerprint": model.fingerprint,
        "analysis": model.analysis.description,
        "settings": asdict(model.settings),
        "experts": [
            [front_end, expert.voice, expert.style and asdict(expert.style)] for front_end, expert in experts
        ],
    }
    arrays: dict[str, Any] = {
        "header": json.dumps(header),
        "means": model.means,
        "covariance": model.covariance,
    }
    arrays |= {f"network/{name}": weights for name, weights in (model.analysis.weights or {}).items()}
    for index, (_, expert) in enumerate(experts):
        parts = {"projection": expert.projection} | expert.guard.state() | expert.matcher.state()
        arrays |= {f"{index}/{name}": part for name, part in parts.items()}
    with draft_of(Path(path)) as draft, draft.open("wb") as file:
        np.savez_compressed(file, **arrays)


def read_model(path: Path) -> Model:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            if sum(member.file_size for member in archive.zip.infolist()) > MOST_BYTES:
                raise VowelscopeError(f"{path} is too large to be a trained vowel set.")
            header = json.loads(str(archive["header"]))
            if header["format"] > FORMAT_VERSION:
                raise VowelscopeError(f"{path} was trained by a newer vowelscope. Upgrade to use it.")
            arrays = {name: archive[name] for name in archive if name != "header"}
        if header["format"] < 1:
            raise ValueError("no format")
        for migrate in MIGRATIONS[header["format"] - 1 :]:
            migrate(header, arrays)
        return _model(header, arrays)
    except (
        ValueError,
        LookupError,
        TypeError,
        EOFError,
        MemoryError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise damaged(path) from error


def damaged(path: Path) -> VowelscopeError:
    return VowelscopeError(f"{path} is damaged, or is no trained vowel set. Train it again.")


def _under(prefix: str, arrays: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    return {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}


def _model(header: dict[str, Any], arrays: Mapping[str, np.ndarray]) -> Model:
    vowel_set = VowelSet.from_dict(header["vowel_set"])
    if any(np.isnan(array).any() for array in arrays.values()):
        raise ValueError("a number is missing")
    stored: dict[str, Any] = {
        name: value if name in ("guard", "matcher") else float(value)
        for name, value in header["settings"].items()
    }
    settings = Settings(**stored)
    panels: dict[FrontEnd, list[Expert]] = {}
    for index, (front_end, voice, style) in enumerate(header["experts"]):
        parts = _under(f"{index}/", arrays)
        guard = GuardZoneLearner.from_state(parts, **settings.guard)
        matcher = ConsistentSubset.from_state(parts, **settings.matcher)
        expert = Expert(voice, parts["projection"], guard, matcher, style and Style(**style))
        panels.setdefault(front_end, []).append(expert)
    analysis = Analysis(header["fingerprint"], header["analysis"], _under("network/", arrays) or None)
    return Model(vowel_set, panels, arrays["means"], arrays["covariance"], analysis, settings)
