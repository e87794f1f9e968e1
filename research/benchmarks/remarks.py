"""How often the trainer names a fault, how often wrongly, and how true its map is."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from research.benchmarks import attempts, faults
from research.benchmarks.scoring import NEIGHBOURS, judge_for, share, verdicts
from research.corpora import CORPORA, OLDEST_CHILD, load, manifest, tested_rows
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.remarks import REMARKS
from vowelscope.trainer.scoring import Verdict

_UNHEARD = Verdict("", heard=False)
_STEPS = 8


def altered_words(corpus_rows: list[dict[str, str]]) -> None:
    """Of /i ɑ u/. What is remarked doesn't depend on the vowels that a set was fitted to."""
    judge, found = judge_for(11), defaultdict(list)
    for word in faults.childrens_words(corpus_rows):
        if word.vowel not in ("i", "ɑ", "u"):
            continue

        def verdict(samples: np.ndarray, vowel: str = word.vowel) -> Verdict:
            return verdicts(judge, samples).get(vowel, _UNHEARD)

        held, nasal = verdict(word.held()), verdict(word.nasal())
        found["held for 0.5 s: a hit with no remark"].append(held.hit and not held.remarks)
        if word.vowel == "u":
            found["  its /u/"].append(held.hit and not held.remarks)
        for name, into in [("into", True), ("out of", False)]:
            found[f"slides {name} schwa: told"].append(verdict(word.sliding(into)).advice == "steady")
        found["an added syllable"].append("added_syllable" in verdict(word.with_added_syllable()).remarks)
        found["nasal: remarked"].append("nasal" in nasal.remarks)
        found["nasal: a hit"].append(nasal.hit)
        found["nasal: told to open"].append(nasal.advice == "open")
        found["a pitch break"] += [
            "pitch_break" in verdict(word.with_pitch_break(f)).remarks for f in (0.6, 1.6)
        ]
    for name, results in found.items():
        print(f"{name}: {share(results)}")


def wrong_vowels() -> None:
    found = defaultdict(list)
    for word in faults.childrens_words(tested_rows("hillenbrand")):
        advice = {label: each.advice for label, each in verdicts(judge_for(11), word.as_said()).items()}
        if word.vowel in ("ɔ", "oʊ", "ʊ", "u"):
            found["rounded for /i/: spread"].append(advice.get("i") == "spread")
        else:
            found["unrounded for /u/ or /oʊ/: round"] += [advice.get(each) == "round" for each in ("u", "oʊ")]
        if word.vowel == "ʊ":
            found["/ʊ/ for /ɝ/: r"].append(advice.get("ɝ") == "r")
    for name, results in found.items():
        print(f"{name}: {share(results)}")


def clean_attempts() -> Iterator[tuple[str, Judge, str, np.ndarray]]:
    for word in faults.childrens_words(tested_rows("hillenbrand")):
        yield "hillenbrand's children", judge_for(11), word.vowel, word.as_said()
    for marked in attempts.marked_words(tested_rows("learners")):
        if marked.approved and marked.age <= OLDEST_CHILD:
            yield "learners' children", judge_for(marked.age), marked.vowel, marked.samples
    for corpus, vowels in [("words", "en"), ("lone-vowels", "es"), ("held", "es")]:
        for row in tested_rows(corpus):
            samples = attempts.padded(load(CORPORA / corpus / row["file"]))
            yield corpus, judge_for(None, vowels), row["vowel"].split()[0], samples


def false_remarks_and_agreement() -> None:
    remarks, agreement = defaultdict(list), defaultdict(list)
    for corpus, judge, vowel, samples in clean_attempts():
        found = verdicts(judge, samples)
        if vowel in found:
            remarks[corpus].append(found[vowel].remarks)
            for label, verdict in found.items():
                if not (judge.scorer.must_glide(label) or judge.scorer.must_glide(vowel)):
                    kind = {vowel: "its own target", NEIGHBOURS.get(vowel): "a neighbour"}.get(label)
                    for name in filter(
                        None, [kind, "any target", verdict.in_zone and "any zone that it is in"]
                    ):
                        agreement[name].append(verdict.hit == verdict.in_zone)
    for corpus, some in remarks.items():
        counts = Counter(name for each in some for name in each)
        print(f"{corpus} ({len(some)}):", ", ".join(f"{n} {counts[n] / len(some):.1%}" for n in REMARKS[:6]))
    for name, results in agreement.items():
        print(f"zone and verdict agree for {name}: {share(results)}")


def approach() -> None:
    """A synthetic seven-year-old's vowel moves in eight steps from each other vowel to /i ɑ u/."""
    vowels = next(each for age, each in attempts.simulated_children() if age == 7)
    judge, steps = judge_for(7), []
    for target in ("i", "ɑ", "u"):
        home = judge.scorer.map.homes[judge.model.labels.index(target)]
        for start in vowels.keys() - {target}:
            way = np.geomspace(vowels[start], vowels[target], _STEPS + 1)
            sounds = (attempts.simulated_vowel(each, np.random.default_rng(0), 280) for each in way)
            spots = (verdicts(judge, sound).get(target, _UNHEARD).spot for sound in sounds)
            steps += np.diff([math.dist(np.log(spot), home) for spot in spots if spot]).tolist()
    print("steps that take Pip nearer:", share(step < 0 for step in steps))
    print("  no more than 0.02 farther:", share(step < 0.02 for step in steps))


if __name__ == "__main__":
    altered_words(manifest("hillenbrand"))
    wrong_vowels()
    false_remarks_and_agreement()
    approach()
