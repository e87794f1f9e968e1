"""What the studio makes of an utterance when it has asked for a vowel: a verdict, or calibration."""

from dataclasses import asdict
from typing import Any

from vowelscope.learning.model import Model
from vowelscope.learning.observation import Observation
from vowelscope.learning.speaker import Speaker
from vowelscope.profiles.prompts import Calibration
from vowelscope.realtime.recognizer import main_vowel
from vowelscope.realtime.utterances import Utterance, seconds_of
from vowelscope.trainer.judge import obstacle_in, with_remarks
from vowelscope.trainer.remarks import Asked
from vowelscope.trainer.scoring import Scorer
from vowelscope.trainer.studio.memory import Step
from vowelscope.trainer.studio.sitting import Sitting
from vowelscope.trainer.syllables import joined


class Target:
    """The language's own vowel, which never adapts."""

    def __init__(self, model: Model, vowel: str) -> None:
        self._scorer, self._vowel = Scorer(model), vowel
        self._answer: dict[str, Any] = {}
        self._place = Speaker(model).zones()[vowel][0].round().tolist()
        self._hits = self._tries = 0
        self.finished = False

    def hear(self, utterance: Utterance) -> None:
        if obstacle := obstacle_in(utterance, self._scorer):
            self._answer = {"obstacle": obstacle}
            return
        vowel = max(joined([*filter(self._scorer.hears, utterance.vowels)]), key=seconds_of)
        verdict = self._scorer.score(vowel, self._vowel)
        verdict = with_remarks(verdict, vowel, utterance, Asked(syllables=None), self._scorer)
        self._answer = {"verdict": asdict(verdict)}
        self._hits, self._tries = self._hits + verdict.hit, self._tries + 1

    def view(self) -> dict[str, Any]:
        counts = {"hits": self._hits, "tries": self._tries}
        return {"kind": "target", "vowel": self._vowel, "place": self._place, **counts, **self._answer}


class Calibrating:
    """Asks for each vowel in turn, as `vowelscope calibrate` does. It is one step to undo."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._calibration = sitting, Calibration(sitting.model.vowel_set)
        self._fault: str | None = None
        sitting.memory.begin(Step("calibrated"))

    @property
    def finished(self) -> bool:
        return self._calibration.prompt is None

    def hear(self, utterance: Utterance) -> None:
        if not (take := main_vowel(utterance.vowels)):
            return
        judged = self._calibration.answer(take)
        self._fault = judged.fault and (take.flaw or ("short" if judged.fault == "too short" else "far"))
        if not judged.fault:
            lesson = Observation(judged.vowel.ipa, take.measurements, taught=True)
            self._sitting.memory.calibrate(lesson)
            for mark in (each for each in self._sitting.marks if each.record is take):
                mark.lesson, mark.taught = lesson, lesson.vowel

    def skip(self) -> None:
        self._calibration.skip()
        self._fault = None

    def view(self) -> dict[str, Any]:
        prompt, takes = self._calibration.prompt, self._calibration.takes
        asked = {"vowel": prompt.vowel.ipa, "take": prompt.number} if prompt else {}
        return {"kind": "calibration", "takes": takes, "fault": self._fault, **asked}
