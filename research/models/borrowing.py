"""One language has too few recordings and no held vowels, so each set borrows from those with like vowels."""

from collections import defaultdict

from research.models.names import ENGLISH, quality
from vowelscope.learning.vowel_set import built_in_set

Loans = dict[str, dict[str, str]]
"""For each lending language, its vowels and the borrower's that they stand for, by the network's names."""


def _lent(languages: str, same: str = "", **renamed: str) -> Loans:
    return {language: {vowel: vowel for vowel in same.split()} | renamed for language in languages.split()}


BORROWED: dict[str, Loans] = {
    "en": _lent("five", "i u") | {"lone words": {vowel: vowel for vowel in ENGLISH}},
    "en-GB": _lent("en", "i ɪ eɪ ɛ æ ʌ ɑ oʊ ʊ u aɪ aʊ ɔɪ")
    | _lent("five", "i o u")
    | _lent("hu", "ɒ o", ø="ɜ")
    | _lent("de fr it nl", ɔ="ɒ", œ="ɜ"),
    "de": _lent("five fi hu nl sv et tr", "i e a o u y ø")
    | _lent("fr", "i e ɛ a ɔ o u y ø œ")
    | _lent("cs", "ɛ a")
    | _lent("en", "ɪ ɛ ʊ aɪ aʊ ɔɪ"),
    "es": _lent("five ja el eu it ro", "i e a o u"),
    "fr": _lent("five fi hu nl sv et tr", "i e a o u y ø") | _lent("de it ca", "i e ɛ a ɔ o u y ø œ"),
    "it": _lent("five ca pt", "i e ɛ a ɔ o u") | _lent("es el pl", "i ɛ a ɔ u"),
    # A held /e/ is much closer than Polish /ɛ/.
    "pl": _lent("cs el ro", "i ɨ ɛ a ɔ u", e="ɛ", o="ɔ") | _lent("ru", "ɨ") | _lent("five", "i a u", o="ɔ"),
    "te": _lent("hi id", "i e a o u ə") | _lent("five", "i a u"),
}
REFERENCE_WEIGHTS = {"es": 3}
"""Where a set's published formants count for more. A borrowed /o/ may be as close as a Spanish /u/."""


def labels_for(name: str) -> dict[tuple[str, str], list[str]]:
    """The set's labels that each language's vowel teaches: none, one, or a short and a long one."""
    labels, taught = built_in_set(name).labels, defaultdict(list)
    own = {quality(label, name): quality(label, name) for label in labels}
    for language, vowels in (BORROWED[name] | {name: own}).items():
        for theirs, ours in vowels.items():
            taught[language, theirs] = [label for label in labels if quality(label, name) == ours]
    return taught
