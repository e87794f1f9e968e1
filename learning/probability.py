"""Log odds and log scores to probabilities. SciPy has both, but takes too long to load."""

from typing import Any

import numpy as np


def sigmoid(log_odds: Any) -> Any:
    """By way of tanh, which can't overflow."""
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def softmax(scores: np.ndarray) -> np.ndarray:
    """Each row's log probabilities, known up to a constant, as probabilities."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
