"""Judges an attempt against the language's targets, which never adapt to the child's own vowels."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

import numpy as np

from vowelscope.learning.model import Model
from vowelscope.learning.observation import Measurements
from vowelscope.realtime.records import VowelRecord
from vowelscope.trainer.remarks import Excusable, Remark
from vowelscope.trainer.traits import TraitAdvice, Traits, improbability
from vowelscope.trainer.vowel_map import Hertz, Sound, VowelMap, in_hertz
from vowelscope.trainer.zones import Polygon, Zones

VERSION = 5
"""Kept with each attempt. Raise it when a change moves verdicts, so that reports mark the day."""
DEFAULT_TOLERANCE = 1.0
"""A factor on the size of every zone."""
TOLERANCE_RANGE = (0.6, 1.6)
"""Below it even good speakers miss, and above it a zone takes in its neighbours."""
FOLLOWED_FRAMES = 8
"""How many of the latest frames place a vowel that is going on."""
Direction = Literal["open", "close", "front", "back"]
Advice = Literal[Direction, TraitAdvice, Excusable, "softer", "again"]

_SHORTEST = 0.08
"""Seconds. A briefer vowel is a click or a consonant's release."""
_LEAST_EVIDENCE = 1.0
"""Log odds of speech, beyond those that a name needs.

A star for a sneeze is worse than a vowel that isn't heard.
"""
_LEAST_ODDS = (0.08, 0.45)
"""The target's least probability over the likeliest vowel's, in a quick vowel and in a careful one."""
_LEAD = 1.2
"""Where the map doesn't separate a game's choices, a hit must be so many times as probable as the other."""
_MODEL_LEEWAY = 1.3
"""A trait's distance may be so many times that of the child's own model."""
_REMARK_OF_ADVICE: dict[Advice | None, Remark] = {
    "round": "lips",
    "spread": "lips",
    "r": "r",
    "steady": "unsteady",
}


@dataclass(frozen=True)
class Verdict:
    target: str
    heard: bool
    """False for what can't be judged, which is neither a hit nor a miss."""
    hit: bool = False
    closeness: float = 0.0
    """From 0 to 1; a hit has at least 0.5."""
    distance: float | None = None
    """A hit has at most the tolerance."""
    nearest: str | None = None
    """The target of a hit, or the vowel that a miss sounded most like."""
    advice: Advice | None = "again"
    f1: float | None = None
    """As measured and divided by the voice's size, as is `f2`."""
    f2: float | None = None
    spot: Hertz | None = None
    """Its place on the map."""
    in_zone: bool = False
    rounding: float = 0.0
    """The probability that the lips were rounded."""
    remarks: tuple[Remark, ...] = ()

    def missed(self, advice: Advice) -> "Verdict":
        return replace(self, hit=False, closeness=min(self.closeness, 0.499), advice=advice)


class Scorer:
    """Judges attempts. A hit lies in the target's zone on the map, and has the target's traits.

    It has no memory, so no attempt changes another's verdict.

    model: the language's.
    age: in years, which limits the size of voice that is allowed for. None allows any.
    tolerance: a factor on the size of every zone.
    models: by vowel, the measurements of the attempts that the therapist made the child's own models.

    >>> said_i = vowelscope.recognize("recordings/synthetic-es.flac", vowels="es")[0]
    >>> scorer = Scorer(load_model("es"))
    >>> scorer.score(said_i, "i").hit, scorer.score(said_i, "e").advice
    (True, 'open')
    """

    def __init__(
        self,
        model: Model,
        age: float | None = None,
        tolerance: float = DEFAULT_TOLERANCE,
        models: Mapping[str, Sequence[Measurements]] | None = None,
    ) -> None:
        self.tolerance, self.map, self.labels = tolerance, VowelMap(model, age), model.labels
        self.traits = Traits(model.vowel_set, self.map.courses)
        readings = {
            model.labels.index(label): [self.map.readings(each) for each in some]
            for label, some in (models or {}).items()
            if label in model.labels
        }
        self.model_places = {self.labels[n]: [each[0].place for each in own] for n, own in readings.items()}
        self._models = {vowel: [sound for each in own for sound in each] for vowel, own in readings.items()}
        places = {vowel: [sound.place for sound in sounds] for vowel, sounds in self._models.items()}
        self._zones = Zones(self.map, self.traits, tolerance, places)
        self._zone = cache(self._zones.of)

    def zone(self, target: str, rivals: Collection[str] = ()) -> list[Polygon]:
        """The polygons on the map in which a sound can hit the target."""
        return self._zone(self.labels.index(target), self._numbers(rivals))

    def must_glide(self, target: str) -> bool:
        return bool(self.traits.glides[self.labels.index(target)])

    def is_nasal(self, target: str) -> bool:
        return bool(self.traits.nasal[self.labels.index(target)])

    def has_models(self, target: str) -> bool:
        return self.labels.index(target) in self._models

    def hears(self, record: VowelRecord) -> bool:
        """Whether it is a whole spoken vowel that can be judged."""
        spoken = record.is_speech and record.speech_evidence >= _LEAST_EVIDENCE
        return spoken and record.end - record.start >= _SHORTEST and not record.flaw

    def score(self, record: VowelRecord, target: str, rivals: Collection[str] = ()) -> Verdict:
        """No sound is a hit for two of `rivals`, the choices of a game."""
        if not self.hears(record):
            return Verdict(target, heard=False, advice="softer" if record.flaw == "overloaded" else "again")
        return self.verdict(self.map.finished(record.measurements), target, rivals)

    def nearest(self, record: VowelRecord) -> Verdict:
        """The verdict for the vowel that it sounds most like."""
        sound = self.map.finished(record.measurements)
        return self.verdict(sound, self.labels[sound.probabilities.argmax()])

    def verdict(self, sound: Sound, target: str, rivals: Collection[str] = ()) -> Verdict:
        vowel, others = self.labels.index(target), self._numbers(rivals)
        on_the_map = self.tolerance * min(each.gauge(sound.place) for each in self.zone(target, rivals))
        traits = self._trait_distances(sound, vowel, others)
        likeliest = int(sound.probabilities.argmax())
        # The place is a weighted mean, so a sound between ɑ and ɔ could land on ʌ without being like it.
        unlike = improbability(
            sound.probabilities[vowel] / sound.probabilities[likeliest],
            float(np.interp(sound.care, (0, 1), _LEAST_ODDS)),
        )
        excused = (
            vowel in self._models or self.traits.glides[vowel] or not self._zones.separates(vowel, likeliest)
        )
        distance = max([on_the_map, *traits.values(), 0 if excused else unlike])
        in_zone = on_the_map <= self.tolerance
        f1, f2 = in_hertz(sound.formants)
        verdict = Verdict(
            target,
            heard=True,
            hit=True,
            closeness=round(0.5 ** ((distance / self.tolerance) ** 2), 3),
            distance=round(distance, 3),
            nearest=target,
            advice=None,
            f1=f1,
            f2=f2,
            spot=in_hertz(sound.place),
            in_zone=in_zone,
            rounding=round(self.traits.rounding(sound), 2),
        )
        if distance <= self.tolerance:
            on_its_way = sound.course is None and self.traits.glides[vowel]
            return replace(verdict, advice="glide") if on_its_way else verdict
        advice: Advice
        if in_zone and max(traits.values(), default=0) > self.tolerance:
            advice = max(traits, key=traits.__getitem__)
        else:
            needed = self.map.homes[vowel] - (self.map.homes[likeliest] if in_zone else sound.place)
            advice = self.traits.visible_fault(sound, vowel) or _direction(needed)
        remarks = tuple(filter(None, [_REMARK_OF_ADVICE.get(advice)]))
        return replace(verdict.missed(advice), nearest=self.labels[likeliest], remarks=remarks)

    def _trait_distances(self, sound: Sound, vowel: int, rivals: Collection[int]) -> dict[TraitAdvice, float]:
        distances = self.traits.distances(sound, vowel)
        for model in self._models.get(vowel, ()):
            for advice, its in self.traits.distances(model, vowel).items():
                if advice in distances and distances[advice] <= _MODEL_LEEWAY * its:
                    distances[advice] = min(distances[advice], self.tolerance / _MODEL_LEEWAY)
        for rival in rivals:
            if sound.course is not None and rival != vowel and not self._zones.separates(vowel, rival):
                odds = _LEAD * sound.probabilities[rival] / sound.probabilities[vowel]
                advice = self.traits.contrast(vowel, rival)
                distances[advice] = max(distances.get(advice, 0), self.tolerance * min(odds, 2))
        return distances

    def _numbers(self, labels: Collection[str]) -> frozenset[int]:
        return frozenset(map(self.labels.index, labels))


def _direction(needed: np.ndarray) -> Direction:
    """F1 rises as the jaw opens, and F2 as the tongue moves forward."""
    opening, fronting = needed
    if abs(opening) >= abs(fronting):
        return "open" if opening > 0 else "close"
    return "front" if fronting > 0 else "back"
