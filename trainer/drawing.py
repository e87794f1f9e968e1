"""What the page draws of a scorer's map, in Hz. The outlines are those of the polygons that decide."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from vowelscope.trainer.scoring import Scorer, Verdict
from vowelscope.trainer.vowel_map import Hertz, Sound, in_hertz


@lru_cache(maxsize=4)
def chart(scorer: Scorer, rivals: tuple[str, ...] = ()) -> dict[str, Any]:
    """Each vowel's home and zone, the diphthongs' paths, and the child's own models. Don't change it."""
    labels, courses = scorer.labels, scorer.map.courses
    return {
        "targets": dict(zip(labels, _points(scorer.map.homes), strict=True)),
        "zones": {
            label: [_points(each.corners()) for each in scorer.zone(label, rivals)] for label in labels
        },
        "glides": {labels[n]: _points(courses[n]) for n in np.flatnonzero(scorer.traits.glides)},
        "pins": {label: _points(places) for label, places in scorer.model_places.items()},
    }


def sight(scorer: Scorer, sound: Sound | None, verdict: Verdict | None = None) -> dict[str, Any]:
    """Of a vowel that is going on: Pip's spot, the mouth's F1, F2 and rounding, and if it is in the zone."""
    return {
        "spot": sound and in_hertz(sound.place),
        "mouth": sound and (*in_hertz(sound.formants), round(scorer.traits.rounding(sound), 2)),
        "inside": bool(verdict and verdict.in_zone),
    }


def _points(places: Iterable[np.ndarray]) -> list[Hertz]:
    return [in_hertz(place) for place in places]
