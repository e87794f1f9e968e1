"""Recorded sentences, with their phones, and the words that can be cut out of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
import parselmouth
import soxr

from research.corpora import CORPORA, OLDEST_CHILD, Phone, load, phones, training_rows
from research.models import prompts, teacher, word_lists
from research.models.names import VOWELS
from research.models.utterance import (
    NAME,
    ONSET,
    SOUND,
    TRUST,
    VOICED,
    VOWEL,
    Utterance,
    frames_of,
    mark_measurements,
    transcribed,
    trust_in,
)
from research.models.voices import faded, praat_pitch
from vowelscope.features.spectrum import FRAME_SECONDS, RATE
from vowelscope.learning.vowel_set import built_in_set, size_at

_AGREEMENT = 0.07
"""Two of Praat's analyses that differ by less than this, in log frequency, are taken to be right."""
_LONGEST_PAUSE = 25


@dataclass(frozen=True)
class Sentence:
    corpus: str
    file: str
    speaker: str
    language: str
    phones: Sequence[Phone]
    childs_age: int | None = None

    def utterance(self) -> Utterance:
        utterance = transcribed(load(CORPORA / self.corpus / self.file), self.phones, self.language)
        if self.corpus in ("untranscribed", "word-lists"):
            # The teacher hears some long vowels as two, and the shorter part's name is then wrong.
            for pair in pairwise(self.phones):
                if pair[0].vowel and pair[1].vowel and pair[0].end == pair[1].start:
                    join = frames_of(pair[1]).start
                    utterance.targets[join - 1 : join + 2, ONSET] = np.nan
                    shorter = frames_of(min(pair, key=lambda phone: phone.end - phone.start))
                    utterance.targets[shorter, NAME : TRUST + 1] = np.nan
        return utterance


def sentences(corpus: str) -> list[Sentence]:
    """Those that may be trained on."""
    if corpus == "untranscribed":
        heard = (each for part in range(teacher.PARTS) for each in teacher.transcriptions(part).items())
        return [Sentence(corpus, file, file, "en", spoken) for file, spoken in heard if len(spoken) > 5]
    if corpus == "word-lists":
        heard = (each for program in word_lists.PROGRAMS for each in word_lists.listed_words(program).items())
        return [Sentence(corpus, file, file, "", spoken) for file, spoken in heard]
    if corpus == "prompts":
        return [
            Sentence(corpus, file, voice, voice[-2:], spoken)
            for voice in prompts.VOICES
            for file, spoken in prompts.prompts(voice).items()
        ]
    return [
        Sentence(
            corpus,
            row["file"],
            row["speaker"],
            row.get("language", "lone words" if corpus == "lone-words" else "en"),
            phones(corpus)[row["file"]],
            int(row["age"]) if int(row.get("age", 99)) <= OLDEST_CHILD else None,
        )
        for row in training_rows(corpus)
    ]


def without_long_pauses(utterance: Utterance) -> Utterance:
    spoken = np.flatnonzero(utterance.targets[:, SOUND] != 0)
    return utterance[max(0, spoken[0] - _LONGEST_PAUSE) : spoken[-1] + _LONGEST_PAUSE]


def _burg(samples: np.ndarray, ceiling: float, frames: np.ndarray) -> np.ndarray:
    # Praat would resample by itself, many times more slowly.
    sound = parselmouth.Sound(soxr.resample(samples, RATE, 2 * ceiling).astype(float), 2 * ceiling)
    track = sound.to_formant_burg(0.02, 5, ceiling)
    return np.log([[track.get_value_at_time(n, time) for n in (1, 2, 3)] for time in frames * FRAME_SECONDS])


def add_measurements(utterances: Sequence[Utterance], age: int | None) -> None:
    """Model-labels one English speaker's pitch, formants and size, by Praat and a child's age."""
    pitches = [praat_pitch(each.samples) for each in utterances]
    if np.isnan(np.concatenate(pitches)).all():
        return
    ceiling = np.interp(np.nanmedian(np.concatenate(pitches)), [120, 200, 290], [4800, 5600, 6700]).round()
    ceiling = max(ceiling, 4800 * size_at(age)) if age else ceiling
    references = np.log([vowel.formants for vowel in built_in_set("en").vowels])
    tracks, rises = [], defaultdict(list)
    for each, pitch in zip(utterances, pitches, strict=True):
        frames = np.flatnonzero(np.isfinite(each.targets[:, NAME]) & np.isfinite(pitch))
        tracks.append(np.full((len(pitch), 3), np.nan))
        if len(frames):
            low, high = (_burg(each.samples, round(ceiling * share), frames) for share in (0.95, 1.06))
            names = each.targets[frames, NAME].astype(int)
            rise = (low + high) / 2 - references[names]
            plausible = np.abs(rise - np.log(ceiling / 4800)) < [0.45, 0.5, 0.25]
            sure = ((np.abs(low - high) < _AGREEMENT) & plausible).all(axis=1)
            tracks[-1][frames[sure]] = np.exp(low + high)[sure] ** 0.5
            for name, one in zip(names[sure], rise[sure], strict=True):
                rises[name].append(one)
    means = [np.median(each, axis=0) for name, each in rises.items() if len(VOWELS[name]) == 1]
    size = np.exp(np.mean(means, axis=0) @ [0.2, 0.35, 0.45]) if len(means) >= 4 else np.nan
    if age:  # Praat finds too low a formant in many high voices
        size = size_at(age)
    for each, pitch, formants in zip(utterances, pitches, tracks, strict=True):
        mark_measurements(each.targets, pitch, formants, size, size)
        each.targets[np.isnan(each.targets[:, VOICED]) & np.isfinite(pitch), VOICED] = 1


def _syllables(spoken: Sequence[Phone]) -> Iterator[Sequence[Phone]]:
    """Words of one syllable; with no words known, each vowel and the consonants beside it."""
    if spoken[0].word:
        words = (list(word) for _, word in groupby(spoken, key=lambda phone: phone.word))
        yield from (word for word in words if sum(phone.vowel for phone in word) == 1)
        return
    for index, phone in enumerate(spoken[1:-1], 1):
        if phone.vowel and not (spoken[index - 1].vowel or spoken[index + 1].vowel):
            yield spoken[index - 1 : index + 2]


def cut_words(sentence: Sentence, shortest: float) -> Iterator[tuple[Phone, str, Utterance]]:
    """The syllables that could pass for words said alone, each with its vowel and the phone after that."""
    whole = sentence.utterance()
    for word in _syllables(sentence.phones):
        index, vowel = next((index, phone) for index, phone in enumerate(word) if phone.vowel)
        following = word[index + 1].name if index + 1 < len(word) else ""
        named = np.isfinite(whole.targets[frames_of(vowel), NAME]).any()
        if named and vowel.end - vowel.start >= shortest and trust_in(vowel, following) == 1:
            piece = whole[frames_of(word[0]).start : frames_of(word[-1]).stop]
            piece.targets[-1, ONSET] = 0
            if word[-1].end - word[0].start < 1 and (piece.targets[:, VOWEL] == 1).sum() > 4:
                yield vowel, following, faded(piece, 0.02, 0.05)
