"""The vowels of a language: their names, what to show for them, and reference formants."""

import tomllib
import unicodedata
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.text import printable
from vowelscope.learning.text_file import read_text

BUILT_IN = ("en", "en-GB", "de", "es", "fr", "it", "pl", "te")
MAX_VOWELS = 64
"""More than any language has, with lengths and diphthongs."""
VOICE_SIZES = {"man": 1.0, "woman": 1.17, "child": 1.3}
"""How much higher each voice's formants lie than a man's."""
SPELLINGS = {
    other: usual
    for usual, *others in map(
        str.split, ["aɪ ai aj", "aʊ au aw", "eɪ ei ej", "oʊ ou ow əʊ", "ɔɪ oi oɪ ɔj ɔʏ ɔø", "ɝ ɚ"]
    )
    for other in others
}
"""Other ways in which dictionaries and aligners write the diphthongs, and the vowel of "bird"."""

Formants = tuple[float, float, float]

_SIZE_BY_AGE = {2: 1.55, 5: 1.42, 8: 1.33, 10: 1.27, 12: 1.2, 16: 1.08}
"""From Lee, Potamianos & Narayanan 1999; from 16, between men and women."""
_LONG_FROM_RANGE = (0.05, 1.0)
"""Seconds. A value outside it was typed in another unit."""
_FORMANT_RANGES = ((150, 1200), (450, 3200), (1300, 4200))
"""Hz, for a man's F1–F3. They hold every language's vowels, and catch a misplaced separator."""
_LOOKALIKES = str.maketrans({":": "ː", "ε": "ɛ", "ǝ": "ə", "ә": "ə", "α": "ɑ", "\u200b": "", "\ufeff": ""})


@dataclass(frozen=True)
class Vowel:
    """One vowel. Formants are an average man's, in Hz; `glide` is where a diphthong ends."""

    ipa: str
    letter: str
    word: str
    formants: Formants
    glide: Formants | None = None
    rounded: bool = False


@dataclass(frozen=True)
class VowelSet:
    """The vowels that a model tells apart, in the order in which they are shown."""

    name: str
    title: str
    vowels: tuple[Vowel, ...]
    reduced: str | None = None
    """The name of an unstressed vowel that has lost its quality, in a language that has such."""
    long_from: float | None = None
    """For a set in which only length separates a from aː: the seconds from which a lone word's is long."""

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(vowel.ipa for vowel in self.vowels)

    @property
    def length_pairs(self) -> list[tuple[str, str]]:
        """The short and long vowels that only their length tells apart."""
        labels = self.labels if self.long_from else ()
        return [(label, f"{label}ː") for label in labels if f"{label}ː" in labels]

    @property
    def built_in(self) -> bool:
        """A user's `en.toml` is named "en" too, so the name alone doesn't tell."""
        return self.name in BUILT_IN and self == built_in_set(self.name)

    def find(self, text: str) -> Vowel:
        """The vowel that someone means by its IPA, its example word or, as in Polish, its one letter."""
        typed = normalize_ipa(text)
        if typed in self.labels:
            return self.vowels[self.labels.index(typed)]
        # In a spelling like English a letter would mislead: "a" is shown for æ, but typed for ɑ.
        one_letter_each = all(len(vowel.letter) == 1 for vowel in self.vowels)
        meant = [
            vowel
            for vowel in self.vowels
            if typed
            and _loosely(typed)
            in map(_loosely, (vowel.ipa, vowel.word, vowel.letter if one_letter_each else ""))
        ]
        if len(meant) == 1:
            return meant[0]
        choices = ", ".join(f"{each.ipa} ({each.word})" if each.word else each.ipa for each in self.vowels)
        raise VowelscopeError(f"The set {self.name!r} has no vowel {text!r}. Its vowels are {choices}.")

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "VowelSet":
        """The inverse of `to_dict`, also after a trip through JSON."""
        try:
            reduced = stored["reduced"] and checked_label(stored["reduced"])
            vowels = tuple(
                Vowel(
                    checked_label(each["ipa"]),
                    _shown_text(each["letter"], "letter"),
                    _shown_text(each["word"], "word"),
                    _triple(each["formants"]),
                    _triple(each["glide"]) if each["glide"] else None,
                    bool(each["rounded"]),
                )
                for each in stored["vowels"]
            )
            long_from = _checked_seconds(stored.get("long_from"))
            return cls(printable(stored["name"]), printable(stored["title"]), vowels, reduced, long_from)
        except (KeyError, TypeError, ValueError) as error:
            raise VowelscopeError("The stored vowel set is damaged. Restore it from a copy.") from error


def normalize_ipa(text: str) -> str:
    """One spelling for labels that look the same: `/a:/` is `aː`, and accents are composed."""
    bare = text.translate(_LOOKALIKES).strip().strip("/[] ")
    return unicodedata.normalize("NFC", bare).replace("ɜ˞", "ɝ").replace("ə˞", "ɚ")


def checked_label(text: object) -> str:
    """A vowel's normalised label; a ValueError says why the text can't be one."""
    label = normalize_ipa(_shown_text(text, "vowel"))
    if not label:
        raise ValueError("the vowel is missing")
    if "?" in label or "\ufffd" in label:
        raise ValueError(f"the vowel {label!r} lost a letter in saving; type it again and save as UTF-8")
    if len(label) > 20:
        raise ValueError(f"the vowel {label!r} is longer than 20 letters")
    return label


def is_rounded(ipa: str) -> bool:
    return unicodedata.normalize("NFD", ipa)[0] in "yʏøœɶʉɵɞuʊoɔɒ"


def size_at(age: float) -> float:
    """How much higher a child's formants usually lie than a man's."""
    return float(np.interp(age, list(_SIZE_BY_AGE), list(_SIZE_BY_AGE.values())))


def estimate_f3(ipa: str, f2: float) -> float:
    """A man's F3 stays near 2,500 Hz until F2 pushes it up; rounding lowers it, and r-colour far more."""
    if any(letter in ipa for letter in "ɝɚ˞"):
        return f2 + 350
    return max(2400, f2 + 400) if is_rounded(ipa) else max(2500, f2 + 650)


def built_in_name(typed: str) -> str | None:
    """The built-in set that is meant: `EN_gb` is `en-GB`."""
    return {name.lower(): name for name in BUILT_IN}.get(typed.lower().replace("_", "-"))


@cache
def built_in_set(name: str) -> VowelSet:
    if name not in BUILT_IN:
        raise VowelscopeError(f"No built-in vowel set is called {name!r}. There are {', '.join(BUILT_IN)}.")
    return _parse_set(name, (files("vowelscope.learning") / "sets" / f"{name}.toml").read_text("utf-8"))


def read_vowel_set(path: Path | str) -> VowelSet:
    """The set in a user's TOML file, named after the file."""
    path = Path(path)
    # Text pasted from a web page brings no-break spaces, which TOML doesn't know.
    text = read_text(path, megabytes=1).replace("\xa0", " ")
    try:
        return _parse_set(printable(path.stem), text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        hint = ' Use straight quotes ("), not curly ones.' if "“" in text or "”" in text else ""
        raise VowelscopeError(f"{path} isn't a vowel set in TOML: {error}.{hint}") from error
    except ValueError as error:
        raise VowelscopeError(f"{path}: {error}.") from error


def _parse_set(name: str, text: str) -> VowelSet:
    table = _known_keys(tomllib.loads(text), ("title", "voice", "reduced", "long_from", "vowel"))
    voice = str(table.get("voice", "man")).strip().lower()
    if voice not in VOICE_SIZES:
        raise ValueError(f"voice must be one of {', '.join(VOICE_SIZES)}, not {voice!r}")
    entries = table.get("vowel")
    if not isinstance(entries, list) or not 2 <= len(entries) <= MAX_VOWELS:
        raise ValueError(f"a set needs 2 to {MAX_VOWELS} vowels, each under a line [[vowel]]")
    long_from = _checked_seconds(table.get("long_from"))
    vowels: list[Vowel] = []
    for number, entry in enumerate(entries, 1):
        try:
            vowel = _parse_vowel(entry, voice)
            for earlier in vowels:
                if earlier.ipa == vowel.ipa:
                    raise ValueError(f"{vowel.ipa} is there twice")
                by_length = long_from and earlier.ipa.rstrip("ː") == vowel.ipa.rstrip("ː")
                if (earlier.formants, earlier.glide) == (vowel.formants, vowel.glide) and not by_length:
                    raise ValueError(f"{vowel.ipa} has the formants of {earlier.ipa}, so they sound the same")
        except ValueError as error:
            raise ValueError(f"vowel {number}: {error}") from error
        vowels.append(vowel)
    reduced = checked_label(table["reduced"]) if "reduced" in table else None
    title = _shown_text(table.get("title", name), "title")
    vowel_set = VowelSet(name, title, tuple(vowels), reduced, long_from)
    if long_from and not vowel_set.length_pairs:
        raise ValueError("long_from needs a vowel that is there both short and long, such as a and aː")
    return vowel_set


def _checked_seconds(long_from: Any) -> float | None:
    low, high = _LONG_FROM_RANGE
    if long_from is not None and not (type(long_from) in (int, float) and low <= long_from <= high):
        raise ValueError(f"long_from is in seconds, from {low} to {high}, as in long_from = 0.17")
    return long_from


def _parse_vowel(entry: object, voice: str) -> Vowel:
    table = _known_keys(entry, ("ipa", "letter", "word", "formants", "glide", "rounded"))
    ipa = checked_label(table.get("ipa", ""))
    rounded = table.get("rounded", is_rounded(ipa))
    if not isinstance(rounded, bool):
        raise ValueError("rounded must be true or false, without quotes")
    return Vowel(
        ipa,
        _shown_text(table.get("letter", ""), "letter") or ipa,
        _shown_text(table.get("word", ""), "word"),
        _mans_formants(table.get("formants"), ipa, voice),
        _mans_formants(table["glide"], ipa, voice) if "glide" in table else None,
        rounded,
    )


def _mans_formants(typed: object, ipa: str, voice: str) -> Formants:
    if not (isinstance(typed, list) and len(typed) in (2, 3) and all(type(x) in (int, float) for x in typed)):
        raise ValueError(f"{ipa} needs two or three numbers in Hz, as in formants = [340, 2300]")
    size = VOICE_SIZES[voice]
    for number, (hertz, (low, high)) in enumerate(zip(typed, _FORMANT_RANGES, strict=False), 1):
        if not low * size <= hertz <= high * size:
            raise ValueError(
                f"F{number} of {ipa} is {hertz} Hz, outside a {voice}'s {low * size:.0f} to {high * size:.0f}"
                " (write 2300, not 2,300 or 2.3; and say whose formants they are with voice = ...)"
            )
    if typed != sorted(set(typed)):
        raise ValueError(f"the formants of {ipa} must rise: F1, then F2, then F3")
    f1, f2, *f3 = (round(hertz / size, 1) for hertz in typed)
    return f1, f2, f3[0] if f3 else float(estimate_f3(ipa, f2))


def _known_keys(table: object, known: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise ValueError("each vowel goes under a line [[vowel]]")
    lowered = {"vowel" if key.lower() == "vowels" else key.lower(): value for key, value in table.items()}
    if len(lowered) < len(table):
        raise ValueError("a key is written in two ways; write them all in small letters")
    for key in lowered:
        if key not in known:
            raise ValueError(f"{key!r} is not one of the keys here: {', '.join(known)}")
    return lowered


def _shown_text(text: object, what: str) -> str:
    if not isinstance(text, str) or len(text) > 200 or printable(text.strip()) != text.strip():
        raise ValueError(f"the {what} must be one short line of text")
    return unicodedata.normalize("NFC", text.strip())


def _triple(numbers: list[float]) -> Formants:
    f1, f2, f3 = map(float, numbers)
    if not all(0 < hertz < 10_000 for hertz in (f1, f2, f3)):
        raise ValueError("impossible formants")
    return f1, f2, f3


def _loosely(text: str) -> str:
    return text.casefold().replace("ː", "")
