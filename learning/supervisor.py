"""Decides which of the recogniser's own decisions it may learn from.

Pal, Pathak and Basu's supervisor asks only whether the vowel lies in the guard zone of the class that it was
given (eq. 13–15). Their vowels were cut out by hand, from three known speakers. A microphone hears much else,
so the other checks here come first. Low confidence is no obstacle, since adaptation labels its takes anew.
"""

from collections import deque
from dataclasses import dataclass
from statistics import median

from vowelscope.learning.measurements import as_vector
from vowelscope.learning.observation import Observation
from vowelscope.learning.speaker import Decision, Speaker, VoiceChoice

_SHORTEST_SECONDS = 0.1
"""A shorter vowel is mostly the transition from one consonant to the next."""
_MOST_REDUCED = 0.1
"""The probability of being a reduced vowel. Learning one would pull its full vowel toward the centre."""
_LEAST_EVIDENCE = 1.0
"""Log odds of speech, beyond those that a name needs. A sneeze can get a name, but only just."""
_FARTHEST_BELOW_DB = 20
"""One speaker's stressed vowels seldom differ by so much; a voice across the room does."""
_LEVELS_KEPT = 15
"""The latest vowels whose median is the speaker's level: a few sentences' stressed ones."""


@dataclass(frozen=True)
class Circumstances:
    """What is known of a named vowel apart from its measurements."""

    seconds: float
    level: float
    reduced: float
    """The probability that it is a reduced vowel."""
    evidence: float
    flawed: bool


class Supervisor:
    """Watches over one speaker for the length of one stream, in which levels can be compared."""

    def __init__(self, speaker: Speaker, voice: VoiceChoice = "auto") -> None:
        self._speaker, self._voice = speaker, voice
        self._levels = deque[float](maxlen=_LEVELS_KEPT)

    def offer(self, observation: Observation, decision: Decision, circumstances: Circumstances) -> bool:
        """Teaches the speaker if every check passes. Returns whether the vowel was learned."""
        if (
            circumstances.flawed
            or circumstances.seconds < _SHORTEST_SECONDS
            or circumstances.reduced > _MOST_REDUCED
        ):
            return False
        if circumstances.evidence < _LEAST_EVIDENCE:
            return False
        if self._levels and circumstances.level < median(self._levels) - _FARTHEST_BELOW_DB:
            return False
        # If this is far louder than all before it, those were background voices.
        if self._levels and circumstances.level > max(self._levels) + _FARTHEST_BELOW_DB:
            self._levels.clear()
        self._levels.append(circumstances.level)
        admitted = self._speaker.admits(as_vector(observation.measurements), decision.label, self._voice)
        return admitted and self._speaker.learn(observation)
