"""Builds the network, the built-in sets and the atlas. Run it again after a stop, and it goes on."""

import argparse
import json
from dataclasses import asdict

import numpy as np

from research.corpora import ROOT
from research.models import network, sets, spoken_words, teacher, word_lists
from research.models.dataset import SHAPE, dataset
from research.models.sources import SOURCES
from research.models.work import for_each
from vowelscope.learning.atlas import save_atlas
from vowelscope.learning.model_file import save_model
from vowelscope.learning.vowel_set import BUILT_IN


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m research.models", description=__doc__)
    parser.add_argument("--jobs", type=int, default=2, help="processes that prepare data")
    jobs = parser.parse_args().jobs

    for_each(teacher.examples, zip(range(teacher.PARTS)), jobs)
    teacher.head_weights()
    for_each(teacher.transcriptions, zip(range(teacher.PARTS)), jobs)
    for_each(spoken_words.syllables, zip(spoken_words.VOICES), jobs)
    for_each(word_lists.listed_words, zip(word_lists.PROGRAMS), jobs)
    for_each(dataset, zip(SOURCES), jobs)
    for_each(sets.sounds, zip(sets.POOLS), jobs)
    weights = network.weights()
    for_each(sets.tokens, zip(sets.POOLS), jobs)
    models = {name: sets.built_in_model(name) for name in BUILT_IN}

    np.savez_compressed(ROOT / "features" / "network.npz", shape=json.dumps(asdict(SHAPE)), **weights)
    save_atlas(sets.atlas_tokens(), ROOT / "learning" / "sets" / "atlas.npz")
    for name, model in models.items():
        save_model(model, ROOT / "learning" / "sets" / f"{name}.npz")


if __name__ == "__main__":
    main()
