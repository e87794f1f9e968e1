"""Pal, Pathak and Basu's experiments: learning on from five samples a vowel."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from research.corpora import ROOT, TABLES, numbers, read_rows
from vowelscope.learning.guard_zone import GuardZoneLearner

ORDERS = 100
ALPHAS = [tenths / 10 for tenths in range(1, 10)]
READINGS = {"paper": "eq. 15 as printed", "plain": "plain distance"}
Order = tuple[np.ndarray, np.ndarray]
"""The rows to start from, and the rows that follow."""


def draw_order(labels: np.ndarray, allowed: np.ndarray, rng: np.random.Generator) -> Order:
    start = [rng.choice(np.flatnonzero(allowed & (labels == each)), 5, False) for each in np.unique(labels)]
    return np.concatenate(start), rng.permutation(np.setdiff1d(np.arange(len(labels)), start))


def scorer(vectors: np.ndarray, labels: np.ndarray, orders: list[Order]) -> Callable[..., np.ndarray]:
    def score(teacher: str = "self", **settings: Any) -> np.ndarray:
        """Cumulative percent right (orders, samples), each sample classified before it is learned."""
        right = []
        for start, stream in orders:
            learner = GuardZoneLearner(**settings).fit(vectors[start], labels[start])
            answers = learner.predict(vectors[stream])
            for step, row in enumerate(stream):
                if teacher == "self":
                    answers[step], _ = learner.observe(vectors[row])
                elif teacher == "truth":
                    answers[step] = learner.predict(vectors[row])[0]
                    learner.update(vectors[row], labels[row])
            right.append(answers == labels[stream])
        return 100 * np.cumsum(right, axis=1) / np.arange(1, len(right[0]) + 1)

    return score


def summary(scores: np.ndarray, frozen: np.ndarray) -> str:
    """The final score, and its gain over no learning with a 95% interval from the paired orders."""
    gains = scores[:, -1] - frozen[:, -1]
    interval = 1.96 * gains.std(ddof=1) / np.sqrt(len(gains))
    return f"{scores[:, -1].mean():.1f} ({gains.mean():+.1f} ± {interval:.1f})"


def telugu() -> None:
    rows = read_rows(TABLES / "telugu.csv")
    hertz = np.array([numbers(row, "f1", "f2", "f3") for row in rows])
    labels = np.array([int(row["class"]) - 1 for row in rows])
    orders = [draw_order(labels, labels >= 0, np.random.default_rng(seed)) for seed in range(ORDERS)]
    score = scorer(hertz, labels, orders)
    frozen, told, default = score("none", rule="paper"), score("truth", rule="paper"), score()
    print(f"Telugu, {ORDERS} orders\nno learning: {frozen[:, -1].mean():.1f}")
    print("told the true class:", summary(told, frozen))
    print("every own decision:", summary(score(rule="paper", extent=np.inf), frozen))

    figure = Figure(figsize=(11, 4.6), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    samples = np.arange(50, frozen.shape[1] + 1)  # earlier scores are too few to mean much
    for panel, (rule, title) in zip(panels, READINGS.items(), strict=True):
        curves = [("told the true class", told, "black", "-"), ("default learner", default, "tab:green", "-")]
        for alpha in reversed(ALPHAS):
            colour = f"#{int(210 - 210 * alpha):02x}{int(225 - 190 * alpha):02x}{int(255 - 100 * alpha):02x}"
            curves.append((f"α = {alpha}", score(rule=rule, alpha=alpha), colour, "-"))
        for name, extent, style in [("1/2", 0.5, "--"), ("1/√2", 0.5**0.5, "-."), ("first", "first", ":")]:
            curves.append(
                (f"λ fixed: {name}", score(rule=rule, alpha=0.5, extent=extent), "tab:orange", style)
            )
        for name, scores, _, _ in curves[2:]:
            print(f"{title}, {name}:", summary(scores, frozen), flush=True)
        for name, scores, colour, style in [*curves, ("no learning", frozen, "black", ":")]:
            panel.plot(samples, scores.mean(axis=0)[samples - 1], style, color=colour, label=name)
        panel.set(title=f"Telugu vowels, {title}", xlabel="Samples heard")
        panel.grid(alpha=0.3)
    panels[0].set(ylabel=f"Cumulative % right, mean of {ORDERS} orders")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(ROOT / "docs" / "images" / "guard-zone-telugu.png", dpi=100)

    for unit, vectors in [("Hz", hertz), ("log Hz", np.log(hertz))]:
        score = scorer(vectors, labels, orders)
        frozen = score("none")
        print(f"default learner, {unit}: no learning {frozen[:, -1].mean():.1f},", end=" ")
        print(f"self-supervised {summary(score(), frozen)}, told {summary(score('truth'), frozen)}")


def weak_starts() -> None:
    """Deterding's men in three features: the table with speakers that has five samples of each vowel."""
    rows = [row for row in read_rows(TABLES / "deterding.csv") if row["sex"] == "m"]
    vectors = np.array([numbers(row, "x1", "x2", "x3") for row in rows])
    labels = np.array([int(row["class"]) - 1 for row in rows])
    speakers = np.array([row["speaker"] for row in rows])
    figure = Figure(figsize=(11, 4), layout="constrained")
    starts = [("Very weak start: one speaker", 1, (0.7, 0.9)), ("Not too weak: all speakers", 8, (0.1, 0.3))]
    for panel, (start, count, claimed) in zip(figure.subplots(1, 2), starts, strict=True):
        orders = [
            draw_order(labels, np.isin(speakers, rng.permutation(np.unique(speakers))[:count]), rng)
            for rng in map(np.random.default_rng, range(ORDERS))
        ]
        score = scorer(vectors, labels, orders)
        frozen, told = score("none", rule="paper"), score("truth", rule="paper")
        print(f"\n{start}\nno learning: {frozen[:, -1].mean():.1f}, told: {summary(told, frozen)}")
        for rule, title in READINGS.items():
            scores = np.array([score(rule=rule, alpha=alpha) for alpha in ALPHAS])
            low, high = scores[:3].mean(axis=0), scores[-3:].mean(axis=0)
            print(f"{title}: α 0.1–0.3 {low[:, -1].mean():.1f}, α 0.7–0.9 {summary(high, low)}", flush=True)
            gains = scores[:, :, -1] - frozen[:, -1]
            intervals = 1.96 * gains.std(axis=1, ddof=1) / np.sqrt(ORDERS)
            panel.errorbar(ALPHAS, gains.mean(axis=1), intervals, marker="o", capsize=3, label=title)
        panel.axhline(0, color="black", linestyle=":", label="no learning")
        panel.axvspan(*claimed, color="0.9", label="best α in the paper")
        panel.set(title=start, xlabel="α", ylabel="Points gained over no learning")
    figure.legend(*panel.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(ROOT / "docs" / "images" / "guard-zone-starts.png", dpi=100)


if __name__ == "__main__":
    telugu()
    weak_starts()
