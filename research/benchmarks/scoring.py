"""How often the training aid praises right and wrong vowels, of simulated and of real children."""

from collections.abc import Iterator

import numpy as np
from scipy.signal import lfilter

from research.benchmarks.cases import CASES
from research.benchmarks.product import fold_model, records
from research.corpora import TABLES, Row, numbers, read_rows
from research.models.english import ARPABET
from vowelscope.features.spectrum import RATE
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import main_vowel
from vowelscope.realtime.records import VowelRecord
from vowelscope.trainer.scoring import Scorer

CORNERS = ("i", "ɑ", "u")


def simulated_vowel(formants: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A cascade synthesiser (after Klatt 1980) that shares nothing with the one used in training."""
    time = np.arange(int(rng.uniform(0.35, 0.9) * RATE)) / RATE
    pitch = rng.uniform(250, 450) * (1.03 - 0.08 * time + 0.01 * np.sin(2 * np.pi * 5 * time))
    phase = np.cumsum(pitch) / RATE % 1 / rng.uniform(0.55, 0.8)
    flow = np.where(phase < 1, phase**2 - phase**3, 0)
    sound = np.diff(flow, prepend=0)
    sound += rng.choice([0.03, 0.3]) * sound.std() * rng.standard_normal(len(time))
    centres = [*formants, formants[2] + 1100, formants[2] + 2200]
    for centre, bandwidth in zip(centres, [90, 120, 180, 300, 400], strict=True):
        radius = np.exp(-np.pi * bandwidth / RATE)
        sound = lfilter([1], [1, -2 * radius * np.cos(2 * np.pi * centre / RATE), radius**2], sound)
    sound *= np.minimum(1, np.minimum(time, time[::-1]) / 0.03)
    sound = np.pad(0.3 * sound / np.abs(sound).max(), RATE // 8)
    return sound + 3e-4 * rng.standard_normal(len(sound))


def simulated_children() -> Iterator[tuple[int, dict[str, np.ndarray]]]:
    """The published mean F1–F3 of each vowel, for boys and girls of five to ten."""
    rows: list[Row] = read_rows(TABLES / "children_by_age.csv")
    for age in range(5, 11):
        for sex in "mf":
            own = [row for row in rows if (row["age"], row["sex"]) == (str(age), sex)]
            yield age, {ARPABET[row["vowel"]]: numbers(row, "f1", "f2", "f3") for row in own}


def attempt(formants: np.ndarray, rng: np.random.Generator) -> VowelRecord | None:
    said = simulated_vowel(formants * rng.lognormal(0, 0.025, 3), rng)
    return main_vowel(records(load_model("en"), said, adapt=False))


def centralised(vowels: dict[str, np.ndarray], ipa: str) -> np.ndarray:
    return vowels[ipa] + 0.6 * (np.mean(list(vowels.values()), axis=0) - vowels[ipa])


def judged(scorer: Scorer, record: VowelRecord | None, target: str) -> bool:
    """The verdict, after which the scorer hears the attempt, as it does in a lesson."""
    hit = record is not None and scorer.score(record, target).hit
    if record:
        scorer.hear(record)
    return hit


def simulated() -> None:
    rng = np.random.default_rng(0)
    right: dict[str, list[bool]] = {}
    early, late = [], []
    for age, vowels in simulated_children():
        scorer = Scorer(load_model("en"), age)
        for ipa in map(str, rng.permutation(4 * list(vowels))):
            right.setdefault(ipa, []).append(judged(scorer, attempt(vowels[ipa], rng), ipa))
        scorer = Scorer(load_model("en"), age)
        hits = [judged(scorer, attempt(centralised(vowels, ipa), rng), ipa) for ipa in 110 * CORNERS]
        early += hits[:30]
        late += hits[300:]
    print(f"simulated children who say the target: {np.mean(list(right.values())):.1%} hits;", end=" ")
    print(*(f"{ipa} {np.mean(hits):.0%}" for ipa, hits in right.items()))
    print(f"simulated, 60% centralised: {np.mean(early):.1%} hits, {np.mean(late):.1%} after 300 attempts")


def real() -> None:
    scorers: dict[str, Scorer] = {}
    right, wrong = [], []
    children = [trial for trial in CASES["clean"].trials() if trial.child]
    for index in np.random.default_rng(0).permutation(len(children)):
        trial = children[index]
        model = fold_model(trial.fold)
        scorer = scorers.setdefault(trial.speaker, Scorer(model))
        record = main_vowel(records(model, trial.samples))
        wrong += [
            bool(record and scorer.score(record, other).hit) for other in model.labels if other != trial.vowel
        ]
        right.append(judged(scorer, record, trial.vowel))
    print(f"unseen hillenbrand children, no age given: {np.mean(right):.1%} hits,", end=" ")
    print(f"{np.mean(wrong):.2%} against the other targets")


if __name__ == "__main__":
    simulated()
    real()
