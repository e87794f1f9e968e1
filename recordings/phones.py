"""Picking the vowels out of a transcription's phones."""

import unicodedata
from collections.abc import Collection

_VOWEL_LETTERS = "aeiouyæɐɑɒɔəɘɚɛɜɝɞɤɨɪɯɵøœɶʉʊʌʏ"
_ARPABET = {
    "iy": "i", "ih": "ɪ", "ey": "eɪ", "eh": "ɛ", "ae": "æ", "aa": "ɑ", "ao": "ɔ", "ow": "oʊ", "uh": "ʊ",
    "uw": "u", "ah": "ʌ", "er": "ɝ", "ay": "aɪ", "aw": "aʊ", "oy": "ɔɪ", "ax": "ə",
}  # fmt: skip
_ONLY_IN_ARPABET = {"iy", "ih", "eh", "uh", "uw", "ah"}


def arpabet_vowels(phones: Collection[str]) -> dict[str, str]:
    """The IPA of each vowel, if the phones are in ARPAbet, as English aligners write them; else nothing."""
    bare = {phone: phone.lower().rstrip("012") for phone in phones}
    if not _ONLY_IN_ARPABET.intersection(bare.values()):
        return {}
    return {phone: _ARPABET[name] for phone, name in bare.items() if name in _ARPABET}


def is_vowel(phone: str) -> bool:
    """Vowel letters alone, with any marks of length, stress or tone, and perhaps a closing glide."""
    letters = [
        each
        for each in unicodedata.normalize("NFD", phone.lower())
        if unicodedata.category(each) in ("Ll", "Lo")
    ]
    return (
        bool(letters)
        and letters[0] in _VOWEL_LETTERS
        and all(each in _VOWEL_LETTERS + "jw" for each in letters)
    )
