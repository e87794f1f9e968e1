"""Builds the network and the built-in sets, and the same for each cross-validation fold."""

import argparse
import shutil
from dataclasses import replace

import numpy as np
import torch

from research.corpora import FOLDS, ROOT, WORK
from research.models import dataset, sets
from research.models.network import FIRST_STAGE, SECOND_STAGE, Trainee, train
from vowelscope.features.network import Network
from vowelscope.learning.fitting import fit
from vowelscope.learning.model_file import save_model
from vowelscope.learning.vowel_set import BUILT_IN, built_in_set


def data() -> None:
    for name in dataset.SOURCES:
        dataset.build(name)


def first_stage() -> None:
    torch.manual_seed(0)
    model = Trainee()
    train(model, FIRST_STAGE, steps=10_000, rate=3e-3)
    torch.save(model.state_dict(), WORK / "first-stage.pt")


def second_stage(fold: int | None) -> None:
    model = Trainee()
    model.load_state_dict(torch.load(WORK / "first-stage.pt"))
    train(model, SECOND_STAGE, steps=2000, rate=1.5e-3, without_fold=fold)
    model.export(WORK / f"network-{fold}.npz")


def fit_sets(fold: int | None) -> None:
    """A fold's English model, without its speakers; with no fold, everything that is shipped."""
    network = Network(np.load(WORK / f"network-{fold}.npz"))
    for name in BUILT_IN if fold is None else ["en"]:
        heard = (sound for sound in sets.sounds(name) if sound.fold != fold)
        model = fit(built_in_set(name), sets.tokens(heard, network), network.fingerprint, timbre=name == "en")
        if fold is None:
            save_model(model, ROOT / "learning" / "sets" / f"{name}.npz")
        else:
            save_model(replace(model, network=network.stored), WORK / f"en-{fold}.npz")
    if fold is None:
        shutil.copy(WORK / "network-None.npz", ROOT / "features" / "network.npz")


def main() -> None:
    shared = {"data": data, "first-stage": first_stage}
    by_fold = {"second-stage": second_stage, "sets": fit_sets}
    parser = argparse.ArgumentParser(prog="python -m research.models", description=__doc__)
    parser.add_argument("--steps", nargs="+", choices=[*shared, *by_fold], default=[*shared, *by_fold])
    every_fold = ["shipped", *map(str, range(FOLDS))]
    parser.add_argument("--folds", nargs="+", choices=every_fold, default=every_fold)
    arguments = parser.parse_args()
    for step in arguments.steps:
        if step in shared:
            shared[step]()
        else:
            for fold in arguments.folds:
                by_fold[step](None if fold == "shipped" else int(fold))


main()
