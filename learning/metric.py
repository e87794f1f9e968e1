"""Learns the space in which an expert's two learners work."""

import numpy as np

_MOST_DIMENSIONS = 14
"""What the 15 vowels of English need. A larger set gets no more, which bounds its time and size."""
_STEPS = 60
"""Of L-BFGS. It starts from discriminant analysis, and so has little way to go."""


def discriminant_axes(means: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Linear discriminant analysis: a map (features, d) that whitens the covariance within vowels."""
    whitener = np.linalg.inv(np.linalg.cholesky(covariance)).T
    directions = np.linalg.svd((means - means.mean(axis=0)) @ whitener)[2]
    return whitener @ directions[: min(max(len(means) - 1, 4), _MOST_DIMENSIONS)].T


def sharpened(
    axes: np.ndarray,
    covariance: np.ndarray,
    means: np.ndarray,
    points: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    regularisation: float,
) -> np.ndarray:
    """Nearest-class-mean metric learning, which minimises the cross-entropy of the points' labels.

    Discriminant analysis favours vowels that are far apart anyway, and this attends to neighbours.
    `regularisation` holds the axes near where they start, with the weight of so many points.
    """
    # Slow to load, and the workers that measure for a fit have no use for it.
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    root = np.linalg.cholesky(covariance)
    whitener, start = np.linalg.inv(root).T, root.T @ axes
    centre = means.mean(axis=0)
    points, means = (points - centre) @ whitener, (means - centre) @ whitener
    weights = weights / np.bincount(labels, weights)[labels]
    regularisation *= (weights**2).sum() / weights.sum() ** 2
    wanted = np.eye(len(means))[labels]
    weights = weights[:, None] / weights.sum()

    def cost(flat: np.ndarray) -> tuple[float, np.ndarray]:
        turned = flat.reshape(start.shape)
        centres = means @ turned
        log_probabilities = log_softmax(points @ (turned @ centres.T) - (centres**2).sum(axis=1) / 2, axis=1)
        residuals = weights * (np.exp(log_probabilities) - wanted)
        pulls = points.T @ residuals
        gradient = pulls @ centres + means.T @ (pulls.T @ turned - residuals.sum(axis=0)[:, None] * centres)
        bend = turned - start
        loss = regularisation * (bend**2).sum() - (weights * wanted * log_probabilities).sum()
        return loss, (gradient + 2 * regularisation * bend).ravel()

    best = minimize(cost, start.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
    return whitener @ best.x.reshape(start.shape)
