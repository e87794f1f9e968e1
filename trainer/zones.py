"""The region of the map in which a sound hits a target. All distances are in log frequency."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from vowelscope.learning.consistent_subset import ConsistentSubset
from vowelscope.trainer.traits import Traits
from vowelscope.trainer.vowel_map import VowelMap

_REACH, _BESIDE_THE_PATH, _BEYOND_THE_HOMES = 0.33, 0.3, 0.12
"""A zone's greatest distance from its home, from a diphthong's path, and beyond the outermost homes."""
_OVERLAP, _GAP = 0.1, 0.027
"""A zone ends so far past halfway to another vowel, since speakers overlap; and so far before its home."""
_TOWARD_THE_CENTRE = 0.4
"""A zone ends at this share of the way to the map's centre, where deaf children's vowels drift."""
_TOWARD_A_RIVAL = 0.45
"""The same toward another choice of a game. Under a half, so that no sound wins each in turn."""
_NARROWEST = 0.12
"""The least room toward the centre. Vowels that are closer together are separated by a trait."""
_MODEL_REACH = 0.15
"""How far a child's own model reaches: about as far as two takes of one vowel differ."""
_AROUND = np.array([[math.cos(angle), math.sin(angle)] for angle in np.arange(24) * math.tau / 24])
"""The directions of a polygon that stands for a circle."""


@dataclass(frozen=True)
class Polygon:
    """Convex. Each edge is a vector whose product with an offset from the centre is 1 on that edge."""

    centre: np.ndarray
    edges: np.ndarray

    @staticmethod
    def disc(centre: np.ndarray, radius: float) -> "Polygon":
        return Polygon(centre, _AROUND / radius)

    @staticmethod
    def hull(centre: np.ndarray, *point_sets: np.ndarray) -> "Polygon":
        from scipy.spatial import ConvexHull

        planes = ConvexHull(np.concatenate(point_sets) - centre).equations
        return Polygon(centre, planes[:, :2] / -planes[:, 2:])

    def short_of(self, points: Iterable[np.ndarray], room: Callable[[np.ndarray], np.ndarray]) -> "Polygon":
        """Cut off toward each point, where `room` says for the distance to it."""
        offsets = np.reshape([*points], (-1, 2)) - self.centre
        lengths = np.linalg.norm(offsets, axis=1, keepdims=True) + 1e-6
        return Polygon(self.centre, np.concatenate([self.edges, offsets / lengths / room(lengths)]))

    def within(self, other: "Polygon") -> "Polygon":
        edges = other.edges / (1 - other.edges @ (self.centre - other.centre))[:, None]
        return Polygon(self.centre, np.concatenate([self.edges, edges]))

    def scaled(self, factor: float) -> "Polygon":
        return Polygon(self.centre, self.edges / factor)

    def gauge(self, point: np.ndarray) -> float:
        """0 at the centre, and 1 on the outline."""
        return float((self.edges @ (point - self.centre)).max())

    def corners(self) -> np.ndarray:
        from scipy.spatial import HalfspaceIntersection

        planes = np.c_[self.edges, -np.ones(len(self.edges))]
        offsets = HalfspaceIntersection(planes[self.edges.any(axis=1)], np.zeros(2)).intersections
        return self.centre + offsets[np.arctan2(*offsets.T).argsort()]


class Zones:
    """Each target's zone: the language's polygon, and polygons that join it to the child's own models.

    `models` are those models' places, by the number of their vowel. They are put into a consistent subset,
    with the homes of the vowels that the child doesn't use for another one. Each representative gets room
    toward the other vowels, as a home does. Its polygon is the convex hull of that room and the language's.
    """

    def __init__(
        self,
        vowel_map: VowelMap,
        traits: Traits,
        tolerance: float,
        models: Mapping[int, Sequence[np.ndarray]],
    ) -> None:
        self._map, self._traits, self._tolerance, self._models = vowel_map, traits, tolerance, models
        homes = vowel_map.homes
        self._outline = Polygon.hull(homes[0], *(home + _BEYOND_THE_HOMES * _AROUND for home in homes))
        nearest = [(vowel, _nearest(homes, place)) for vowel, places in models.items() for place in places]
        taken = {home for vowel, home in nearest if home != vowel} - models.keys()
        learned = [(vowel, place) for vowel, places in models.items() for place in places]
        learned += [(vowel, home) for vowel, home in enumerate(homes) if vowel not in taken]
        vowels, places = zip(*learned, strict=True)
        self._subset = ConsistentSubset().fit(places, vowels) if models else None

    def of(self, target: int, rivals: Collection[int] = ()) -> list[Polygon]:
        """No place lies in the zones of two steady `rivals`."""
        polygons = [self._languages(target)]
        if self._subset and target in self._models:
            polygons += self._ways(self._subset, target, polygons[0])
        others = [
            place
            for rival in rivals
            if self.separates(target, rival)
            for place in (self._map.homes[rival], *self._models.get(rival, ()))
        ]
        return [each.short_of(others, lambda way: _TOWARD_A_RIVAL * way) for each in polygons]

    def separates(self, one: int, other: int) -> bool:
        """Whether the map tells the two vowels apart. If not, a trait such as length or a glide does."""
        traits = self._traits
        if one == other or traits.glides[one] or traits.glides[other]:
            return False
        return math.dist(*self._map.homes[[one, other]]) > _NARROWEST or not traits.differ(one, other)

    def _languages(self, target: int) -> Polygon:
        homes, glides = self._map.homes, self._traits.glides
        if glides[target]:
            ends = (
                Polygon.disc(end, _BESIDE_THE_PATH).corners() for end in self._map.courses[target, [0, -1]]
            )
            return Polygon.hull(homes[target], *ends).within(self._outline).scaled(self._tolerance)
        neighbours = (home for other, home in enumerate(homes) if self.separates(target, other))
        return (
            Polygon.disc(homes[target], _REACH)
            .short_of(neighbours, _room_toward_a_neighbour)
            .short_of([self._map.centre], lambda way: np.maximum(_TOWARD_THE_CENTRE * way, _NARROWEST))
            .within(self._outline)
            .scaled(self._tolerance)
        )

    def _ways(self, subset: ConsistentSubset, target: int, goal: Polygon) -> list[Polygon]:
        chosen = subset.representatives[subset.labels[subset.representatives] == target]
        centres, others = subset.vectors[chosen], subset.vectors[subset.labels != target]
        ways = []
        for number, centre in enumerate(centres):
            own = [centre, *(each for each in self._models[target] if _nearest(centres, each) == number)]
            rooms = (
                Polygon.disc(place, _MODEL_REACH).short_of(others, _room_toward_a_neighbour) for place in own
            )
            ways.append(Polygon.hull(centre, goal.corners(), *(room.corners() for room in rooms)))
        return ways


def _room_toward_a_neighbour(way: np.ndarray) -> np.ndarray:
    return way / 2 + np.clip(way / 2 - _GAP, 0, _OVERLAP)


def _nearest(points: np.ndarray, place: np.ndarray) -> int:
    return int(np.linalg.norm(points - place, axis=1).argmin())
