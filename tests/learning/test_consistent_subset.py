import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from vowelscope.learning.consistent_subset import ConsistentSubset

rules = st.sampled_from(["nearest", "power", "serial"])


@st.composite
def learning_sets(draw):
    """Points on a grid: a coarse one is full of ties and conflicts, an offset one tests the rounding."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    count, size = draw(st.integers(1, 60)), draw(st.integers(1, 5))
    y = rng.integers(draw(st.integers(1, 4)), size=count)
    steps = draw(st.sampled_from([3, 8, 1000]))
    grid = rng.integers(steps, size=(count, size)) + y[:, None] * draw(st.sampled_from([0, steps // 2]))
    return grid * draw(st.sampled_from([1, 0.1, 1e-5])) + draw(st.sampled_from([0, 0.3, 1e4])), y


def assert_consistent(matcher):
    X, y, chosen = matcher.vectors, matcher.labels, matcher.representatives
    distances = cdist(X, X)
    to_rivals = np.where(y[:, None] == y, np.inf, distances)
    clear = to_rivals.min(axis=1) > 0
    assert matcher.conflicts.tolist() == np.flatnonzero(~clear).tolist()
    assert (y[chosen[distances[:, chosen].argmin(axis=1)]] == y)[clear].all()
    assert (matcher.predict(X) == y)[clear].all()
    np.testing.assert_allclose(matcher.radii, to_rivals.min(axis=1)[chosen], rtol=1e-6)
    assert np.bincount(y[chosen], matcher.powers).tolist() == np.bincount(y).tolist()
    assert (np.diff(matcher.powers) <= 0).all()


@settings(max_examples=100)
@given(learning_sets(), rules)
def test_every_training_vector_is_right_apart_from_reported_conflicts(learning_set, rule):
    assert_consistent(ConsistentSubset(rule="nearest").fit(*learning_set))
    votes = ConsistentSubset(rule=rule).fit(*learning_set).votes(learning_set[0] + 0.05)
    assert (votes >= 0).all()
    np.testing.assert_allclose(votes.sum(axis=1), 1)


@settings(max_examples=60)
@given(learning_sets(), st.integers(1, 20), st.integers(1, 6))
def test_adding_keeps_it_consistent_and_keeps_only_the_newest(learning_set, start, capacity):
    X, y = learning_set
    matcher = ConsistentSubset(rule="nearest", capacity=capacity).fit(X[:start], y[:start])
    for x, label in zip(X[start:], y[start:], strict=True):
        matcher.add(x, label)
        assert_consistent(matcher)
    kept = [i for i in range(len(y)) if i < start or (y[i:] == y[i]).sum() <= capacity]
    np.testing.assert_array_equal(matcher.vectors, X[kept])


@given(learning_sets())
def test_it_follows_the_papers_steps(learning_set):
    X, y = learning_set
    X = X + np.random.default_rng(0).normal(size=X.shape)  # no ties
    distances = cdist(X, X)
    stands_for = distances < np.where(y[:, None] == y, np.inf, distances).min(axis=1)
    expected = {}
    while stands_for.any():
        best = stands_for.sum(axis=1).argmax()
        expected[best] = stands_for[best].sum()
        stands_for[:, stands_for[best].copy()] = False
    assert ConsistentSubset().fit(X, y).powers.tolist() == list(expected.values())


@given(learning_sets())
def test_copies_and_restored_states_go_on_independently(learning_set):
    X, y = learning_set
    matcher = ConsistentSubset(capacity=2).fit(X, y)
    matcher.add(X[0] + 1, 0)
    before = {name: array.copy() for name, array in matcher.state().items()}
    twins = matcher.copy(), ConsistentSubset.from_state(matcher.state(), capacity=2)
    for twin in twins:
        for x, label in zip(X[:8] + 0.01, y[::-1], strict=False):
            twin.add(x, label)
    np.testing.assert_equal(twins[0].state(), twins[1].state())
    np.testing.assert_equal(matcher.state(), before)


@pytest.mark.parametrize(
    ("rule", "labels"), [("nearest", [1, 1, 1]), ("power", [0, 1, 1]), ("serial", [0, 0, 1])]
)
def test_the_three_rules_differ_between_a_crowd_and_a_loner(rule, labels):
    matcher = ConsistentSubset(rule=rule).fit([[0], [1], [1], [1], [1], [10]], [0, 0, 0, 0, 0, 1])
    assert (matcher.representatives.tolist(), matcher.powers.tolist()) == ([0, 5], [5, 1])
    assert matcher.radii.tolist() == [10, 9]
    assert matcher.predict([[5.3], [9], [30]]).tolist() == labels


def test_representatives_do_not_pile_up_after_intruders_leave():
    rng = np.random.default_rng(0)
    y = np.arange(200) % 2
    matcher = ConsistentSubset(capacity=5).fit(rng.normal(size=(200, 2)) + 20 * y[:, None], y)
    for x in [*rng.normal(size=(100, 2)), *rng.normal(20, 1, (5, 2))]:
        matcher.add(x, 1)
    assert len(matcher.representatives) <= 4


def test_memory_is_far_from_quadratic_when_every_pair_can_represent_each_other():
    y = np.arange(4000) % 2
    X = np.random.default_rng(0).normal(size=(len(y), 3)) + 100 * y[:, None]
    tracemalloc.start()
    matcher = ConsistentSubset().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert matcher.powers.tolist() == [2000, 2000]
    assert peak < len(y) ** 2 / 2


@pytest.mark.parametrize(("x", "label"), [([np.nan], 0), ([1, 2], 0), ([1], -1), ([1], "a")])
def test_a_bad_addition_is_refused_and_changes_nothing(x, label):
    matcher = ConsistentSubset(rule="nearest").fit([[0], [1]], [0, 1])
    with pytest.raises(ValueError):
        matcher.add(x, label)
    assert len(matcher.vectors) == 2
    assert_consistent(matcher)
