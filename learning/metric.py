"""Learns the space in which an expert's two learners work."""

import numpy as np

_MOST_DIMENSIONS = 14
_STEPS = 60


def discriminant_axes(means: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Linear discriminant analysis: a map (features, d) after which the spread within vowels is round."""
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
    stiffness: float,
) -> np.ndarray:
    """The axes, turned so that each point's own mean is the nearest as surely as can be.

    Discriminant analysis spends itself on vowels that are far apart anyway; this attends to neighbours.
    `stiffness` is how many vowels' worth of evidence it takes to bend the axes from where they start.
    """
    # Slow to load, and the workers that measure for a fit have no use for it.
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    root = np.linalg.cholesky(covariance)
    whitener, start = np.linalg.inv(root).T, root.T @ axes
    centre = means.mean(axis=0)
    points, means = (points - centre) @ whitener, (means - centre) @ whitener
    weights = weights / np.bincount(labels, weights)[labels]
    stiffness *= (weights**2).sum() / weights.sum() ** 2
    wanted = np.eye(len(means))[labels]
    weights = weights[:, None] / weights.sum()

    def cost(flat: np.ndarray) -> tuple[float, np.ndarray]:
        turned = flat.reshape(start.shape)
        homes = means @ turned
        chances = log_softmax(points @ (turned @ homes.T) - (homes**2).sum(axis=1) / 2, axis=1)
        surprises = weights * (np.exp(chances) - wanted)
        pulls = points.T @ surprises
        slope = pulls @ homes + means.T @ (pulls.T @ turned - surprises.sum(axis=0)[:, None] * homes)
        bend = turned - start
        loss = stiffness * (bend**2).sum() - (weights * wanted * chances).sum()
        return loss, (slope + 2 * stiffness * bend).ravel()

    best = minimize(cost, start.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
    return whitener @ best.x.reshape(start.shape)
