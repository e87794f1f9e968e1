"""What both learners do alike."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vowelscope.learning.consistent_subset import ConsistentSubset
from vowelscope.learning.guard_zone import GuardZoneLearner

pytestmark = pytest.mark.parametrize("kind", [GuardZoneLearner, ConsistentSubset])
CENTRES = np.array([[0, 0], [4, 0], [0, 4]])


def clouds(seed):
    labels = np.repeat([0, 1, 2], 10)
    return np.random.default_rng(seed).normal(CENTRES[labels], 0.5), labels


@given(st.integers(0, 1000))
def test_votes_are_shares_and_the_most_win(kind, seed):
    learner, (points, _) = kind().fit(*clouds(seed)), clouds(seed + 1)
    assert learner.votes(points).sum(axis=1) == pytest.approx(1)
    assert (learner.votes(points).argmax(axis=1) == learner.predict(points)).all()
    assert learner.predict(CENTRES).tolist() == [0, 1, 2]


@given(st.integers(0, 1000))
def test_a_copy_learns_on_its_own_and_its_state_restores_it(kind, seed):
    learner, newcomer = kind().fit(*clouds(seed)), [[7, 1]]
    twin = learner.copy()
    twin.extend(np.random.default_rng(seed).normal(newcomer * 20, 0.3), [2] * 20)
    assert (learner.predict(newcomer), twin.predict(newcomer)) == (1, 2)
    assert kind.from_state(twin.state()).predict(newcomer) == 2
