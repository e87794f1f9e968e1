from dataclasses import replace

import numpy as np
import pytest
from voices import hear, spaced

from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.learning.vowel_set import built_in_set
from vowelscope.realtime.models import load_model
from vowelscope.trainer.drawing import chart
from vowelscope.trainer.scoring import Scorer

FORMANTS = {vowel.ipa: np.array(vowel.formants) for vowel in built_in_set("es").vowels}
CENTRE = np.mean(list(FORMANTS.values()), axis=0)


def attempt(ipa, pull=0.0, model="es"):
    formants = FORMANTS[ipa] + pull * (CENTRE - FORMANTS[ipa])
    (record,) = hear(spaced(synthesize_vowel(formants, 280, size=1.38)), model)
    return record


def scorer(**options):
    return Scorer(load_model("es"), **{"age": 6} | options)


@pytest.mark.parametrize("said", "ieaou")
def test_a_vowel_hits_its_own_target_alone(said):
    verdicts = [scorer().score(attempt(said), target) for target in FORMANTS]
    assert [each.target for each in verdicts if each.hit] == [said]
    assert all((each.closeness >= 0.5) == each.hit and (each.advice is None) == each.hit for each in verdicts)


@pytest.mark.parametrize("ipa", "iau")
def test_a_centralised_vowel_misses(ipa):
    assert not scorer().score(attempt(ipa, pull=0.6), ipa).hit


@pytest.mark.parametrize(
    ("said", "target", "advice"),
    [("o", "u", "close"), ("i", "e", "open"), ("a", "i", "close"), ("u", "i", "spread"), ("e", "o", "round")],
)
def test_advice_points_to_the_target(said, target, advice):
    assert scorer().score(attempt(said), target).advice == advice


def test_an_accepted_attempt_hits_and_moves_no_target():
    record = attempt("i", pull=0.6)
    moved = scorer(models={"i": [record.measurements]})
    assert moved.score(record, "i").hit
    assert not moved.score(attempt("a"), "i").hit
    assert chart(moved)["targets"] == chart(scorer())["targets"]


def test_tolerance_widens_the_target():
    records = [attempt("a", pull) for pull in np.linspace(0, 0.8, 9)]
    strict, lenient = (sum(scorer(tolerance=t).score(each, "a").hit for each in records) for t in (0.6, 1.6))
    assert strict < lenient


@pytest.mark.parametrize("said", "iao")
def test_a_model_that_another_network_measured_still_serves(said):
    record = attempt(said)
    older = {name: values for name, values in record.measurements.items() if not name.startswith("timbre")}
    assert scorer(models={"e": [older]}).score(record, "e").hit
    verdict = scorer().score(replace(record, measurements=older), said)
    assert verdict.distance == pytest.approx(scorer().score(record, said).distance, abs=0.3)
