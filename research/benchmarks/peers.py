"""The accuracy table's rows for two simple peers: MFCCs into an SVM, and Praat's formants into Gaussians."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np

from research.benchmarks.cases import CASES, CHILDREN, Case, folds_of
from research.benchmarks.peer_recognizers import RATE, STEP, MfccSvm, Peer, PraatGaussian, voiced_stretches
from research.corpora import CORPORA, load, manifest, noise_clips, numbers
from vowelscope.realtime.training import altered_copies

PEERS: dict[str, tuple[type[Peer], bool]] = {
    "MFCC + SVM": (MfccSvm, False),
    "MFCC + SVM, altered copies": (MfccSvm, True),
    "Praat + Gaussian": (PraatGaussian, False),
}
COPIES = {"hillenbrand": 8, "vietnamese": 8, "five-vowels": 2}

# No Spanish or Polish corpus may be trained on, so the peers get the nearest vowels of those that may.
STAND_INS = {
    "es": {
        "five-vowels": {vowel: vowel for vowel in "ieaou"},
        "hillenbrand": {"i": "i", "eɪ": "e", "ɑ": "a", "oʊ": "o", "u": "u"},
    },
    "pl": {
        "five-vowels": {"i": "i", "e": "ɛ", "a": "a", "o": "ɔ", "u": "u"},
        "hillenbrand": {"i": "i", "ɪ": "ɨ", "ɛ": "ɛ", "ɑ": "a", "ɔ": "ɔ", "u": "u"},
    },
}

Features = dict[type[Peer], np.ndarray | None]


@dataclass(frozen=True)
class Example:
    features: Features
    vowel: str
    fold: int
    altered: bool


def measure(samples: np.ndarray) -> Features:
    stretches = voiced_stretches(samples)
    return {kind: kind.measure(samples, stretches) for kind in (MfccSvm, PraatGaussian)}


@cache
def examples(corpus: str) -> list[Example]:
    rng, found = np.random.default_rng(0), []
    for row in manifest(corpus):
        samples, vowel = load(CORPORA / corpus / row["file"]), row["vowel"]
        fold = folds_of(corpus)[row["speaker"]] if "speaker" in row else 0
        found.append(Example(measure(samples), vowel, fold, altered=False))
        for _, _, pitch in voiced_stretches(samples)[:1]:
            for copy, _ in altered_copies(samples, pitch, COPIES[corpus], rng):
                found.append(Example({MfccSvm: MfccSvm.measure(copy)}, vowel, fold, altered=True))
    return found


@cache
def trained(name: str, source: str, fold: int | None) -> Peer:
    """A peer trained on a corpus or on a vowel set's stand-ins, without one fold's speakers."""
    kind, with_copies = PEERS[name]
    corpora = STAND_INS.get(source) or {source: {each.vowel: each.vowel for each in examples(source)}}
    return kind().fit_measured(
        (each.features[kind], labels[each.vowel])
        for corpus, labels in corpora.items()
        for each in examples(corpus)
        if each.vowel in labels and each.fold != fold and (with_copies or not each.altered)
    )


def print_row(title: str, cells: list[str]) -> None:
    print("|", " | ".join([title, *cells]), "|", flush=True)


def print_accuracy(case: Case) -> None:
    trials = list(case.trials())
    source = case.vowel_set if case.vowel_set in STAND_INS else case.corpus
    right = np.zeros((len(trials), len(PEERS)), dtype=bool)
    for row, trial in enumerate(trials):
        features = measure(trial.samples)
        for column, (name, (kind, _)) in enumerate(PEERS.items()):
            peer = trained(name, source, None if source in STAND_INS else trial.fold)
            right[row, column] = peer.name_measured(features[kind]) == trial.vowel
    print_row(case.title, [f"{share:.1%}" for share in right.mean(axis=0)])
    if not case.alter and any(children := [trial.child for trial in trials]):
        print_row("its children", [f"{share:.1%}" for share in right[children].mean(axis=0)])


def print_false_vowels() -> None:
    clips = [load(path) for path in noise_clips(2)]
    minutes = sum(map(len, clips)) / RATE / 60
    rates = {kind: sum(map(kind.count, clips)) / minutes for kind in (MfccSvm, PraatGaussian)}
    print_row("`noise`, vowels a minute", [f"{rates[kind]:.1f}" for kind, _ in PEERS.values()])


def print_formant_errors() -> None:
    """Points at 20, 50 and 80% of a vowel with a formant missing or over 20% from the authors' own."""
    wrong = defaultdict(list)
    for row in manifest("hillenbrand"):
        samples = load(CORPORA / "hillenbrand" / row["file"])
        hertz = np.exp(PraatGaussian.track(samples, voiced_stretches(samples)[0][2]))
        start, end = numbers(row, "start", "end")
        for percent in (20, 50, 80):
            truth = numbers(row, f"f1_{percent}", f"f2_{percent}", f"f3_{percent}")
            found = hertz[round((start + (end - start) * percent / 100) * RATE / STEP)]
            close = np.abs(found / truth - 1) <= 0.2
            wrong["children" if row["group"] in CHILDREN else "adults"].append(not close[truth > 0].all())
    for group, points in wrong.items():
        print_row(f"wrong formant points, {group}", ["", "", f"{np.mean(points):.1%}"])


def main() -> None:
    print_row("Case", list(PEERS))
    print_row("---", ["---"] * len(PEERS))
    for case in CASES.values():
        print_accuracy(case)
    print_false_vowels()
    print_formant_errors()


if __name__ == "__main__":
    main()
