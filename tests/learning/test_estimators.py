import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.utils.estimator_checks import check_estimator

from vowelscope.learning.estimators import ConsistentSubsetClassifier, GuardZoneClassifier
from vowelscope.learning.guard_zone import GuardZoneLearner

both = pytest.mark.parametrize("kind", [GuardZoneClassifier, ConsistentSubsetClassifier])
CENTRES = {"u": (0, 0), "a": (10, 0), "i": (0, 10)}
LABELS = np.repeat(list(CENTRES), 20)
VECTORS = np.random.default_rng(0).normal([CENTRES[label] for label in LABELS])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize(
    "estimator",
    [
        GuardZoneClassifier(),
        GuardZoneClassifier(rule="paper"),
        *(ConsistentSubsetClassifier(rule=rule) for rule in ("nearest", "power", "serial")),
    ],
    ids=repr,
)
def test_scikit_learns_checks_pass(estimator):
    check_estimator(estimator)


@both
def test_classes_may_arrive_in_any_batch(kind):
    estimator = kind().partial_fit(VECTORS[:1], LABELS[:1], classes=list(CENTRES))
    assert estimator.predict_proba(VECTORS[-1:]).tolist() == [[0, 0, 1]]
    for batch in np.array_split(np.arange(1, 60), 7):
        estimator.partial_fit(VECTORS[batch], LABELS[batch])
    assert estimator.score(VECTORS, LABELS) == 1
    with pytest.raises(ValueError, match="not among"):
        estimator.partial_fit([[0, 0]], ["o"])


def test_labelled_batches_add_up_to_one_fit():
    estimator = GuardZoneClassifier()
    for x, label in zip(VECTORS, LABELS, strict=True):
        estimator.partial_fit([x], [label], classes=list(CENTRES))
    whole = GuardZoneClassifier().fit(VECTORS, LABELS)
    np.testing.assert_allclose(estimator.predict_proba(VECTORS), whole.predict_proba(VECTORS))


def test_the_estimators_defaults_are_the_learners():
    assert vars(GuardZoneLearner(**GuardZoneClassifier().get_params())) == vars(GuardZoneLearner())


@both
def test_without_labels_it_learns_only_from_sure_decisions(kind):
    with pytest.raises(NotFittedError):
        kind().partial_fit(VECTORS)
    estimator = kind().fit(VECTORS, LABELS)
    assert estimator.partial_fit([[10, 0], [5, 5], [500, 300]]).learned_.tolist() == [True, False, False]


def test_without_labels_the_guard_zone_follows_a_shifted_speaker():
    estimator = GuardZoneClassifier().fit(VECTORS, LABELS)
    estimator.partial_fit(np.tile(VECTORS + 1, (20, 1)))
    shifts = estimator.learner_.means - [CENTRES[label] for label in estimator.classes_]
    np.testing.assert_allclose(shifts, 1, atol=0.6)
