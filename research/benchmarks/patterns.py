"""Verdicts of "Say it like me" on real vowels and words that Praat has altered to each pattern.

Each try has its own strength, tempo and pitch. A try is set against the other patterns of its family.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from research.corpora import CORPORA, load, phones, tested_rows
from research.models.isolated import hillenbrand_word
from research.models.utterance import Utterance, transcribed
from research.models.voices import Intoner, faded
from vowelscope import Recognizer, load_model
from vowelscope.features.spectrum import RATE
from vowelscope.realtime.utterances import Utterances
from vowelscope.trainer.judge import obstacle_in
from vowelscope.trainer.prosody import USUAL_SECONDS, Syllable, patterns_in, syllables_of
from vowelscope.trainer.scoring import Scorer

FAMILIES = {
    "length": ["long", "short"],
    "syllables": ["1", "2", "3", "4"],
    "pitch": ["level", "rising", "falling"],
    "stress": ["Xx", "xX", "Xxx", "xXx", "xxX"],
}
_ONE_SYLLABLE = ("no", "go", "two", "three", "four", "tree", "wow")


def voices(count: int) -> Iterator[tuple[str, Utterance]]:
    """Syllables of tested speakers: children's without their /d/, and strangers' at their own computers."""
    children = [row for row in tested_rows("hillenbrand") if row["file"][0] in "bg"]
    for row in children[:: max(len(children) // count, 1)][:count]:
        word = hillenbrand_word(row)
        yield "children", word[max(word.vowel_frames[0] - 6, 0) : word.vowel_frames[-1] + 1]
    strangers = [row for row in tested_rows("lone-words") if row["text"] in _ONE_SYLLABLE]
    for row in strangers[:: max(len(strangers) // count, 1)][:count]:
        word = transcribed(
            load(CORPORA / "lone-words" / row["file"]), phones("lone-words")[row["file"]], "en"
        )
        yield "strangers", word[max(word.vowel_frames[0] - 8, 0) : word.vowel_frames[-1] + 1]


def altered(voice: Intoner, seconds: float, pattern: str, rng: np.random.Generator) -> np.ndarray:
    """`seconds` is the length of the vowel as it was said."""
    pitch = voice.pitch * 2 ** (rng.uniform(-2, 2) / 12)

    def syllable(stretch: float, tune: tuple[float, float], gain: float = 0) -> np.ndarray:
        said = voice.say(pitch * 2 ** (np.array(tune) / 12), min(stretch * 0.45 / seconds, 2.9))
        return faded(said, 0.02, 0.05).samples * 10 ** (gain / 20)

    sinking = (0, -rng.uniform(0, 1.5))
    if pattern.isdigit() or "X" in pattern:
        stresses, tempo = "x" * int(pattern) if pattern.isdigit() else pattern, rng.uniform(0.4, 0.7)
        parts = []
        for place, letter in enumerate(stresses):
            longer, higher, louder = rng.uniform([1.1, 1, 2], [1.6, 4, 7]) if letter == "X" else (1, 0, 0)
            tune = (higher - 0.5 * place, higher - 0.5 * place - 0.5)
            parts.append(
                syllable(tempo * longer * rng.uniform(0.9, 1.1), tune, louder - 7 + rng.normal(0, 1))
            )
            parts.append(np.zeros(round(rng.uniform(0, 0.08) * RATE)))
        return np.concatenate(parts)
    turn = {"rising": 1, "falling": -1}.get(pattern, 0) * rng.uniform(5, 9)
    stretch = {"long": rng.uniform(1.7, 2.2), "short": rng.uniform(0.35, 0.55)}.get(pattern, 1)
    if pattern in ("usual", "long", "short"):
        return syllable(stretch * min(1, 1.3 * seconds / 0.45), sinking)
    return syllable(rng.uniform(1, 1.6), (-turn / 2, turn / 2) if turn else sinking)


def heard(samples: np.ndarray, scorer: Scorer, rng: np.random.Generator) -> list[Syllable]:
    sound = np.pad(samples * 0.3 / np.abs(samples).max(), RATE // 2)
    recognizer, utterances = Recognizer(load_model(), RATE, adapt=False, frames=True), Utterances()
    records = recognizer.process(sound + rng.normal(0, 3e-4, len(sound))) + recognizer.finish()
    first = next(filter(None, map(utterances.add, records)), None)
    return syllables_of(first) if first and not obstacle_in(first, scorer) else []


def rates(count: int) -> dict[tuple[str, str], tuple[float, float]]:
    """The shares of matching tries and of others that hit. A try that isn't heard is a miss."""
    rng, scorer = np.random.default_rng(0), Scorer(load_model())
    matching, others = defaultdict(list), defaultdict(list)
    for group, word in voices(count):
        voice, seconds = Intoner(word), len(word.vowel_frames) / 100
        usual = [each.seconds for each in heard(altered(voice, seconds, "usual", rng), scorer, rng)]
        tempo = float(np.clip(max(usual, default=0.65), *USUAL_SECONDS))
        for family, patterns in FAMILIES.items():
            for said in [*patterns, "usual"] if family == "length" else patterns:
                syllables = heard(altered(voice, seconds, said, rng), scorer, rng)
                found = patterns_in(syllables, tempo) if syllables else []
                for asked in patterns:
                    (matching if asked == said else others)[group, family].append(asked in found)
    return {key: (float(np.mean(matching[key])), float(np.mean(others[key]))) for key in matching}


def natural_words() -> None:
    """Words as strangers said them, which the game wasn't built for."""
    rng, scorer, found = np.random.default_rng(0), Scorer(load_model()), defaultdict(list)
    for row in tested_rows("lone-words"):
        spoken = [phone for phone in phones("lone-words")[row["file"]] if phone.vowel]
        syllables = heard(load(CORPORA / "lone-words" / row["file"]), scorer, rng)
        found[len(spoken)].append(len(syllables) == len(spoken))
    for count, right in sorted(found.items()):
        print(
            f"Unaltered words of {count} syllables: {np.mean(right):.0%} of {len(right)} are counted rightly"
        )


def main() -> None:
    print("| Speakers | Pattern | Matching tries hit | Others hit |\n|---|---|---|---|")
    for (group, family), (right, wrong) in rates(40).items():
        print(f"| {group} | {family} | {right:.0%} | {wrong:.0%} |")
    natural_words()


if __name__ == "__main__":
    main()
