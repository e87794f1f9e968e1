"""How well a vowel set names labelled recordings: a given set, or sets trained on the other speakers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from vowelscope.learning.errors import Notify, unsaid
from vowelscope.learning.measurements import FrontEnd
from vowelscope.learning.model import Model
from vowelscope.realtime.progress import tracked
from vowelscope.realtime.training import fit_model
from vowelscope.recordings.accuracy import Answer, accuracy, speaker_folds
from vowelscope.recordings.clips import Clip, read_clips
from vowelscope.recordings.labelled import hear_clip, measure_entries
from vowelscope.recordings.manifest import Entry, in_vowel_set
from vowelscope.recordings.rows import Row

NO_ANSWER = "?"


@dataclass(frozen=True)
class Evaluation:
    title: str
    labels: list[str]
    answers: list[Answer]

    def confusions(self) -> dict[str, Counter[str]]:
        """How often each vowel was heard as what."""
        heard = {label: Counter[str]() for label in self.labels}
        for answer in self.answers:
            heard[answer.entry.vowel][answer.heard or NO_ANSWER] += 1
        return heard

    def accuracies(self) -> Iterator[Row]:
        """Overall, by group and by vowel, each with its 95% interval."""
        answers, confusions = self.answers, self.confusions()
        groups = sorted({answer.entry.group for answer in answers if answer.entry.group})
        parts = [
            ("all", "all", answers),
            *(("group", group, [each for each in answers if each.entry.group == group]) for group in groups),
            *(
                ("vowel", label, [each for each in answers if each.entry.vowel == label])
                for label in self.labels
            ),
        ]
        for by, name, part in parts:
            if part:
                score = accuracy(part)
                shares = {"accuracy": score.share, "low": score.low, "high": score.high}
                row = {"by": by, "name": name, "right": score.right, "count": score.count}
                heard = {"heard": confusions[name]} if by == "vowel" else {}
                yield row | {key: round(share, 4) for key, share in shares.items()} | heard


def evaluate_set(model: Model, entries: list[Entry], notify: Notify = unsaid) -> Evaluation:
    """Names each take on its own, with no adaptation. A take that gets no name counts as an error.

    model: the set to test.
    entries: from `read_manifest`.
    notify: gets a line for each thing that the user should know.

    >>> listed = read_manifest(Path("recordings/manifest.csv"))
    >>> entries = [each for each in listed if each.path.stem == "synthetic-es"]
    >>> next(evaluate_set(load_model("es"), entries).accuracies())["accuracy"]
    1.0
    """
    entries = in_vowel_set(entries, model.vowel_set, notify)
    answers = [_answer(model, clip) for clip in tracked(read_clips(entries, notify), len(entries), "Testing")]
    return Evaluation(f"Set {model.vowel_set.name}", list(model.labels), answers)


def cross_validate(
    entries: list[Entry],
    folds: int = 5,
    copies: int | None = None,
    front_end: FrontEnd = "full",
    notify: Notify = unsaid,
) -> Evaluation:
    """Tests each part of the speakers on a set that was trained on the others.

    entries: from `read_manifest`, each with its speaker.
    folds: the number of parts.
    copies: altered ones of each take to train on. By default 8, and fewer where there are many takes.
    front_end: "formants" or "bands" names vowels from those alone.
    notify: gets a line for each thing that the user should know.

    >>> from dataclasses import replace
    >>> listed = read_manifest(Path("recordings/manifest.csv"))
    >>> entries = [replace(each, speaker=each.path.stem) for each in listed if each.vowel in ("o", "u")]
    >>> cross_validate(entries, folds=2, copies=0).labels
    ['u', 'o']
    """
    fold_of = speaker_folds(entries, folds)
    folds = len(set(fold_of.values()))
    measured = measure_entries(entries, copies, notify)

    def answers() -> Iterator[Answer]:
        for fold in range(folds):
            others = [
                token for entry, tokens in measured if fold_of[entry.speaker] != fold for token in tokens
            ]
            model = fit_model(others, f"fold {fold + 1}").with_front_end(front_end)
            for clip in read_clips([entry for entry in entries if fold_of[entry.speaker] == fold]):
                yield _answer(model, clip)

    return Evaluation(
        f"Cross-validated on {len(fold_of)} speakers in {folds} folds",
        list(dict.fromkeys(entry.vowel for entry in entries)),
        list(tracked(answers(), len(entries), "Testing")),
    )


def _answer(model: Model, clip: Clip) -> Answer:
    record = hear_clip(model, clip)
    return Answer(clip.entry, record.vowel if record else None)
