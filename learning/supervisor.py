"""The product's self-supervision: which of its own decisions a speaker's model may learn from.

Pal, Pathak and Basu's supervisor asks one question: does the vowel lie in the guard zone of the class
that it was given (eq. 13–15)? Their vowels were cut out by hand, from three known speakers. A microphone
hears much else, so the other questions here come first. A doubtful name is no bar, since a take keeps none.
"""

from collections import deque
from dataclasses import dataclass
from statistics import median

from vowelscope.learning.measurements import as_vector
from vowelscope.learning.observation import Observation
from vowelscope.learning.speaker import Decision, Speaker, VoiceChoice

_SHORTEST_SECONDS = 0.1
"""A shorter vowel is mostly the way from one consonant to the next."""
_MOST_REDUCED = 0.1
_LEAST_EVIDENCE = 1.0
"""Log odds of speech beyond those that earn a name, since a sneeze can scrape through."""
_FARTHEST_BELOW_DB = 20
"""One speaker's stressed vowels seldom differ by so much; a voice across the room does."""
_LEVELS_KEPT = 15


@dataclass(frozen=True)
class Saying:
    """What is known of a named vowel apart from its measurements."""

    seconds: float
    level: float
    reduced: float
    """The chance that it is a reduced vowel."""
    evidence: float
    flawed: bool


class Supervisor:
    """Watches over one speaker for the length of one stream, in which levels can be compared."""

    def __init__(self, speaker: Speaker, voice: VoiceChoice = "auto") -> None:
        self._speaker, self._voice = speaker, voice
        self._levels = deque[float](maxlen=_LEVELS_KEPT)

    def offer(self, observation: Observation, decision: Decision, saying: Saying) -> bool:
        """Teaches the speaker if all is well, and says whether it was."""
        if saying.flawed or saying.seconds < _SHORTEST_SECONDS or saying.reduced > _MOST_REDUCED:
            return False
        if saying.evidence < _LEAST_EVIDENCE:
            return False
        if self._levels and saying.level < median(self._levels) - _FARTHEST_BELOW_DB:
            return False
        # A louder voice than all before is the speaker at last, and those were the room.
        if self._levels and saying.level > max(self._levels) + _FARTHEST_BELOW_DB:
            self._levels.clear()
        self._levels.append(saying.level)
        admitted = self._speaker.admits(as_vector(observation.measurements), decision.label, self._voice)
        return admitted and self._speaker.learn(observation)
