"""Each kind of sound that the network hears, as utterances in many voices. All are altered or synthetic."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, groupby

import numpy as np

from research.corpora import manifest, training_rows
from research.models import spoken_words
from research.models.babble import babble, lone_vowel
from research.models.isolated import drawn_out, held_vowel, hillenbrand_word, shortened, sung_syllables
from research.models.names import VOICELESS, VOWELS, plain
from research.models.noises import call, excerpt, game_sounds, lookalike, noise
from research.models.sentences import add_measurements, cut_words, sentences, without_long_pauses
from research.models.utterance import (
    NAME,
    NASAL,
    ONSET,
    PITCH,
    REDUCED,
    SPEECH,
    Utterance,
    frames_of,
    joined,
    no_speech,
    transcribed,
)
from research.models.voices import (
    Intoner,
    called_out,
    dying_away,
    faded,
    held_tune,
    muted,
    opened,
    sped,
    spoken_tune,
)
from research.music import TRAINING_FONT, music
from vowelscope.features.spectrum import FRAME_SECONDS, RATE
from vowelscope.learning.vowel_set import BUILT_IN

Source = Callable[[np.random.Generator, int], Iterator[Utterance]]
"""Given a number n, a source draws on every nth recording only."""
_MOST_OF_A_WORD = 30
"""So that the network can't learn a common word in place of its vowel."""
_AS_A_CHILD = (1.15, 1.32)
"""Played this much faster, a woman's voice has a young child's size and pitch."""


def _sentences(corpus: str, copies: int, rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    """Children, and the few speakers of the sets' other languages, are heard twice as often."""
    by_speaker = sorted(sentences(corpus)[::every], key=lambda sentence: sentence.speaker)
    for _, group in groupby(by_speaker, key=lambda sentence: sentence.speaker):
        spoken = list(group)
        utterances, age = [without_long_pauses(each.utterance()) for each in spoken], spoken[0].childs_age
        if corpus in ("read-english", "learners"):
            add_measurements(utterances[: 20 if age else 8], age)
        scarce = age or (corpus == "read-languages" and spoken[0].language in BUILT_IN)
        for utterance in utterances:
            speeds = rng.lognormal(0.02, 0.1, copies * (2 if scarce else 1) - 1)
            if not age and rng.random() < 0.6:
                speeds[0] = rng.uniform(*_AS_A_CHILD)
            yield from (utterance, *(sped(utterance, speed) for speed in speeds))


def _another_size(intoner: Intoner, rng: np.random.Generator) -> float:
    as_child = intoner.pitch < 240 and rng.random() < 0.15
    return rng.uniform(*_AS_A_CHILD) if as_child else rng.lognormal(0.01, 0.09)


def _said_alone(
    intoner: Intoner, vowel_stretch: float, stretch: float, rng: np.random.Generator
) -> Utterance:
    size, tune = _another_size(intoner, rng), spoken_tune(intoner.pitch * rng.lognormal(0.02, 0.15), rng)
    return sped(intoner.say(tune, size * vowel_stretch, size * stretch), size).unhurried()


def _seconds_alone(vowel: str, following: str, rng: np.random.Generator) -> float:
    """How long an English vowel lasts in a word of its own. A sentence levels these differences."""
    seconds = 0.18 if vowel in ("ɪ", "ɛ", "ʌ", "ʊ") else 0.25 if vowel in ("i", "u") else 0.28
    return seconds * (0.78 if following in VOICELESS else 1 if following else 1.15) * rng.lognormal(0, 0.17)


def _cut_words(corpora: dict[str, int], rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    """Syllables from sentences, made as long and as clear as words that are said alone."""
    said = Counter[str]()
    for sentence in (each for corpus, step in corpora.items() for each in sentences(corpus)[:: step * every]):
        english = sentence.language == "en"
        for vowel, following, word in cut_words(sentence, shortest=0.07 if english else 0.09):
            seconds = len(word.vowel_frames) * FRAME_SECONDS
            wanted = [_seconds_alone(vowel.name, following, rng) for _ in range(2 if english else 1)]
            said[vowel.word] += bool(vowel.word)
            # The longer a vowel was, the nearer it came to how it is said alone.
            if said[vowel.word] <= _MOST_OF_A_WORD and rng.random() < (1.5 * seconds / wanted[0]) ** 2:
                intoner = Intoner(word)
                for length in wanted:
                    alone = _said_alone(intoner, length / seconds, rng.uniform(1, 2.3), rng)
                    yield opened(alone, intoner.pitch, rng.uniform(1, 1.28))


def _spoken_words(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    for name, voice in spoken_words.VOICES.items():
        for samples, spoken in spoken_words.syllables(name)[::every]:
            word = transcribed(samples, spoken, voice.language)
            yield sped(word, rng.lognormal(0, 0.08))
            intoner = Intoner(word)
            for stretch in rng.lognormal(0, 0.15, 1 if voice.language == "en" else 4):
                yield _said_alone(intoner, stretch, stretch**0.6, rng)


def in_other_voices(word: Utterance, count: int, rng: np.random.Generator) -> Iterator[Utterance]:
    """With other sizes and pitches, up to a young child's."""
    intoner = Intoner(word)
    for _ in range(count):
        size = rng.uniform(0.92, 1.26)
        pitch = np.clip(intoner.pitch * rng.lognormal(0.08, 0.26), 70, 520 / size)
        tune = pitch * np.exp(rng.normal(0.1, 0.15) * np.linspace(0.5, -0.5, 4))
        yield sped(intoner.say(tune, size, size), size).unhurried()


def _hillenbrand(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    for word in map(hillenbrand_word, training_rows("hillenbrand")[::every]):
        yield from (sped(word, rng.lognormal(0, 0.05)) for _ in range(9))
        yield from in_other_voices(word, 7, rng)


def _on_another_note(held: Utterance, rng: np.random.Generator) -> Utterance:
    intoner = Intoner(held)
    size = 1.03 * _another_size(intoner, rng)
    pitch = np.clip(intoner.pitch * rng.lognormal(0, 0.42), 52, 560 / size)
    return sped(intoner.say(held_tune(pitch, rng)), size).unhurried()


def _relaxed(held: Utterance, rng: np.random.Generator) -> Utterance:
    """Most recorded held vowels are clear ones; many people hold theirs softly, with the jaw half shut."""
    pitches = held.targets[np.isfinite(held.targets[:, PITCH]), PITCH]
    if len(pitches) and rng.random() < 0.3:
        held = opened(held, np.exp(np.median(pitches)), rng.uniform(0.78, 1.12))
    return muted(held, rng) if rng.random() < 0.3 else held


def _held_vowels(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    rows = [("five-vowels", row) for row in manifest("five-vowels")]
    rows += 3 * [("held", row) for row in training_rows("held")]
    return filter(None, (held_vowel(corpus, row, rng) for corpus, row in rows[::every]))


def _held(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    for held in _held_vowels(rng, every):
        for voice in (sped(held, rng.lognormal(0, 0.06)), _on_another_note(held, rng)):
            yield _relaxed(voice, rng)
        yield shortened(voice if rng.random() < 0.4 else held, rng)
    for row in manifest("singers")[::every]:
        song = sung_syllables(row)
        yield from (sped(muted(song, rng) if n % 3 else song, rng.lognormal(0, 0.1)) for n in range(4))


def _lone_vowels(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    """Each speaker is heard about as often, however many takes they made."""
    rows = training_rows("lone-vowels")
    takes = Counter(row["speaker"] for row in rows)
    for row in rows[::every]:
        for _ in range(round(11 / takes[row["speaker"]] ** 0.5)):
            if held := held_vowel("lone-vowels", row, rng):
                yield from (sped(held, rng.lognormal(0.02, 0.08)) for _ in range(2))
                yield dying_away(sped(held, rng.lognormal(0.05, 0.1)), rng)
                yield _relaxed(_on_another_note(held, rng), rng)


def _all_held_vowels(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    lone = (held_vowel("lone-vowels", row, rng) for row in training_rows("lone-vowels")[::every])
    return chain(_held_vowels(rng, every), filter(None, lone))


def _murmured(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    """Held vowels with the jaw half shut, and often in a soft voice too."""
    for held in _all_held_vowels(rng, every):
        pitches = held.targets[np.isfinite(held.targets[:, PITCH]), PITCH]
        if len(pitches):
            lax = opened(held, np.exp(np.median(pitches)), rng.uniform(0.72, 0.95))
            yield from (sped(each, rng.lognormal(0, 0.07)) for each in (lax, muted(lax, rng)))


def _high_notes(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    """As a soprano sings, or some deaf children speak. No close vowel keeps its F1 above such a pitch."""
    for held in _all_held_vowels(rng, every):
        is_open = (held.targets[:, NAME] == VOWELS.index("a")).any()
        intoner = Intoner(held)
        for _ in range(3 if is_open else 1):
            size, pitch = rng.uniform(1, 1.25), rng.uniform(380, 780 if is_open else 600)
            yield sped(intoner.say(held_tune(pitch / size, rng)), size).unhurried()


def _with_vowel_of(host: Utterance, donor: Utterance) -> Utterance:
    """Both have one vowel. The donor's takes the place of the host's, and its level."""
    (first, last), frames = host.vowel_frames[[0, -1]], donor.vowel_frames
    vowel = donor[frames[0] : frames[-1] + 1]
    vowel.samples = vowel.samples * host[first : last + 1].samples.std() / vowel.samples.std()
    return joined(host[:first], faded(vowel, 0.004, 0.004), host[last + 1 :])


def _lone_words(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    """Also with the vowel alone and in another word, so that it can't be predicted from its word."""
    by_speaker = sorted(sentences("lone-words")[::every], key=lambda each: each.speaker or each.file)
    for _, group in groupby(by_speaker, key=lambda each: each.speaker or each.file):
        words = [without_long_pauses(each.utterance()) for each in group]
        hosts = [word for word in words if (word.targets[:, ONSET] == 1).sum() <= 3]
        for word in words:
            voices = [word, dying_away(word, rng) if rng.random() < 0.3 else word]
            if any(word is host for host in hosts):
                others = [host for host in hosts if host is not word]
                voices += [_with_vowel_of(others[n], word) for n in rng.permutation(len(others))[:2]]
                voices.append(faded(word[word.vowel_frames[0] : word.vowel_frames[-1] + 1], 0.015, 0.04))
            for voice in voices:
                yield sped(
                    voice, rng.uniform(*_AS_A_CHILD) if rng.random() < 0.15 else rng.lognormal(0, 0.07)
                )


def _cut_vowels(language: str | None, rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    """Nasal vowels and as many oral ones, without the consonants that would tell which is which."""
    corpora = ("read-english", "untranscribed", "learners", "read-languages", "prompts", "lone-words")
    for sentence in (each for corpus in corpora for each in sentences(corpus)[::every]):
        if language not in (None, sentence.language):
            continue
        whole = sentence.utterance()
        for phone in (phone for phone in sentence.phones if phone.vowel):
            vowel = whole[frames_of(phone)]
            known = np.flatnonzero(np.isfinite(vowel.targets[:, NASAL]))
            if len(known) < 6 or (not vowel.targets[-1, NASAL] and rng.random() > 0.22):
                continue
            vowel = vowel[known[0] :]
            vowel.targets[:2, ONSET], vowel.targets[2:, ONSET] = 1, 0
            vowel.targets[:, [SPEECH, REDUCED]] = np.nan
            if len(known) > 9 and rng.random() < 0.5:
                yield sped(drawn_out(vowel, gliding=True, rng=rng), rng.lognormal(0.04, 0.1))
            yield sped(faded(vowel, 0.005, 0.005), rng.lognormal(0.02, 0.1))


def _cut_french(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    """French vowels are nasal in another way than those beside a consonant, and few voices here say them."""
    return (vowel for _ in range(6) for vowel in _cut_vowels("fr", rng, every))


def _drawn_out(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    """The vowels of words as if held, some straight after another of the same speaker's."""
    earlier = defaultdict(list)
    words = [(row["speaker"], row["vowel"], hillenbrand_word(row)) for row in training_rows("hillenbrand")]
    for sentence in sentences("read-english") + sentences("read-languages") + sentences("untranscribed")[::3]:
        cut = cut_words(sentence, shortest=0.16 if sentence.language == "en" else 0.12)
        words += [(sentence.speaker, vowel.name, word) for vowel, _, word in cut]
    for speaker, name, word in words[::every]:
        held = drawn_out(word, len(plain(name)) > 1, rng)[:120]
        yield sped(muted(held, rng) if rng.random() < 0.2 else held, rng.lognormal(0.04, 0.1))
        if len(name) == 1 and len(held.targets) > 30:
            others = [vowel for other, vowel in earlier[speaker] if other != name]
            if others and rng.random() < 0.4:
                second = held[5:60]
                second.targets[:2, ONSET] = 1
                yield joined(others[-1][:-12][:60], second)
            earlier[speaker].append((name, held))


def _word_lists(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    for sentence in sentences("word-lists")[::every]:
        word = without_long_pauses(sentence.utterance())
        yield from (sped(word, speed) for speed in rng.lognormal(0.02, 0.11, 4))


def _called_out(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    """Brief vowels and words as a classroom hears them, which is how most barks are recorded too."""
    for held in _held_vowels(rng, every):
        for voice in (held, _on_another_note(held, rng)):
            yield called_out(shortened(voice, rng), rng)
    for source, step in ((_drawn_out, 4), (_hillenbrand, 4), (_word_lists, 3)):
        yield from (called_out(said, rng) for said in source(rng, step * every))


def _calls(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    return (call(rng) for _ in range(16_000 // every))


def _farmyard(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    clips = game_sounds(for_the_gate=False)
    return (no_speech(excerpt(clips, rng)) for _ in range(7000 // every))


def _synthetic(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    return (babble(rng) if index % 2 else lone_vowel(rng) for index in range(17_000 // every))


def _no_speech(rng: np.random.Generator, every: int) -> Iterator[Utterance]:
    pieces = np.split(music(TRAINING_FONT, 2400, seed=0)[: 2390 * RATE], 478)
    for _ in range(4000 // every):
        yield from (noise(rng), lookalike(rng), lookalike(rng), no_speech(excerpt(pieces, rng)))


SOURCES: dict[str, Source] = {
    "read-english": partial(_sentences, "read-english", 6),
    "learners": partial(_sentences, "learners", 4),
    "read-languages": partial(_sentences, "read-languages", 4),
    "hillenbrand": _hillenbrand,
    "held": _held,
    "synthetic": _synthetic,
    "no-speech": _no_speech,
    "untranscribed": partial(_sentences, "untranscribed", 4),
    "cut-words": partial(_cut_words, {"read-english": 1, "learners": 2, "read-languages": 1}),
    "cut-syllables": partial(_cut_words, {"untranscribed": 1}),
    "spoken-words": _spoken_words,
    "drawn-out": _drawn_out,
    "word-lists": _word_lists,
    "called-out": _called_out,
    "calls": _calls,
    "lone-vowels": _lone_vowels,
    "lone-words": _lone_words,
    "high-notes": _high_notes,
    "prompts": partial(_sentences, "prompts", 3),
    "cut-prompts": partial(_cut_words, {"prompts": 1}),
    "cut-vowels": partial(_cut_vowels, None),
    "cut-french": _cut_french,
    "murmured": _murmured,
    "farmyard": _farmyard,
}
