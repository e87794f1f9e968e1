"""Picking the vowels out of a transcription's labels, in IPA, ARPAbet or SAMPA."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from vowelscope.learning.vowel_set import normalize_ipa

ARPABET = {
    "iy": "i", "ih": "ɪ", "ey": "eɪ", "eh": "ɛ", "ae": "æ", "aa": "ɑ", "ao": "ɔ", "ow": "oʊ", "uh": "ʊ",
    "uw": "u", "ah": "ʌ", "er": "ɝ", "ay": "aɪ", "aw": "aʊ", "oy": "ɔɪ",
    "ax": "ə", "ax-h": "ə", "ix": "ɨ", "axr": "ɚ", "ux": "u",
}  # fmt: skip
"""The vowels, with TIMIT's last."""
SAMPA = {
    "3`": "ɝ", "3:": "ɝ", "@`": "ɚ", "A": "ɑ", "E": "ɛ", "I": "ɪ", "O": "ɔ", "U": "ʊ", "V": "ʌ", "Y": "ʏ",
    "Q": "ɒ", "M": "ɯ", "{": "æ", "}": "ʉ", "@": "ə", "&": "ɶ", "1": "ɨ", "2": "ø", "3": "ɜ", "6": "ɐ",
    "7": "ɤ", "8": "ɵ", "9": "œ", ":": "ː", "~": "\u0303",
}  # fmt: skip
"""Where it differs from IPA. `3:` is the vowel of "bird", in any accent."""

_VOWEL_LETTERS = "aeiouyæɐɑɒɔəɘɚɛɜɝɞɤɨɪɯɵøœɶʉʊʌʏ"
_ONLY_IN_ARPABET = {"iy", "ih", "eh", "uh", "uw", "ah"}
_ARPABET_CONSONANTS = {"y", "w"}
"""Those that look like vowels."""
_SAMPA_SYMBOL = re.compile("|".join(map(re.escape, SAMPA)))
_SAMPA_VOWEL = re.compile(r"""["'%]?([aeiouyAEIOUVYQM{}@&1236789][`\\:~]*(_[\w^]+)?){1,3}[jw]?""")
_ONLY_IN_SAMPA = re.compile(r"[{}@&`~]|[239]:")
_CONSONANT = re.compile(r"[bcdfghj-np-tv-xz]+|y|[dnh]x|e[lmn]|eng|[ptkbdg]cl|hv", re.IGNORECASE)
"""In ARPAbet or TIMIT."""
_POSITION = re.compile(r"(?<=\w)_[BIES]$")
"""Kaldi's mark of a phone's place in its word."""
_LAUGHTER = "@@"
_PAUSE = re.compile(
    r"sil|silence|sp|spn|pau|pause|epi|h#|ns|noise|laugh|dummy|[_#+*]|<.+>|\{[a-z]{2,}\}", re.IGNORECASE
)
_STRESS_MARKS = {"ˈ": 1, "'": 1, '"': 1, "ˌ": 2, "%": 2}


@dataclass(frozen=True)
class Phone:
    """A vowel's label, read. `stress` is 1 for primary, 2 for secondary, 0 for none, if the label says."""

    ipa: str
    stress: int | None = None


def is_pause(label: str) -> bool:
    return bool(_PAUSE.fullmatch(_POSITION.sub("", label)))


def vowels_among(labels: Iterable[str], *, only_vowels: bool = False) -> dict[str, Phone]:
    """The labels that are vowels, which with `only_vowels` is all but the pauses.

    One label seldom tells its alphabet, so give all that were written together.
    """
    distinct = list(dict.fromkeys(labels))
    spoken = [label for label in distinct if not is_pause(label) and label != _LAUGHTER]
    if _is_arpabet(spoken):
        vowels = {label: _from_arpabet(label) for label in spoken if _bare(label) in ARPABET}
        vowels |= {label: _from_ipa(label) for label in _strays(spoken)}
    elif "<p:>" in distinct or is_sampa(spoken) or _mixes_cases(spoken):
        vowels = {label: from_sampa(label) for label in spoken if _SAMPA_VOWEL.fullmatch(label)}
    else:
        vowels = {label: _from_ipa(label) for label in spoken if _is_ipa_vowel(label)}
    if only_vowels and len(vowels) < len(spoken):
        # They are the user's own codes, which only look like an alphabet here and there.
        return {label: _from_ipa(label) for label in spoken}
    return vowels


def unknown_among(labels: Iterable[str]) -> list[str]:
    """The labels that are left out, though they aren't known to be consonants or pauses."""
    distinct = list(dict.fromkeys(labels))
    vowels, sampa = vowels_among(distinct), is_sampa(distinct)

    def is_consonant(label: str) -> bool:
        plain = _POSITION.sub("", label)
        if _CONSONANT.fullmatch(plain) or plain == "?" or (sampa and plain in ("4", "5")):
            return True
        letters = _letters(plain)
        is_glide = len(letters) == 1 and "\u032f" in plain
        return is_glide or bool(
            letters and not {*letters} & {*_VOWEL_LETTERS} and not re.search(r"\d", plain)
        )

    unknown = [
        each for each in distinct if each not in vowels and not is_pause(each) and not is_consonant(each)
    ]
    # In CELEX's alphabet # is a vowel.
    return unknown + [each for each in distinct if each == "#" and unknown and unknown != [_LAUGHTER]]


def look_like_phones(labels: Iterable[str]) -> bool:
    """Whether they are a transcription, and not words or codes."""
    spoken = {label for label in labels if not is_pause(label)}
    vowels = vowels_among(spoken)
    longest = 4 if _is_arpabet(spoken) else 2
    single = [each for each in spoken if each in vowels or len(_letters(each)) <= longest]
    return bool(vowels) and len(single) >= 0.9 * len(spoken)


def is_sampa(labels: Collection[str]) -> bool:
    """Whether they hold a vowel that no other alphabet has."""
    telling = (_SAMPA_VOWEL.fullmatch(label) and _ONLY_IN_SAMPA.search(label) for label in labels)
    # Among letters, 2 and 9 are ø and œ; after a 1 they are someone's numbering.
    rounded = "1" not in labels and not {"2", "9"}.isdisjoint(labels) and any(map(str.isalpha, labels))
    return all(label.isascii() for label in labels) and (rounded or any(telling))


def from_sampa(label: str) -> Phone:
    symbols = re.sub(r"_[\w^]+|\\", "", label)
    return _from_ipa(_SAMPA_SYMBOL.sub(lambda match: SAMPA[match[0]], symbols))


def _mixes_cases(labels: Collection[str]) -> bool:
    """SAMPA tells `i` from `I`."""
    capitals = [label for label in labels if _SAMPA_VOWEL.fullmatch(label) and label.lower() != label]
    return bool(capitals) and all(map(str.isascii, labels)) and any(map(str.islower, labels))


def _bare(label: str) -> str:
    return _POSITION.sub("", label).lower().rstrip("012")


def _is_arpabet(labels: Collection[str]) -> bool:
    vowels = [label for label in labels if _bare(label) in ARPABET]
    telling = any(_bare(label) in _ONLY_IN_ARPABET or label.isupper() for label in vowels)
    stressed = any(re.match("[A-Z]{2}[012]", label) for label in vowels)
    strays = len(_strays(labels))
    # Someone may have corrected a few labels in IPA.
    return telling and (not strays or stressed or len(vowels) > 3 * strays)


def _strays(labels: Iterable[str]) -> list[str]:
    """The vowels that aren't ARPAbet's."""
    known = ARPABET.keys() | _ARPABET_CONSONANTS
    return [label for label in labels if _bare(label) not in known and _is_ipa_vowel(_bare(label))]


def _from_arpabet(label: str) -> Phone:
    label = _POSITION.sub("", label)
    stress = int(label[-1]) if label[-1] in "012" else None
    return Phone("ə" if label.lower() == "ah0" else ARPABET[_bare(label)], stress)


def _from_ipa(label: str) -> Phone:
    label = _POSITION.sub("", label)
    stress = _STRESS_MARKS.get(label[0]) if len(label) > 1 else None
    return Phone(normalize_ipa(label[1:] if stress else label), stress)


def _letters(label: str) -> list[str]:
    letters = unicodedata.normalize("NFD", normalize_ipa(label).lower())
    return [each for each in letters if unicodedata.category(each) in ("Ll", "Lo")]


def _is_ipa_vowel(label: str) -> bool:
    """Vowel letters alone, with any marks of length, stress or tone, and perhaps a closing glide."""
    letters = _letters(_POSITION.sub("", label))
    is_glide = len(letters) == 1 and "\u032f" in label
    return (
        bool(letters)
        and not is_glide
        and letters[0] in _VOWEL_LETTERS
        and all(each in _VOWEL_LETTERS + "jw" for each in letters)
    )
