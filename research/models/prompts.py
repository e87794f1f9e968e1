"""Transcribed French, Italian and Spanish from Debian, with eSpeak NG's phones placed by the teacher."""

import gzip
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.special import logsumexp

from research.corpora import Phone, load, packaged
from research.models import teacher
from research.models.names import TILDE, plain
from research.models.work import kept
from vowelscope.features.spectrum import FRAME_SECONDS, RATE

VOICES = ("asterisk-fr", "asterisk-it", "asterisk-es", "tuxpaint-fr", "tuxpaint-es")
"""Asterisk's telephone prompts, and the names of Tux Paint's stamps. Each is one person's."""
_ACCENTS = {"asterisk-es": "es-419"}
_LONGEST_SECONDS, _SHORTEST_FRAMES = 7, 3
_KEPT_SHARE = 0.7
"""The recordings that fit their text worst are left out."""

# The English phones that the teacher may hear for each foreign one.
_VOWELS_HEARD = {
    "i": "i ɪ",
    "ɪ": "i ɪ",
    "e": "eɪ ɪ ɛ i ə",
    "ɛ": "ɛ æ eɪ ə",
    "a": "ɑ æ ʌ aɪ aʊ ə",
    "ɑ": "ɑ ɔ ʌ æ aʊ",
    "ɔ": "ɔ oʊ ʌ ɑ",
    "o": "oʊ ɔ ʊ ə",
    "u": "u ʊ oʊ",
    "ʊ": "u ʊ",
    "y": "u i ɪ",
    "ø": "ʊ ɝ u ə",
    "œ": "ʌ ɝ ʊ ɛ",
    "ə": "ə ʊ ɪ ɚ",
    "aɪ": "aɪ",
    "aʊ": "aʊ",
    "eɪ": "eɪ",
    "ɔɪ": "ɔɪ",
}
_CONSONANTS_HEARD = {
    "p": "p b",
    "t": "t d",
    "k": "k ɡ",
    "b": "b v",
    "β": "b v w",
    "ð": "ð d",
    "ɣ": "ɡ",
    "r": "ɹ d l t",
    "ʁ": "h ɹ ɡ k f",
    "h": "h k",
    "j": "j i",
    "ʝ": "j dʒ",
    "w": "w u",
    "n": "n ŋ",
    "ts": "t s",
    "dz": "d z",
}


def _texts(voice: str) -> Iterator[tuple[Path, str]]:
    program, language = voice.split("-")
    if program == "tuxpaint":
        for path in packaged("tuxpaint-stamps-default"):
            stem, _, spoken_in = path.stem.partition("_desc_")
            if spoken_in == language and (names := path.with_name(f"{stem}.txt")).exists():
                name = re.search(rf"^{language}\.utf8=(.+)", names.read_text("utf-8"), re.MULTILINE)
                yield from [(path, name[1])] if name else []
        return
    script = Path(f"/usr/share/doc/asterisk-core-sounds-{language}/core-sounds-{language}.txt.gz")
    texts = dict(
        re.findall(r"^([\w/-]+): *(.+)", gzip.decompress(script.read_bytes()).decode(), re.MULTILINE)
    )
    for path in packaged(f"asterisk-core-sounds-{language}-g722"):
        if text := texts.get("/".join(path.with_suffix("").parts[6:])):
            yield path, text


def _spelled(text: str, accent: str) -> list[str]:
    """The phones of a text, with an empty one wherever the speaker may pause."""
    ipa = subprocess.check_output(
        ["espeak-ng", "-q", "--ipa", "--sep=_", "-v", accent], input=text, text=True
    )
    return [phone for word in ipa.split() for phone in ["", *filter(None, word.split("_"))]] + [""]


def _best_alignment(scores: np.ndarray, optional: np.ndarray) -> np.ndarray:
    """Each frame's state, by Viterbi's search through the states in order. Optional ones may be skipped."""
    totals = np.where(np.arange(len(optional)) < 2, scores[0], -np.inf)
    skip_cost, advances = np.where(np.roll(optional, 1), 0, -np.inf), []
    for row in scores[1:]:
        earlier = np.concatenate([[-np.inf, -np.inf], totals])
        ways = np.stack([totals, earlier[1:-1], earlier[:-2] + skip_cost])
        advances.append(ways.argmax(axis=0))
        totals = row + ways.max(axis=0)
    path = [len(optional) - 2 + totals[-2:].argmax()]
    for advance in reversed(advances):
        path.append(path[-1] - advance[path[-1]])
    return np.array(path[::-1])


def _placed(samples: np.ndarray, spelled: list[str]) -> tuple[float, list[Phone]] | None:
    """How well the phones fit the sound, and where they lie. None if the teacher knows no such phone."""
    names, heard_as = teacher.phone_names(), _VOWELS_HEARD | _CONSONANTS_HEARD
    heard = [heard_as.get(plain(phone), plain(phone)).split(" ") for phone in spelled]
    # The teacher hears a nasal vowel as an oral one and a consonant.
    heard = [some + ["n", "ŋ"] * (TILDE in phone) for some, phone in zip(heard, spelled, strict=True)]
    if not set().union(*heard) <= set(names):
        return None
    english = teacher.log_probabilities(samples)
    scores = np.stack([logsumexp(english[:, [names.index(each) for each in some]], 1) for some in heard], 1)
    owners = np.repeat(np.arange(len(spelled)), [_SHORTEST_FRAMES if phone else 1 for phone in spelled])
    if len(owners) > len(scores):
        return None
    path = owners[_best_alignment(scores[:, owners], np.array(spelled)[owners] == "")]
    spoken = []
    for index, phone in enumerate(spelled):
        if phone:
            first, end = np.searchsorted(path, [index, index + 1]) * FRAME_SECONDS
            spoken.append(Phone(first, end, phone.strip("ˈˌ-"), plain(phone) in _VOWELS_HEARD, "ˈ" in phone))
    fit = scores[np.arange(len(path)), path][np.array(spelled)[path] != ""].mean()
    return float(fit), spoken


@kept
def prompts(voice: str) -> dict[str, list[Phone]]:
    """Each file's phones, which are model-labelled."""
    placed = {}
    for path, text in _texts(voice):
        samples, spelled = load(path), _spelled(text, _ACCENTS.get(voice, voice[-2:]))
        readable = len(samples) < _LONGEST_SECONDS * RATE and any(spelled) and not set(text) & set("[(<")
        if readable and (found := _placed(samples, spelled)):
            placed[str(path)] = found
    best = sorted(placed, key=lambda file: -placed[file][0])[: round(_KEPT_SHARE * len(placed))]
    return {file: placed[file][1] for file in sorted(best)}
