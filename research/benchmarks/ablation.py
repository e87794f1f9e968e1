"""What each learner and each kind of feature adds on `words`. It needs the work of `research.models`."""

from dataclasses import replace

import numpy as np

from research.benchmarks.cases import CASES
from research.benchmarks.product import records
from research.models.sets import built_in_model
from vowelscope.learning.model import Model
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import main_vowel


def weighted(model: Model, **weights: float) -> Model:
    settings = replace(model.settings, **weights)
    return replace(model, panels={"full": [replace(expert, settings=settings) for expert in model.experts]})


def main() -> None:
    trials, whole = list(CASES["words"].trials()), load_model("en")
    models = {
        "all of it": whole,
        "the Gaussians alone": weighted(whole, matcher_weight=0),
        "the consistent subset alone": weighted(whole, gaussian_weight=0, matcher_weight=1),
    }
    for without in (
        ["timbre"],
        ["formants", "place"],
        ["bands"],
        ["length", "pitch", "size"],
        ["formants", "place", "bands"],
    ):
        models[f"without {', '.join(without)}"] = built_in_model("en", without)
    for title, model in models.items():
        answers = ((trial, main_vowel(records(model, trial.samples))) for trial in trials)
        print(
            f"{title}: {np.mean([bool(each) and trial.is_right(each.vowel) for trial, each in answers]):.1%}"
        )


if __name__ == "__main__":
    main()
