"""Judges the attempts in a recording as a game would, and adds them to the child's records."""

import hashlib
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from vowelscope.learning.errors import Notify, unsaid
from vowelscope.learning.model import Model
from vowelscope.profiles.database import transaction
from vowelscope.realtime.audio_file import AudioFile
from vowelscope.realtime.loop import hear
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.records import VowelRecord
from vowelscope.realtime.source import Block
from vowelscope.realtime.utterances import Utterance, Utterances, seconds_of
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.remarks import Asked
from vowelscope.trainer.scoring import Verdict
from vowelscope.trainer.syllables import judged_in
from vowelscope.trainer.words import Word

EARLIEST = datetime(1971, 1, 1)
"""A recorder whose clock was never set says 1904 or 1970."""
_SET_ASIDE: dict[str | None, str] = {
    "loud": "is too loud: the recording is overloaded there",
    "demonstration": "is a man's voice, not the child's",
}


class Recording:
    """A child's recorded attempts. `read_recording` gives one."""

    def __init__(self, path: str, model: Model, channel: int | None) -> None:
        self.path, self._model, self._channel = path, model, channel
        with AudioFile(path, channel) as audio:
            self.made = _made(path, audio.tags)
        self.digest = ""
        """Of the decoded sound, so that a copy is known under any name and in any lossless format."""
        self.warnings: list[str] = []

    @property
    def utterances(self) -> Iterator[Utterance]:
        """Read from the file as they are asked for. `digest` and `warnings` are known after the last."""
        digest, grouper = hashlib.sha256(), Utterances()
        with AudioFile(self.path, self._channel, one_speaker=True) as audio:
            for heard in hear(audio, Recognizer(self._model, audio.rate, adapt=False, frames=True)):
                if isinstance(heard.event, Block):
                    digest.update(heard.event.samples.tobytes())
                yield from filter(None, map(grouper.add, heard.records))
        self.digest, self.warnings = digest.hexdigest()[:32], audio.warnings
        yield from filter(None, [grouper.finish()])


def read_recording(path: str, judge: Judge, channel: int | None = None) -> Recording:
    """Opens a file of a child's attempts, for `judge_recording`.

    path: any sound file.
    judge: the child's.
    channel: counted from 1. By default the one with the voice.

    >>> from vowelscope.trainer.classroom import Classroom
    >>> from vowelscope.trainer.records.children import Child, save_child
    >>> with open_database() as db:
    ...     save_child(db, ana := Child(find_or_create_profile(db, "Ana")[0], vowel_set="es"))
    ...     judge = Classroom().judge(db, ana.profile.id)
    ...     recording = read_recording("recordings/synthetic-es.flac", judge)
    >>> len(list(recording.utterances))
    5
    """
    return Recording(path, judge.model, channel)


def judge_recording(
    db: sqlite3.Connection,
    judge: Judge,
    recording: Recording,
    target: str,
    date: datetime | None = None,
    notify: Notify = unsaid,
) -> list[tuple[VowelRecord, Verdict]]:
    """Returns each utterance's vowel and verdict, and adds those to the child's records.

    db: from `open_database`.
    judge: the child's.
    recording: from `read_recording`. One that was judged before counts once.
    target: the vowel that was meant, or one of the child's words.
    date: when it was made, if not when the file says.
    notify: gets a line for each thing that the user should know.

    >>> from vowelscope.trainer.classroom import Classroom
    >>> from vowelscope.trainer.records.children import Child, save_child
    >>> with open_database() as db:
    ...     save_child(db, ana := Child(find_or_create_profile(db, "Ana")[0], vowel_set="es"))
    ...     judge = Classroom().judge(db, ana.profile.id)
    ...     recording = read_recording("recordings/synthetic-es.flac", judge)
    ...     [verdict.hit for vowel, verdict in judge_recording(db, judge, recording, "a")]
    [False, False, True, False, False]
    """
    word, judged, attempt = word_meant(judge, target), [], None
    for utterance in recording.utterances:
        if judge.is_tail(utterance, attempt):
            continue
        if (obstacle := judge.obstacle(utterance)) in _SET_ASIDE:
            sound = f"the sound at {utterance.start:.1f} s"
            notify(f"{recording.path}: {sound} {_SET_ASIDE[obstacle]}, so it is no attempt.")
        judged += judge_utterance(judge, utterance, word)
        attempt = attempt if obstacle else utterance
    with transaction(db):
        if judge.log.has_scored(recording.digest, word.vowel, date.timestamp() if date else None):
            notify(f"{recording.path}: this sound is in the report already, and counts once.")
        else:
            _keep(judge, judged, word, recording.digest, date.timestamp() if date else recording.made)
    return judged


def judge_utterance(judge: Judge, utterance: Utterance, word: Word) -> list[tuple[VowelRecord, Verdict]]:
    """One verdict, or none for a sound with nothing like a vowel in it."""
    obstacle = judge.obstacle(utterance)
    for vowel in [] if obstacle else judged_in(word, judge.vowels_of(utterance), utterance):
        verdict = judge.scorer.score(vowel, word.vowel)
        return [(vowel, judge.remarked(verdict, vowel, utterance, Asked(word.text, word.syllables)))]
    if obstacle not in _SET_ASIDE and not any(vowel.vowel for vowel in utterance.vowels):
        return []
    verdict = Verdict(word.vowel, heard=False, advice="softer" if obstacle == "loud" else "again")
    return [(max(utterance.vowels, key=seconds_of), verdict)]


def _keep(
    judge: Judge, judged: list[tuple[VowelRecord, Verdict]], word: Word, source: str, when: float
) -> None:
    for vowel, verdict in judged:
        if verdict.heard:
            judge.log.add_attempt(
                vowel,
                verdict,
                "recording",
                judge.model.fingerprint,
                feedback=False,
                context="word",
                word=word.text or None,
                source=source,
                when=when,
            )


def word_meant(judge: Judge, typed: str) -> Word:
    """One of the child's words, or else any word with that vowel that is no longer than its example."""
    vocabulary, vowel_set = judge.vocabulary(), judge.model.vowel_set
    if typed not in vowel_set.labels and (word := vocabulary.find(typed)):
        return word
    vowel = vowel_set.find(typed)
    example = vocabulary.find(vowel.word)
    return Word("", vowel.ipa, "", syllables=example.syllables if example else 1)


def _made(path: str, tags: Mapping[str, str]) -> float:
    """When the recorder says that it was made, or else when the file was last written."""
    stated = tags.get("creation_time", "")
    # A broadcast WAV has the day and the time of day apart.
    for text in (stated, f"{tags.get('date')} {stated}"):
        with suppress(ValueError, OverflowError, OSError):
            if EARLIEST.timestamp() < (made := datetime.fromisoformat(text).timestamp()) <= time.time():
                return made
    written = Path(path).stat().st_mtime
    return written if EARLIEST.timestamp() < written < time.time() else time.time()
