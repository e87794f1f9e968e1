"""How often the trainer praises right vowels, wrong ones and noise. Arguments choose among `PARTS`."""

import re
import sqlite3
import sys
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from research.benchmarks import attempts
from research.corpora import CORPORA, OLDEST_CHILD, Row, load, manifest, noise_clips, tested_rows
from vowelscope.features.spectrum import RATE
from vowelscope.profiles.migrations import migrate
from vowelscope.profiles.people import find_or_create_profile
from vowelscope.realtime.loop import records_of
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.source import Playback
from vowelscope.realtime.utterances import Utterance, Utterances
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.recorded import judge_utterance, word_meant
from vowelscope.trainer.records.children import Child, save_child
from vowelscope.trainer.records.practice_log import PracticeLog
from vowelscope.trainer.scoring import Verdict
from vowelscope.trainer.session import Session

NEIGHBOURS = {"i": "ɛ", "ɪ": "æ", "ɛ": "ʌ", "æ": "ɪ", "ɑ": "oʊ", "ɔ": "u", "ʌ": "ʊ", "u": "ʌ", "ʊ": "ɑ"}
NEIGHBOURS |= {"oʊ": "ɑ", "eɪ": "ɛ", "ɝ": "ɛ"}

Rows = Callable[[str], list[Row]]


@cache
def judge_for(age: int | None, vowels: str = "en") -> Judge:
    """That of a new child at the default tolerance."""
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.row_factory = sqlite3.Row
    migrate(db)
    child = Child(find_or_create_profile(db, "child")[0], vowels, age)
    save_child(db, child)
    return Judge(load_model(vowels), PracticeLog(db, child, vowels))


def utterances(samples: np.ndarray, vowels: str) -> list[Utterance]:
    recognizer, grouper = Recognizer(load_model(vowels), RATE, adapt=False, frames=True), Utterances()
    ended = [grouper.add(record) for record in records_of(Playback(samples, RATE), recognizer)]
    return list(filter(None, [*ended, grouper.finish()]))


def counted(judge: Judge, samples: np.ndarray) -> list[Utterance]:
    """The utterances that count as attempts."""
    heard = utterances(samples.astype(np.float32), judge.log.set_key)
    return [each for each in heard if not judge.obstacle(each)]


def verdicts(judge: Judge, samples: np.ndarray) -> dict[str, Verdict]:
    """For each target, what `score` says of the sound's first attempt. Empty if there is none."""
    return {
        label: verdict
        for first in counted(judge, samples)[:1]
        for label in judge.model.labels
        for _, verdict in judge_utterance(judge, first, word_meant(judge, label))
    }


def hits(judge: Judge, samples: np.ndarray) -> set[str]:
    return {label for label, verdict in verdicts(judge, samples).items() if verdict.hit}


def share(results: Iterable[bool]) -> str:
    listed = list(results)
    return f"{np.mean(listed or [np.nan]):.1%} of {len(listed)}"


def by_vowel(results: list[tuple[str, set[str]]]) -> str:
    said = dict.fromkeys(vowel for vowel, _ in results)
    each = (f"{one} {np.mean([one in hit for vowel, hit in results if vowel == one]):.0%}" for one in said)
    return f"{share(vowel in hit for vowel, hit in results)} ({', '.join(each)})"


def learners(rows_of: Rows = tested_rows) -> None:
    approved, rejected = [], []
    for word in attempts.marked_words(rows_of("learners")):
        judge = judge_for(word.age)
        if word.vowel in judge.model.labels and word.approved and word.age <= OLDEST_CHILD:
            approved.append((word.vowel, hits(judge, word.samples)))
        elif word.vowel in judge.model.labels and word.rejected:
            rejected.append(word.vowel in hits(judge, word.samples))
    print("learners, children's approved words:", by_vowel(approved))
    print(
        "  against a neighbour:",
        share(NEIGHBOURS[said] in hit for said, hit in approved if said in NEIGHBOURS),
    )
    print("  rejected words, all ages:", share(rejected))


def hillenbrand(rows_of: Rows = tested_rows) -> None:
    children = [row for row in rows_of("hillenbrand") if row["speaker"][0] in "bg"]
    results = [
        (row["vowel"], hits(judge_for(11), load(CORPORA / "hillenbrand" / row["file"]))) for row in children
    ]
    print("hillenbrand children:", by_vowel(results))
    print("  ɛ or æ that hits both:", share(hit >= {"ɛ", "æ"} for said, hit in results if said in ("ɛ", "æ")))
    labels = load_model("en").labels
    print(
        "  against each other target:",
        share(each in hit for said, hit in results for each in labels if each != said),
    )


def words() -> None:
    """Adults at their own computers."""
    results = [
        (row["vowel"].split(), hits(judge_for(None), load(CORPORA / "words" / row["file"])))
        for row in manifest("words")
    ]
    print("words:", share(bool(hit & set(right)) for right, hit in results))


def lone_vowels() -> None:
    """Each speaker's first two takes of a vowel."""
    right, wrong = [], []
    for row in tested_rows("lone-vowels"):
        if re.search(r"\D[12]\.opus$", row["file"]):
            judge = judge_for(None, "pl" if row["group"] == "pl" else "es")
            hit = hits(judge, attempts.padded(load(CORPORA / "lone-vowels" / row["file"])))
            right.append(row["vowel"] in hit)
            wrong += [label in hit for label in judge.model.labels if label != row["vowel"]]
    print("lone-vowels:", share(right), "against each other target:", share(wrong))


def simulated() -> None:
    rng = np.random.default_rng(0)

    def said(age: int, formants: np.ndarray, clear_pitch: float | None = None) -> set[str]:
        varied = formants * rng.lognormal(0, 0.025, 3)
        return hits(judge_for(age), attempts.simulated_vowel(varied, rng, clear_pitch))

    children = list(attempts.simulated_children())
    right = [(ipa, said(age, vowels[ipa])) for age, vowels in children for ipa in 2 * list(vowels)]
    print("simulated children:", by_vowel(right))
    pulled = [
        (ipa, said(age, attempts.centralised(vowels, ipa))) for age, vowels in children for ipa in 5 * "iɑu"
    ]
    print("  pulled 60% to the centre:", by_vowel(pulled))
    sevens = [vowels for age, vowels in children if age == 7]
    clear = [(ipa, said(7, attempts.centralised(vowels, ipa), 280)) for vowels in sevens for ipa in 20 * "iɑ"]
    print("  the same, a clear 280 Hz seven-year-old:", by_vowel(clear))
    clear = [(ipa, said(7, vowels[ipa], 280)) for vowels in sevens for ipa in 20 * "iɑ"]
    print("  that child, not pulled:", by_vowel(clear))


def diphthongs() -> None:
    plain = [row for row in manifest("five-vowels") if row["vowel"] in "ao"][::3]
    results = [hits(judge_for(None), load(CORPORA / "five-vowels" / row["file"])) for row in plain]
    print(
        "a plain /a/ or /o/ that hits aɪ, aʊ or ɔɪ:", share(bool(hit & {"aɪ", "aʊ", "ɔɪ"}) for hit in results)
    )


def holding() -> None:
    """The Hold game for one second, on adults' long vowels: for the vowel said, and for a neighbour."""

    def wins(samples: np.ndarray, target: str) -> bool:
        session = Session(judge_for(None, "es"), Exercise("hold", (target,)), lambda message: None)
        list(session.listen(Playback(attempts.padded(samples[: 3 * RATE]), RATE)))
        return session.game.stars > 0

    rows = manifest("sustained")
    sounds = [(load(CORPORA / "sustained" / row["file"]), row["vowel"]) for row in rows]
    print("sustained, held in the game:", share(wins(*each) for each in sounds))
    print("  against /e/:", share(wins(samples, "e") for samples, _ in sounds))


def noise(fold: int = 2) -> None:
    sounds = {"noise": map(load, noise_clips(fold)), "music": map(attempts.music, attempts.INSTRUMENTS)}
    for name, clips in sounds.items():
        tallies = [(len(counted(judge_for(None), clip)), len(clip) / RATE / 60) for clip in clips]
        count, minutes = np.sum(tallies, axis=0)
        print(f"{name}: {count / minutes:.2f} attempts a minute ({count:.0f} in {minutes:.0f})")


PARTS: list[Callable[[], None]] = [
    learners,
    hillenbrand,
    words,
    lone_vowels,
    simulated,
    diphthongs,
    holding,
    noise,
]

if __name__ == "__main__":
    for part in PARTS:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
