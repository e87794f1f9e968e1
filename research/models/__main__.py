"""Builds the network, its gate, the built-in sets and the atlas. After a stop, run it again to go on."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

import numpy as np

from research.corpora import ROOT
from research.models import gate, mouth, network, pools, prompts, sets, spoken_words, teacher, word_lists
from research.models.dataset import SHAPE, dataset
from research.models.sources import SOURCES
from research.models.work import for_each
from vowelscope.learning.atlas import save_atlas
from vowelscope.learning.model_file import save_model
from vowelscope.learning.variation import save_variation
from vowelscope.learning.vowel_set import BUILT_IN
from vowelscope.realtime.front_end import built_in_analysis


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m research.models", description=__doc__)
    parser.add_argument("--jobs", type=int, default=2, help="processes that prepare data")
    parser.add_argument(
        "--start", type=Path, metavar="NETWORK.npz", help="takes the place of the first round"
    )
    options = parser.parse_args()
    jobs = options.jobs

    for_each(teacher.examples, zip(range(teacher.PARTS)), jobs)
    teacher.head_weights()
    for_each(teacher.transcriptions, zip(range(teacher.PARTS)), jobs)
    for_each(spoken_words.syllables, zip(spoken_words.VOICES), jobs)
    for_each(word_lists.listed_words, zip(word_lists.PROGRAMS), jobs)
    for_each(prompts.prompts, zip(prompts.VOICES), jobs)
    for_each(dataset, zip(SOURCES), jobs)
    for_each(pools.sounds, zip(pools.POOLS), jobs)
    network.train(options.start)
    for_each(gate.stretches, zip(gate.KINDS), jobs)
    described = {"shape": json.dumps(asdict(SHAPE)), "evidence": json.dumps(gate.evidence())}
    for_each(sets.tokens, zip(pools.POOLS), jobs)
    models, variation = {name: sets.built_in_model(name) for name in BUILT_IN}, sets.variation()

    folder = ROOT / "learning" / "sets"
    np.savez_compressed(ROOT / "features" / "network.npz", **described, **network.weights())
    save_atlas(sets.atlas_tokens(), folder / "atlas.npz")
    save_variation(variation, folder / "variation.npz")
    for name, model in models.items():
        save_model(model, folder / f"{name}.npz")
    built_in_analysis.cache_clear()
    mouth.main()


if __name__ == "__main__":
    main()
