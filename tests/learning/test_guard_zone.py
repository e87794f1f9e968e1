import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import chi2, multivariate_normal

from vowelscope.learning.guard_zone import GuardZoneLearner, squared_radius

seeds = st.integers(0, 2**32 - 1)
dimensions = st.integers(1, 11)
rules = st.sampled_from(["safe", "paper", "plain"])


def clouds(seed, size, each=30):
    rng = np.random.default_rng(seed)
    y = np.tile(np.arange(3), each)
    return rng.normal(0, 4, (3, size))[y] + rng.normal(size=(len(y), size)) * rng.uniform(0.5, 2, size), y


def one_class(deviations, **settings):
    covariance = np.diag(np.square(deviations, dtype=float))
    return GuardZoneLearner.from_statistics([np.zeros(len(deviations))], [covariance], [1e6], **settings)


@given(seeds, dimensions)
def test_the_papers_classifier_is_gaussian_maximum_likelihood(seed, size):
    X, y = clouds(seed, size)
    densities = [
        multivariate_normal(X[y == k].mean(axis=0), np.cov(X[y == k].T, bias=True)) for k in range(3)
    ]
    expected = np.column_stack([density.logpdf(X) for density in densities])
    learner = GuardZoneLearner(rule="paper").fit(X, y)
    np.testing.assert_allclose(learner.log_likelihoods(X), expected, rtol=1e-4, atol=1e-4)
    assert (learner.predict(X) == expected.argmax(axis=1)).all()


@given(seeds, dimensions, st.integers(3, 89), rules)
def test_recursive_updates_equal_one_fit(seed, size, start, rule):
    X, y = clouds(seed, size)
    learner = GuardZoneLearner(rule=rule).fit(X[:start], y[:start])
    for x, label in zip(X[start:], y[start:], strict=True):
        learner.update(x, label)
    whole = GuardZoneLearner(rule=rule).fit(X, y)
    for name in ("means", "covariances", "counts"):
        np.testing.assert_allclose(getattr(learner, name), getattr(whole, name), atol=1e-9)


@given(seeds, dimensions, rules)
def test_an_observation_changes_only_an_accepting_class(seed, size, rule):
    X, y = clouds(seed, size)
    learner = GuardZoneLearner(rule=rule).fit(X[:60], y[:60])
    for x in X[60:]:
        before = learner.copy()
        label, learned = learner.observe(x)
        assert (label, learned) == (before.predict(x)[0], before.accepts(x, label))
        changed = (learner.log_likelihoods(X) != before.log_likelihoods(X)).any(axis=0)
        assert np.flatnonzero(changed).tolist() == ([label] if learned else [])


@given(arrays(float, (6, 3), elements=st.sampled_from([0, 0.1, 1, -1e6, 1e-6])), st.integers(1, 6), rules)
def test_equal_single_and_constant_samples_stay_finite(X, classes, rule):
    learner = GuardZoneLearner(rule=rule, memory=2).fit(X, np.arange(6) % classes)
    for x in [*X, *X]:
        learner.observe(x)
    assert np.isfinite(learner.log_likelihoods(X + 1)).all()


@given(seeds, dimensions, st.sampled_from([1e-6, 1e6]))
def test_decisions_ignore_the_unit_and_a_constant_feature(seed, size, unit):
    X, y = clouds(seed, size)
    padded = np.column_stack([X * unit, np.full(len(X), 0.1)])
    expected = GuardZoneLearner(rule="paper").fit(X, y).predict(X)
    assert (GuardZoneLearner(rule="paper").fit(padded, y).predict(padded) == expected).all()


@pytest.mark.parametrize(
    ("settings", "edge"),
    [
        # At t along the wide axis of SDs 1 and 2: DPS = t²/4, and λ = (1 + α) t/2.
        ({"rule": "paper", "alpha": 0.1}, 2.2),
        ({"rule": "paper", "alpha": 0.9}, 3.8),
        ({"rule": "paper", "extent": 4}, 4),
        ({"rule": "plain", "extent": 4}, 8),
        ({"rule": "safe", "alpha": 0.1}, 2.2 * chi2.ppf(0.99, 2) ** 0.5),
        ({"rule": "safe", "alpha": 0.9}, 2 * chi2.ppf(0.999, 2) ** 0.5),
    ],
)
def test_the_zone_ends_where_the_equations_say(settings, edge):
    learner = one_class([1, 2], **settings)
    assert learner.accepts([0, 0.97 * edge], 0)
    assert not learner.accepts([0, 1.03 * edge], 0)


def test_the_plain_reading_looks_only_at_direction():
    learner = one_class([1, 2], rule="plain", alpha=0.5)
    assert learner.accepts([0, 200], 0)
    assert not learner.accepts([0.01, 0], 0)


def test_the_first_extent_is_kept():
    learner = one_class([1, 2], rule="plain", alpha=0.5, extent="first")
    assert [learner.observe([0, t])[1] for t in (4, 5.9, 6.1)] == [True, True, False]


@pytest.mark.parametrize("size", [2, 4, 11, 30])
def test_the_default_zone_grows_with_the_dimension(size):
    learner = one_class(np.ones(size))
    samples = np.random.default_rng(0).normal(size=(500, size))
    assert np.mean([learner.accepts(x, 0) for x in samples]) > 0.97
    assert not any(learner.accepts(x * 9 / np.linalg.norm(x), 0) for x in samples)
    assert squared_radius(0.99, size) == pytest.approx(chi2.ppf(0.99, size), rel=0.01)


def test_a_close_call_or_a_rivals_sample_teaches_nothing():
    learner = GuardZoneLearner.from_statistics([[-1], [1]], [[[1]], [[1]]], [10, 10])
    assert [learner.accepts([x], 1) for x in (-0.6, 0.4, 0.6)] == [False, False, True]


def test_drilling_one_sample_does_not_collapse_its_class():
    X, y = clouds(0, 4)
    learner = GuardZoneLearner(memory=10).fit(X, y)
    before = learner.shrunk_covariances[0].diagonal().copy()
    for _ in range(300):
        learner.update(X[0], 0)
    np.testing.assert_allclose(learner.means[0], X[0])
    assert (learner.shrunk_covariances[0].diagonal() > 0.3 * before).all()


def test_its_own_decision_counts_for_less_than_a_label():
    learner = GuardZoneLearner.from_statistics([[0]], [[[1]]], [1])
    assert learner.observe([1]) == (0, True)
    assert learner.means[0, 0] == pytest.approx(0.25 / 1.25)


@pytest.mark.parametrize("x", [[np.nan, 0], [np.inf, 0], [0], [[0, 0], [0, 0]]])
def test_a_bad_vector_is_refused_and_changes_nothing(x):
    learner = one_class([1, 2])
    with pytest.raises(ValueError):
        learner.update(x, 0)
    assert learner.counts[0] == 1e6


@pytest.mark.parametrize(
    "settings", [{"rule": "x"}, {"alpha": 2}, {"extent": "x"}, {"extent": -1}, {"outer": 3}, {"memory": 0}]
)
def test_bad_settings_are_named(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        GuardZoneLearner(**settings)


def test_a_class_without_samples_is_named():
    with pytest.raises(ValueError, match="class 1"):
        GuardZoneLearner().fit([[0], [1]], [0, 2])
