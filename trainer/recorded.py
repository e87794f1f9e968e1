"""Judges the attempts in a recording as a game would, and adds them to the child's records."""

import hashlib
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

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


@dataclass(frozen=True)
class Recording:
    path: str
    judged: list[tuple[VowelRecord, Verdict]]
    digest: str
    """Of the decoded sound, so a copy is known under any name and in any lossless format."""
    made: float
    warnings: list[str]


def judge_recording(path: str, judge: Judge, word: Word, channel: int | None = None) -> Recording:
    """One verdict for each utterance, as for this word in a game."""
    digest, judged, warnings, attempt = hashlib.sha256(), [], [], None

    def utterances(audio: AudioFile) -> Iterator[Utterance | None]:
        grouper = Utterances()
        for heard in hear(audio, Recognizer(judge.model, audio.rate, adapt=False, frames=True)):
            if isinstance(heard.event, Block):
                digest.update(heard.event.samples.tobytes())
            yield from map(grouper.add, heard.records)
        yield grouper.finish()

    with AudioFile(path, channel, one_speaker=True) as audio:
        for utterance in filter(None, utterances(audio)):
            if judge.is_tail(utterance, attempt):
                continue
            if (obstacle := judge.obstacle(utterance)) in _SET_ASIDE:
                sound = f"the sound at {utterance.start:.1f} s"
                warnings.append(f"{path}: {sound} {_SET_ASIDE[obstacle]}, so it is no attempt.")
            judged += judge_utterance(judge, utterance, word)
            attempt = attempt if obstacle else utterance
    return Recording(
        path, judged, digest.hexdigest()[:32], _made(path, audio.tags), audio.warnings + warnings
    )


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


def keep_recording(
    db: sqlite3.Connection, judge: Judge, recording: Recording, word: Word, date: datetime | None = None
) -> bool:
    """Adds its attempts to the records, unless they are there. `date` overrides the recording's."""
    given = date.timestamp() if date else None
    with transaction(db):
        if judge.log.has_scored(recording.digest, word.vowel, given):
            return False
        for vowel, verdict in recording.judged:
            if verdict.heard:
                judge.log.add_attempt(
                    vowel,
                    verdict,
                    "recording",
                    judge.model.fingerprint,
                    feedback=False,
                    context="word",
                    word=word.text or None,
                    source=recording.digest,
                    when=given or recording.made,
                )
    return True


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
