"""Beyond the table: first tries, calibration, time to a label, reduced vowels, and sets from TOML."""

import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from research.altered import change_voice
from research.benchmarks import syllables
from research.benchmarks.cases import CASES, Trial
from research.benchmarks.product import named, records, vowels
from research.benchmarks.sentences import READINGS, Reading, alike, paired, total
from research.corpora import CORPORA, TABLES, load, manifest, read_rows, tested_rows
from vowelscope.learning.speaker import Speaker
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import main_vowel
from vowelscope.realtime.records import FrameRecord, Record, VowelRecord


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    heard: list[Record]

    @property
    def answer(self) -> VowelRecord | None:
        return main_vowel(self.heard)

    @property
    def right(self) -> bool:
        return self.answer is not None and self.trial.is_right(self.answer.vowel)

    @property
    def frames(self) -> list[FrameRecord]:
        return [record for record in self.heard if isinstance(record, FrameRecord)]


@cache
def outcomes(name: str) -> list[Outcome]:
    model = load_model(CASES[name].vowel_set)
    return [
        Outcome(each, records(model, each.samples, frames=name == "clean")) for each in CASES[name].trials()
    ]


@cache
def heard_readings(name: str) -> list[tuple[Reading, list[VowelRecord]]]:
    model = load_model(READINGS[name].language)
    return [(each, vowels(records(model, each.samples))) for each in READINGS[name].readings()]


def _share(some: list[Outcome]) -> str:
    return f"{np.mean([each.right for each in some]):.1%}"


def drawn_out() -> None:
    for name in ("clean", "words"):
        slow = [
            replace(each, samples=change_voice(each.samples, 1, length=2.9)) for each in CASES[name].trials()
        ]
        results = [Outcome(each, records(load_model("en"), each.samples)) for each in slow]
        split = np.mean([len(named(each.heard)) > 1 for each in results])
        print(f"{CASES[name].title} drawn out ×2.9: {_share(results)}, second vowel in {split:.1%}")


def front_ends() -> None:
    for front_end in ("formants", "bands"):
        model = load_model("en", front_end)
        for name in ("clean", "words"):
            results = [Outcome(each, records(model, each.samples)) for each in CASES[name].trials()]
            print(f"front end {front_end}, {CASES[name].title}: {_share(results)}")


def calibration() -> None:
    groups = {
        title: [(each.answer, each.right) for name in names for each in outcomes(name)]
        for title, names in [("words", ["words", "clean", "room"]), ("held", ["held", "sustained", "polish"])]
    }
    groups["sentences"] = [
        (record, alike(record.vowel, phone.name, "en"))
        for reading, heard in heard_readings("read-english")
        for phone, record in paired(reading.clear, heard).items()
    ]
    for title, answers in groups.items():
        confidence, right = np.array([(a.confidence, right) for a, right in answers if a and a.vowel]).T
        for low, high in [(0, 0.6), (0.6, 0.85), (0.85, 0.95), (0.95, 1.01)]:
            if (rows := (confidence >= low) & (confidence < high)).any():
                said, found = confidence[rows].mean(), right[rows].mean()
                print(f"{title}: {rows.sum()} answers at confidence {said:.2f}, {found:.1%} right")


def first_try() -> None:
    """The mean over speakers, of two takes a vowel."""
    results = defaultdict(list)
    for row in tested_rows("lone-vowels"):
        if sum(vowel == row["vowel"] for vowel, _ in results[row["speaker"]]) < 2:
            model = load_model("pl" if row["group"] == "pl" else "es")
            answer = main_vowel(records(model, load(CORPORA / "lone-vowels" / row["file"])))
            results[row["speaker"]].append((row["vowel"], answer and answer.vowel))
    shares = [np.mean([said == heard for said, heard in pairs]) for pairs in results.values()]
    print(f"lone-vowels, first try: {np.mean(shares):.1%} over {len(shares)} speakers")


def words() -> None:
    trained = {row["text"] for row in manifest("lone-words")}
    pairs = list(zip(tested_rows("words"), outcomes("words"), strict=True))
    lacking = [each for row, each in pairs if row["word"] not in trained]
    given = np.mean([bool(named(each.heard)) for each in outcomes("words")])
    print(
        f"words: {_share(outcomes('words'))}; the {len(lacking)} that lone-words lacks {_share(lacking)};",
        end=" ",
    )
    print(f"given any name {given:.1%}")


def promptness() -> None:
    waits = []
    for row, outcome in zip(tested_rows("hillenbrand"), outcomes("clean"), strict=True):
        start = float(row["start"])
        frames = [frame for frame in outcome.frames if frame.time >= start]
        runs = (frames[first : first + 6] for first in range(len(frames) - 5))
        settled = next((run[0] for run in runs if all(frame.vowel == row["vowel"] for frame in run)), None)
        waits.append(settled.heard - start if settled else np.inf)
    print(f"audio to a right label that stays: median {1000 * np.median(waits):.0f} ms,", end=" ")
    print(f"never in {np.isinf(waits).mean():.1%} of words")


def reduced() -> None:
    pairs = [
        (phone, record, phone in reading.clear)
        for reading, heard in heard_readings("read-english")
        for phone, record in paired([each for each in reading.phones if each.vowel], heard).items()
    ]
    weak = [record for phone, record, _ in pairs if phone.name == "ə"]
    print(
        f"of {len(weak)} ə: called ə or not sure {np.mean([each.vowel in ('ə', None) for each in weak]):.1%},"
    )
    print(f"learned {np.mean([each.learned for each in weak]):.1%};", end=" ")
    print(f"clear vowels called ə: {np.mean([each.vowel == 'ə' for _, each, clear in pairs if clear]):.1%}")


def lone_syllables() -> None:
    for language in syllables.LANGUAGES:
        results = [
            Outcome(each, records(load_model(language), each.samples)) for each in syllables.trials(language)
        ]
        errors = Counter(f"{e.trial.vowel}→{e.answer and e.answer.vowel}" for e in results if not e.right)
        print(f"KLettres with {language}: {_share(results)} of {len(results)}; {dict(errors)}")


def toml_sets() -> None:
    """Each is written from a published table of means, as a user would."""
    for language, inventory in [("de", "89"), ("fr", "192"), ("it", "245")]:
        rows = [row for row in read_rows(TABLES / "language_means.csv") if row["inventory"] == inventory]
        entries = (
            f'[[vowel]]\nipa = "{row["vowel"]}"\nformants = [{row["f1"]}, {row["f2"]}]\n' for row in rows
        )
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "set.toml")).write_text("".join(entries), "utf-8")
            model = load_model(path)
        tally = total(
            [each.tally(vowels(records(model, each.samples))) for each in READINGS[language].readings()]
        )
        print(f"{language} from TOML: found, right, extra {tally}; {tally.clear} clear")


def voices() -> None:
    """The voice of the last vowel in a speaker's first dozen utterances."""
    said, model = defaultdict(lambda: defaultdict(list)), load_model("en")
    for corpus in ("learners", "hillenbrand"):
        for row in tested_rows(corpus):
            age = int(row.get("age", 0))
            adult = {"f": "woman", "m": "man"}.get(row.get("sex"))
            group = row.get("group") or ("child of 6–10" if age <= 10 else adult if age >= 18 else "of 11–17")
            said[corpus, group][row["speaker"]].append(CORPORA / corpus / row["file"])
    for (corpus, group), speakers in said.items():
        last = []
        for paths in speakers.values():
            speaker = Speaker(model)
            last.append([each for path in paths[:12] for each in named(records(speaker, load(path)))][-1])
        children, size = sum(each.voice == "child" for each in last), np.median([each.size for each in last])
        print(f"{corpus}, {group}: child for {children} of {len(last)}; median size {size:.2f}")


PARTS = (first_try, words, drawn_out, calibration, promptness, reduced)
PARTS += (lone_syllables, toml_sets, voices, front_ends)

if __name__ == "__main__":
    for part in PARTS:
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
