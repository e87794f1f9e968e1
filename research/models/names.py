"""The names that the network learns: vowels within each language's own inventory, and consonants."""

import unicodedata
from collections import Counter, defaultdict
from functools import cache

from research.corpora import TABLES, manifest, phones, read_rows

ENGLISH = ("i", "ɪ", "eɪ", "ɛ", "æ", "ɑ", "ɔ", "oʊ", "ʊ", "u", "ʌ", "ɝ", "aɪ", "aʊ", "ɔɪ")
VOWELS = (*ENGLISH, "e", "a", "o", "y", "ʏ", "ø", "œ", "ɨ", "ʉ", "ɵ", "ɯ", "ɤ", "ɐ", "ɒ", "ə")
CONSONANTS = (*"pbtdkɡfvθðszʃʒ", "tʃ", "dʒ", *"hmnŋlɹrwj")
VOICELESS = {"p", "t", "k", "f", "θ", "s", "ʃ", "tʃ", "h"}
_SAME = {"ɚ": "ɝ", "ai": "aɪ", "au": "aʊ", "oi": "ɔɪ", "oɪ": "ɔɪ", "ei": "eɪ", "ɜ": "ɐ"}
_SAME |= {"ɾ": "r", "ɫ": "l", "ɭ": "l", "ʎ": "l", "ɲ": "n", "ɳ": "n", "ʋ": "v", "x": "h", "ɕ": "ʃ"}
_FEWEST_SAYINGS = 6


def plain(phone: str) -> str:
    """Without marks of length, nasality and the like."""
    letters = unicodedata.normalize("NFD", phone)
    bare = "".join(each for each in letters if unicodedata.category(each) in ("Ll", "Lo"))
    return _SAME.get(bare, bare)


def in_language(phone: str, language: str) -> str:
    """The plain phone, mended where eSpeak NG's symbol isn't the language's usual one."""
    if language == "te" and phone == "a":
        return "ə"
    mended = {"es": {"ɛ": "e"}, "ru": {"y": "ɨ", "ɑ": "a", "ʌ": "ɐ"}, "hu": {"ɑ": "ɒ"}, "de": {"ɑ": "a"}}
    mended |= {"it": {"ɪ": "i", "ʊ": "u"}, "fi": {"ɪ": "i", "a": "ɑ"}, "hi": {"ʌ": "ə"}, "cs": {"e": "ɛ"}}
    mended |= {"et": {"a": "ɑ", "ɛ": "e", "ɪ": "i", "ʊ": "u", "ɵ": "ɤ"}, "tr": {"ɪ": "i", "ʊ": "u", "ɔ": "o"}}
    return mended.get(language, {}).get(plain(phone), plain(phone))


@cache
def recorded_inventories() -> dict[str, set[str]]:
    counts = defaultdict(Counter)
    for row in manifest("read-languages"):
        said = (phone for phone in phones("read-languages")[row["file"]] if phone.vowel)
        counts[row["language"]].update(in_language(phone.name, row["language"]) for phone in said)
    found = {
        language: {vowel for vowel in VOWELS if count[vowel] >= _FEWEST_SAYINGS}
        for language, count in sorted(counts.items())
    }
    return {"en": set(ENGLISH), "five": set("aeiou"), "ja": set("aeiou"), **found}


@cache
def inventories() -> dict[str, set[str]]:
    """The recorded languages' vowels, then those of the languages that are known by their formants alone."""
    published = defaultdict(set)
    for row in read_rows(TABLES / "language_means.csv"):
        published[f"published {row['language']}"] |= {plain(row["vowel"])} & set(VOWELS)
    return recorded_inventories() | published
