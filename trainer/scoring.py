"""Judges an attempt against the language's targets, which never adapt to the child's own vowels."""

import math
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from vowelscope.learning.measurements import LENGTH, SIZE, course
from vowelscope.learning.model import Model
from vowelscope.learning.observation import Measurements
from vowelscope.learning.speaker import Speaker
from vowelscope.learning.vowel_set import size_at
from vowelscope.realtime.records import FrameRecord, VowelRecord
from vowelscope.trainer.targets import (
    RING,
    Course,
    Direction,
    Hertz,
    Lips,
    direction_of,
    in_hertz,
    lips_for,
    spot_of,
    targets_of,
)

VERSION = 5
"""Kept with each attempt. Raise it when a change here moves verdicts, and reports mark the day."""
DEFAULT_TOLERANCE = 1.0
TOLERANCE_RANGE = (0.6, 1.6)
FOLLOWED_FRAMES = 15
"""How many of the latest frames make the live verdict: enough to be steady, and few enough to be prompt."""
Advice = Direction | Lips | Literal["glide", "longer", "shorter", "softer", "again"]

_AGE_LEEWAY = 0.15
"""How far a voice's log size may lie from its age's. More would let size explain a wrong vowel away."""
_ANY_SIZE = (math.log(0.82), math.log(1.65))
"""From a large man to a toddler, when the age isn't known."""
_SIZE_POWER = 1.05
"""F1 and F2 grow a little faster than the size, which F3 shares in."""

_SHORTEST = 0.08
"""Seconds. A briefer vowel is a click or a consonant's release."""
_LEAST_EVIDENCE = 1.0
"""Log odds of speech beyond a name's. A star for a sneeze costs more than a vowel that isn't heard."""
_QUICK, _CAREFUL = 0.25, 0.42
"""Seconds. A quick vowel in a word can't reach its target (Lindblom 1963), and a careful one has to."""
_LEAST_CHANCES = (0.05, 0.26)
"""The frozen model's chance of the target at the edge of a hit: for a quick vowel, and a careful one."""
_NO_CHANCE = 1e-6
"""Below this one wrong vowel is no more wrong than another."""
_FARTHEST = (1.25, 0.5)
"""No sound is a hit this far from the target's place, whatever its name: quick, and careful."""
_INWARD_SHARE = 0.26
"""The share of the way to the centre at which a careful hit ends. Deaf children's vowels drift there."""
_LEAST_INWARD = 0.12
"""The same as a distance, for a vowel that itself lies near the centre."""
_REACH = 0.2
"""How far a hit may lie from the child's own model, and a glide that is going on from its way."""
_LEAST_TRAVEL, _STEADY_DRIFT = 0.2, 0.06
"""A hit needs this share of a glide's travel, and more than the drift of a vowel that is held steady."""
_HURRIED = (0.16, 0.26)
"""Seconds. Below the second a narrow glide, such as eɪ, is flattened; below the first it may be gone."""
_LEAD = 0.15
"""By so much a hit beats a game's other choices, or a sound between two would win each in turn."""
_TELLING_OFFSET = 0.1
"""Nearer to the target than this, the formants don't tell which way to move."""
_A_RIVAL = 0.2
"""Another vowel with this chance is what a miss sounded like."""
_MERGED = {"ɑ", "ɔ"}
"""Many Americans say these alike, and are right."""
_MISS = 0.499
"""The greatest closeness of a miss, after rounding."""


@dataclass(frozen=True)
class Verdict:
    target: str
    heard: bool
    """False for what can't be judged, which is neither a hit nor a miss."""
    hit: bool = False
    closeness: float = 0.0
    """From 0 to 1; a hit has at least 0.5."""
    distance: float | None = None
    """The one measure: a hit has at most the tolerance."""
    nearest: str | None = None
    advice: Advice | None = "again"
    f1: float | None = None
    """In the reference man's voice, as is `f2`."""
    f2: float | None = None
    spot: Hertz | None = None
    """Where the map shows it: inside the target's ring if and only if the vowel was right."""


@dataclass(frozen=True)
class _Sound:
    place: np.ndarray
    chances: np.ndarray
    travel: np.ndarray | None
    """None while the vowel is still going on."""
    seconds: float = math.inf

    @property
    def care(self) -> float:
        """From 0 for a quick vowel to 1 for a careful one."""
        return float(np.interp(self.seconds, (_QUICK, _CAREFUL), (0, 1)))


class Scorer:
    """A hit sounds like the target to the frozen model, isn't centralised, and glides and lasts as it should.

    It has no memory, so no attempt moves another's verdict. `accepted` holds the attempts that the
    therapist made the child's own models; the language's target stays a hit beside them.
    """

    def __init__(
        self,
        model: Model,
        age: float | None = None,
        tolerance: float = DEFAULT_TOLERANCE,
        accepted: Mapping[str, Measurements] | None = None,
    ) -> None:
        self.tolerance = tolerance
        self._model, self._listener = model, Speaker(model)
        self._sizes = _ANY_SIZE if age is None else _sizes_at(age)
        self._targets = targets_of(model)
        steady = [each.place for each in self._targets.values() if not each.must_glide]
        self._centre = np.mean(steady or [each.place for each in self._targets.values()], axis=0)
        self._own = {
            label: self._sound(each) for label, each in (accepted or {}).items() if label in model.labels
        }

    def for_any_voice(self) -> "Scorer":
        """The same targets, for a grown-up who shows how."""
        scorer = copy(self)
        scorer._sizes = _ANY_SIZE
        return scorer

    def chart(self) -> dict[str, Any]:
        """For the map: each target's F1, F2 and log radius, the paths of glides, and the moved ones."""
        return {
            "targets": {label: (*in_hertz(self._goal(label)), self._radius) for label in self._targets},
            "glides": {
                label: [in_hertz(point) for point in self._targets[label].points]
                for label in self._targets
                if self.must_glide(label)
            },
            "moved": list(self._own),
        }

    def must_glide(self, target: str) -> bool:
        return self._targets[target].must_glide

    def hears(self, record: VowelRecord) -> bool:
        """Whether it is a spoken vowel that can be judged."""
        spoken = record.is_speech and record.speech_evidence >= _LEAST_EVIDENCE
        return spoken and record.end - record.start >= _SHORTEST and record.flaw != "overloaded"

    def score(self, record: VowelRecord, target: str, rivals: Collection[str] = ()) -> Verdict:
        """A hit is also nearer to the target than to any of `rivals`, the other choices of a game."""
        if not self.hears(record):
            return Verdict(target, heard=False, advice="softer" if record.flaw == "overloaded" else "again")
        return self._verdict(self._sound(record.measurements), target, rivals)

    def nearest(self, record: VowelRecord) -> Verdict:
        """The verdict of a vowel that is heard, for whichever target is nearest."""
        sound = self._sound(record.measurements)
        return self._verdict(sound, min(self._targets, key=lambda label: self._distance(sound, label)), ())

    def follow(
        self, frames: Sequence[FrameRecord], target: str, rivals: Collection[str] = ()
    ) -> Verdict | None:
        """The same measure for the latest frames of a vowel that is going on, if they are one."""
        vowels = [frame for frame in frames if frame.chances and frame.f1 and frame.f2]
        if not vowels or vowels[-1] is not frames[-1]:
            return None
        chances = np.sum([list(frame.chances.values()) for frame in vowels if frame.chances], axis=0)
        place = np.mean([self._place_of(frame) for frame in vowels], axis=0)
        verdict = self._verdict(_Sound(place, chances / chances.sum(), None), target, rivals)
        return replace(verdict, advice="glide") if verdict.hit and self.must_glide(target) else verdict

    def sight(self, frame: FrameRecord, target: str | None, verdict: Verdict | None) -> dict[str, Any]:
        """A frame for the page: its `place` for the mouth, Pip's `spot`, and whether the ring is lit."""
        place = in_hertz(self._place_of(frame)) if frame.voiced and frame.f1 and frame.f2 else None
        inside = bool(place and verdict and verdict.hit)
        if place and target and not self.must_glide(target):
            return {"place": place, "spot": self.spot(place, target, inside), "inside": inside}
        # Pip flies freely along a glide, which isn't right or wrong until it ends.
        return {"place": place, "spot": place, "inside": False}

    def spot(self, place: Hertz, target: str, hit: bool) -> Hertz:
        """Where the map shows a sound at this place, if this is its verdict."""
        if target not in self._targets:
            return place
        goal = self._goal(target)
        return spot_of(np.log(place) - goal, goal, self._radius, hit=hit)

    def overruled(self, verdict: Verdict, hit: bool) -> Verdict:
        """The verdict as the child is to see it after the therapist's ruling."""
        if hit == verdict.hit or not (verdict.f1 and verdict.f2):
            return verdict
        place = (verdict.f1, verdict.f2)
        advice = None if hit else direction_of(self._goal(verdict.target) - np.log(place))
        return replace(verdict, hit=hit, advice=advice, spot=self.spot(place, verdict.target, hit=hit))

    @property
    def _radius(self) -> float:
        return RING * self.tolerance

    def _goal(self, target: str) -> np.ndarray:
        return (self._own.get(target) or self._targets[target]).place

    def _place_of(self, frame: FrameRecord) -> np.ndarray:
        return np.log([frame.f1 or 1, frame.f2 or 1]) - self._shift(math.log(frame.size or 1))

    def _shift(self, log_size: float) -> float:
        return _SIZE_POWER * min(max(log_size, self._sizes[0]), self._sizes[1])

    def _sound(self, measurements: Measurements) -> _Sound:
        # What an older front end didn't measure is taken from the vowel that lies nearest.
        vector = self._model.completed(measurements, 0)
        said = Course(course(vector, "peaks")[:, :2] - self._shift(vector[SIZE]))
        apart = [np.linalg.norm(said.points - target.points) for target in self._targets.values()]
        vector = self._model.completed(measurements, int(np.argmin(apart)))
        return _Sound(
            said.place, self._listener.decide(vector).chances, said.travel, math.exp(vector[LENGTH])
        )

    def _verdict(self, sound: _Sound, target: str, rivals: Collection[str]) -> Verdict:
        distance = self._distance(sound, target)
        twins = () if target in self._own else self._to_beat(sound, target)
        nearer = {each: self._distance(sound, each) for each in twins if each not in self._own}
        nearer |= {each: self._distance(sound, each) - _LEAD for each in rivals if each != target}
        nearer = {each: apart for each, apart in nearer.items() if apart <= distance}
        if nearer:
            # The edge lies no farther out than where another choice is as near.
            distance = max(distance, self.tolerance * (1.01 + distance - min(nearer.values())))
        hit = distance <= self.tolerance
        closeness = min(0.5 ** ((distance / self.tolerance) ** 2), 1 if hit else _MISS)
        likeliest = self._model.labels[sound.chances.argmax()]
        nearest = target if hit else min(nearer, key=nearer.__getitem__, default=likeliest)
        goal = self._goal(target)
        offset, advice = (sound.place - goal, None) if hit else self._fault(sound, target, nearest)
        spot = spot_of(offset, goal, self._radius, hit=hit)
        f1, f2 = in_hertz(sound.place)
        return Verdict(
            target, True, hit, round(closeness, 3), round(distance, 3), nearest, advice, f1, f2, spot
        )

    def _to_beat(self, sound: _Sound, target: str) -> tuple[str, ...]:
        """The target's twins, and a vowel that a careful sound both is likelier to be and lies nearer to."""
        likeliest = self._model.labels[sound.chances.argmax()]
        goal, other = self._targets[target], self._targets[likeliest]
        steady = sound.care == 1 and not (goal.must_glide or other.must_glide or goal.other_length)
        nearer = math.dist(sound.place, other.place) < math.dist(sound.place, goal.place)
        return (
            (*goal.twins, likeliest) if steady and nearer and {target, likeliest} != _MERGED else goal.twins
        )

    def _fault(self, sound: _Sound, target: str, nearest: str) -> tuple[np.ndarray, Advice]:
        """Which way a miss lies from the goal, and what to do about it."""
        goal = self._goal(target)
        offset = sound.place - goal
        telling = np.linalg.norm(offset) >= _TELLING_OFFSET
        if self._stillness(sound, target) > self.tolerance and self._off_the_way(sound, target) <= 1:
            return offset if telling else -self._targets[target].travel / 2, "glide"
        if self._wrong_length(sound, target) > self.tolerance >= self._unlike(sound, target):
            return offset, "longer" if target.endswith("ː") else "shorter"
        if not telling and nearest != target:
            offset = self._targets[nearest].place - goal
        return offset, self._lips(sound, target) or direction_of(-offset)

    def _lips(self, sound: _Sound, target: str) -> Lips | None:
        chances = dict(zip(self._model.labels, sound.chances.tolist(), strict=True))
        rival = max(chances.keys() - {target}, key=lambda label: (chances[label], label))
        return lips_for(self._targets[target], self._targets[rival]) if chances[rival] > _A_RIVAL else None

    def _distance(self, sound: _Sound, target: str) -> float:
        """The worst of the ways in which a sound can be wrong. Each is 1 at the edge of a hit."""
        if sound.travel is None and self.must_glide(target):
            # Until it ends, a glide can only be on its way or off it.
            return self._off_the_way(sound, target)
        unlike = self._unlike(sound, target)
        farthest = np.interp(sound.care, (0, 1), _FARTHEST)
        apart = math.dist(sound.place, self._targets[target].place) / farthest
        distance = max(
            math.hypot(unlike, apart), self._centralised(sound, target), self._stillness(sound, target)
        )
        if own := self._own.get(target):
            like_own = sound.chances @ own.chances / (own.chances @ own.chances)
            unlike = min(unlike, _unlikeness(like_own, sound.care))
            distance = min(distance, max(unlike, math.dist(sound.place, own.place) / _REACH))
        return float(max(distance, self._wrong_length(sound, target)))

    def _chances(self, sound: _Sound, target: str) -> tuple[float, float]:
        """The target's, and that of the same vowel at its other length."""
        other, labels = self._targets[target].other_length, self._model.labels
        return sound.chances[labels.index(target)], sound.chances[labels.index(other)] if other else 0.0

    def _unlike(self, sound: _Sound, target: str) -> float:
        return _unlikeness(sum(self._chances(sound, target)), sound.care)

    def _wrong_length(self, sound: _Sound, target: str) -> float:
        own, other = self._chances(sound, target)
        return _unlikeness(own / (own + other), care=1) if other and sound.travel is not None else 0.0

    def _centralised(self, sound: _Sound, target: str) -> float:
        if self.must_glide(target):
            return 0.0
        depth = math.dist(self._targets[target].place, self._centre)
        shortfall = depth - math.dist(sound.place, self._centre)
        return sound.care * shortfall / max(_INWARD_SHARE * depth, _LEAST_INWARD)

    def _stillness(self, sound: _Sound, target: str) -> float:
        if sound.travel is None or not self.must_glide(target):
            return 0.0
        way = self._targets[target]
        usual = float(np.linalg.norm(way.travel))
        least = min(max(_LEAST_TRAVEL * usual, _STEADY_DRIFT), usual / 2)
        if not way.glides_widely:
            least = float(np.interp(sound.seconds, _HURRIED, (-usual, least)))
        return (usual - sound.travel @ way.travel / usual) / (usual - least)

    def _off_the_way(self, sound: _Sound, target: str) -> float:
        way = self._targets[target]
        offset = sound.place - way.points[0]
        # A slow glide goes on past the place where a word's ends.
        along = np.clip(offset @ way.travel / (way.travel @ way.travel), 0, 2)
        return math.dist(offset, along * way.travel) / _REACH


def _sizes_at(age: float) -> tuple[float, float]:
    usual = math.log(size_at(age))
    return usual - _AGE_LEEWAY, usual + _AGE_LEEWAY


def _unlikeness(chance: float, care: float) -> float:
    """Grows as a Gaussian's distance would: 0 for a certainty, and 1 at the least chance of a hit."""
    edge = np.interp(care, (0, 1), np.log(_LEAST_CHANCES))
    return math.sqrt(abs(math.log(min(max(chance, _NO_CHANCE), 1)) / edge))
