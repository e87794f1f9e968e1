"""What each learner and each kind of feature adds, on lone vowels and on words.

A kind of feature is left out by fitting the set again, to fewer sounds than the built-in one had.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cache
from unittest.mock import patch

import numpy as np

from research.benchmarks import streams
from research.models.pools import WITHOUT_TEACHER
from research.models.sets import measured_pool, set_tokens
from vowelscope.learning import adaptation, measurements, variation
from vowelscope.learning.fitting import Token, fit
from vowelscope.learning.model import Model
from vowelscope.learning.speaker import Speaker
from vowelscope.realtime.front_end import built_in_analysis
from vowelscope.realtime.models import load_model


def _weighted(model: Model, **weights: float) -> Model:
    return replace(model, settings=replace(model.settings, **weights))


def _blind_speakers(without: list[str]) -> AbstractContextManager:
    """The speaker's own space lacks those measurements too."""

    def view(*choices: str) -> np.ndarray:
        return measurements.blind_to(without, measurements.steady_view(*choices))

    return patch.object(variation, "steady_view", view)


@cache
def _pools() -> dict[str, list[tuple[str, Token]]]:
    return {pool: measured_pool(pool, built_in_analysis()) for pool in WITHOUT_TEACHER}


def _refitted(model: Model, without: list[str]) -> Model:
    return fit(model.vowel_set, set_tokens(model.vowel_set.name, _pools()), model.analysis, without)


def _variants(name: str) -> Iterator[tuple[str, Model, AbstractContextManager]]:
    whole = load_model(name)
    yield "nothing", whole, nullcontext()
    yield (
        "the subsets",
        _weighted(whole, matcher_weight=0),
        patch.object(adaptation, "_subset_of", lambda *_: None),
    )
    yield "the trained Gaussians", _weighted(whole, gaussian_weight=0, matcher_weight=1), nullcontext()
    yield (
        "the guard zones",
        whole,
        patch.object(adaptation, "in_dynamic_zone", lambda x, *_: np.isfinite(x[..., 0])),
    )
    yield "nothing, fitted again", _refitted(whole, []), nullcontext()
    yield "the timbre", _refitted(whole, ["timbre"]), nullcontext()
    for without in (["peaks"], ["bands"], ["length", "pitch", "size"]):
        yield ", ".join(without), _refitted(whole, without), _blind_speakers(without)
    for front_end in ("formants", "bands"):
        yield f"all but the {front_end}", whole.with_front_end(front_end), nullcontext()


def _words(model: Model, adapt: bool) -> Iterator[np.ndarray]:
    return (streams.stream(Speaker(model), takes, adapt) for takes in streams.by_speaker("words"))


def main() -> None:
    runs = {
        "es": [(streams.all_vowels, False), (streams.all_vowels, True), (streams.two_ways, True)],
        "en": [(_words, True)],
    }
    for name, some in runs.items():
        print(name, [(run.__name__, "adapting" if adapt else "frozen") for run, adapt in some])
        for title, model, patched in _variants(name):
            variation.speaker_space.cache_clear()
            with patched:
                print(
                    f"without {title}:",
                    *(f"{streams.right(run(model, on)):.1%}" for run, on in some),
                    flush=True,
                )


if __name__ == "__main__":
    main()
