"""The names that the network learns: vowels within each language's own inventory, and consonants."""

import unicodedata
from collections import Counter, defaultdict
from functools import cache

from research.corpora import TABLES, manifest, phones, read_rows
from vowelscope.learning.vowel_set import BUILT_IN, SPELLINGS, built_in_set

ENGLISH = ("i", "ɪ", "eɪ", "ɛ", "æ", "ɑ", "ɔ", "oʊ", "ʊ", "u", "ʌ", "ɝ", "aɪ", "aʊ", "ɔɪ")
NASAL_VOWELS = ("ɛ̃", "ɑ̃", "ɔ̃")
VOWELS = (*ENGLISH, *"eaoyʏøœɨʉɵɯɤɐɒəɜ", *NASAL_VOWELS)
CONSONANTS = (*"pbtdkɡfvθðszʃʒ", "tʃ", "dʒ", *"hmnŋlɹrwj")
TILDE = "\u0303"
NASAL_CONSONANTS = {"m", "n", "ŋ"}
VOICELESS = {"p", "t", "k", "f", "θ", "s", "ʃ", "tʃ", "h"}
_SAME = SPELLINGS | {"ɾ": "r", "ɫ": "l", "ɭ": "l", "ʎ": "l", "ɲ": "n", "ɳ": "n", "ʋ": "v", "x": "h", "ɕ": "ʃ"}
_FEWEST_SAYINGS = 6

# Where eSpeak NG's symbol isn't the language's usual one: as it is written, and without its marks.
_MISSPELT = {"te": {"a": "ə"}, "de": {"y": "ʏ"}, "fr": {"œ̃": "ɛ̃"}}
_MISNAMED = {
    "cs": {"e": "ɛ"},
    "de": {"ɑ": "a", "ɜ": "ɐ"},
    "es": {"ɛ": "e"},
    "et": {"a": "ɑ", "ɛ": "e", "ɪ": "i", "ʊ": "u", "ɵ": "ɤ"},
    "fi": {"ɪ": "i", "a": "ɑ"},
    "hi": {"ʌ": "ə"},
    "hu": {"ɑ": "ɒ"},
    "it": {"ɪ": "i", "ʊ": "u"},
    "ru": {"y": "ɨ", "ɑ": "a", "ʌ": "ɐ"},
    "tr": {"ɪ": "i", "ʊ": "u", "ɔ": "o"},
}


def plain(phone: str) -> str:
    """Without marks of length, nasality and the like."""
    letters = unicodedata.normalize("NFD", phone)
    bare = "".join(each for each in letters if unicodedata.category(each) in ("Ll", "Lo"))
    return _SAME.get(bare, bare)


def quality(label: str, language: str) -> str:
    """The network's name for a set's vowel. Only French tells nasals apart, and British ɔː is close."""
    if language == "fr" and label in NASAL_VOWELS:
        return label
    return "o" if (language, label) == ("en-GB", "ɔː") else plain(label)


def in_language(phone: str, language: str) -> str:
    """The network's name for a corpus's phone."""
    name = quality(_MISSPELT.get(language, {}).get(phone, phone), language)
    return _MISNAMED.get(language, {}).get(name, name)


@cache
def recorded_inventories() -> dict[str, set[str]]:
    counts = defaultdict(Counter)
    for row in manifest("read-languages"):
        said = (phone for phone in phones("read-languages")[row["file"]] if phone.vowel)
        counts[row["language"]].update(in_language(phone.name, row["language"]) for phone in said)
    found = defaultdict(set, en=set(ENGLISH), five=set("aeiou"), ja=set("aeiou"))
    # Its few words lack some vowels. As a language of its own, it teaches no bias against those.
    found["lone words"] = set(ENGLISH)
    for language, count in sorted(counts.items()):
        found[language] = {vowel for vowel in VOWELS if count[vowel] >= _FEWEST_SAYINGS}
    for language in BUILT_IN:
        found[language] |= {quality(label, language) for label in built_in_set(language).labels}
    return dict(found)


@cache
def inventories() -> dict[str, set[str]]:
    """The recorded languages' vowels, then those of the languages that are known by their formants alone."""
    published = defaultdict(set)
    for row in read_rows(TABLES / "language_means.csv"):
        published[f"published {row['language']}"] |= {plain(row["vowel"])} & set(VOWELS)
    return recorded_inventories() | published
