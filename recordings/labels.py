"""From the labels in a user's files to the vowels of a set."""

from collections.abc import Iterable

from vowelscope.learning.errors import Notify, VowelscopeError
from vowelscope.learning.vowel_set import VowelSet
from vowelscope.recordings.phones import from_sampa, is_pause, vowels_among

_OTHER_SPELLINGS = {
    "ej": "eɪ",
    "ow": "oʊ",
    "aj": "aɪ",
    "aw": "aʊ",
    "ɔj": "ɔɪ",
    "əʊ": "oʊ",
    "ɜ": "ɝ",
    "ɚ": "ɝ",
}
"""How aligners and dictionaries write vowels of the English set."""


def meant_by(label: str, vowel_set: VowelSet) -> str:
    """The set's own label. It raises if the set has no such vowel, or two could be meant."""
    labels = vowel_set.labels
    if label in labels:
        return label
    if (other := _OTHER_SPELLINGS.get(label.replace("ː", ""))) in labels:
        return str(other)
    ipa = vowel_set.find(label).ipa
    if (sampa := from_sampa(label).ipa) in labels and sampa != ipa:
        raise VowelscopeError(f"{label!r} may be {ipa} or, in SAMPA, {sampa}. Type it in IPA.")
    return ipa


def in_ipa(labels: Iterable[str], notify: Notify, only_vowels: bool) -> dict[str, str]:
    """The IPA of the labels that are vowels."""
    labels = list(dict.fromkeys(labels))
    ipa = {label: phone.ipa for label, phone in vowels_among(labels, only_vowels=only_vowels).items()}
    if others := [label for label in labels if label not in ipa and not is_pause(label)]:
        notify(f"Left out as not vowels: {_listed(others)}")
    if converted := [label for label in ipa if label.isascii() and not ipa[label].replace("ː", "").isascii()]:
        # SAMPA marks length even where no two vowels differ by it, and the built-in sets don't.
        if len({each.replace("ː", "") for each in ipa.values()}) == len(set(ipa.values())):
            ipa = {label: each.replace("ː", "") for label, each in ipa.items()}
        notify(f"Labels in IPA: {_listed([f'{label}={ipa[label]}' for label in converted])}")
    return ipa


def _listed(labels: list[str]) -> str:
    return " ".join(labels[:40]) + " …" * (len(labels) > 40)
