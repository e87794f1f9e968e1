"""Grocholewski's experiment: the consistent subset against as many clusters, Hart's rule and the full set."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.model_selection import GroupKFold
from sklearn.preprocessing import StandardScaler

from research.benchmarks.cases import CHILDREN
from research.corpora import CORPORA, ROOT, TABLES, load, manifest, numbers, read_rows
from vowelscope.features.bands import Bands
from vowelscope.features.spectrum import FRAME_SECONDS, SpectrumStream
from vowelscope.learning.consistent_subset import ConsistentSubset

LIKE_POLISH = ["i", "ɪ", "ɛ", "ɑ", "ɔ", "u"]
FRAMES = 11  # a word; six vowels of six children then give 396 samples, to the paper's 397
CHILD_SIZE = 1.25
METHODS = ["Subset, nearest", "Subset, power", "Subset, serial", "k-means", "Hart", "Full set"]
Split = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Task:
    title: str
    vectors: np.ndarray
    vowels: np.ndarray
    splits: list[Split]
    """Training and test rows, of different speakers."""
    standardize: bool = True


def by_speaker(speakers: np.ndarray) -> list[Split]:
    return list(GroupKFold(5).split(speakers, groups=speakers))


def two_bands(row: dict[str, str]) -> np.ndarray:
    """Centres and energies of two fixed bands, in frames from 20 to 60% of the published vowel."""
    spectra = SpectrumStream().push(load(CORPORA / "hillenbrand" / row["file"]))
    assert spectra is not None
    start, end = numbers(row, "start", "end")
    frames = (start + (end - start) * np.linspace(0.2, 0.6, FRAMES)) / FRAME_SECONDS
    power = spectra.power[np.searchsorted(np.flatnonzero(spectra.audible), frames.round())]
    return Bands().features(power, np.full(FRAMES, np.log(CHILD_SIZE)))[:, :4]


def tasks() -> Iterator[Task]:
    rows = [row for row in manifest("hillenbrand") if row["group"] in CHILDREN]
    bands = np.concatenate([two_bands(row) for row in rows])
    vowels, speakers = (np.repeat([row[name] for row in rows], FRAMES) for name in ("vowel", "speaker"))
    rng = np.random.default_rng(0)
    sixes = [np.isin(speakers, rng.choice(np.unique(speakers), 6, replace=False)) for _ in range(30)]
    wanted = np.isin(vowels, LIKE_POLISH)
    splits = [(np.flatnonzero(wanted & six), np.flatnonzero(wanted & ~six)) for six in sixes]
    yield Task("Bands, 6 vowels, 6 children", bands, vowels, splits)
    yield Task("Bands, 12 vowels, all children", bands, vowels, by_speaker(speakers))

    rows = read_rows(TABLES / "peterson_barney.csv")
    formants = np.log([numbers(row, "f0", "f1", "f2", "f3") for row in rows])
    vowels, speakers = (np.array([row[name] for row in rows]) for name in ("vowel", "speaker"))
    yield Task("Peterson & Barney", formants, vowels, by_speaker(speakers))

    rows = read_rows(TABLES / "deterding.csv")
    ratios = np.array([numbers(row, *(f"x{n}" for n in range(1, 11))) for row in rows])
    vowels, training = (
        np.array([row["word"] for row in rows]),
        np.array([row["split"] == "train" for row in rows]),
    )
    yield Task("Deterding", ratios, vowels, [(np.flatnonzero(training), np.flatnonzero(~training))], False)


def hart(vectors: np.ndarray, labels: np.ndarray) -> list[int]:
    """The condensed nearest neighbour rule: keep whatever those kept so far get wrong."""
    distances = cdist(vectors, vectors)
    order = np.random.default_rng(0).permutation(len(labels))
    kept, count = [order[0]], 0
    while count < len(kept):
        count = len(kept)
        for row in order:
            if labels[kept[distances[row, kept].argmin()]] != labels[row] and row not in kept:
                kept.append(row)
    return kept


def clusters(vectors: np.ndarray, labels: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Centres found without labels, as the paper describes them, each named by its majority."""
    means = KMeans(count, n_init=3, random_state=0).fit(vectors)
    names = [np.bincount(labels[means.labels_ == centre]).argmax() for centre in range(count)]
    return means.cluster_centers_, np.array(names)


def compare(task: Task, training: np.ndarray, test: np.ndarray) -> list[float]:
    """Percent kept by the subset and by Hart's rule, then each method's percent of errors."""
    vectors = task.vectors
    if task.standardize:
        vectors = StandardScaler().fit(vectors[training]).transform(vectors)
    labels = np.unique(task.vowels, return_inverse=True)[1]
    known, names, unknown = vectors[training], labels[training], vectors[test]
    subset, condensed = ConsistentSubset().fit(known, names), hart(known, names)
    answers = [
        ConsistentSubset.from_state(subset.state(), rule=rule).predict(unknown)
        for rule in ("nearest", "power", "serial")
    ]
    references = [
        clusters(known, names, len(subset.powers)),
        (known[condensed], names[condensed]),
        (known, names),
    ]
    answers += [point_names[cdist(unknown, points).argmin(axis=1)] for points, point_names in references]
    kept = [100 * len(each) / len(known) for each in (subset.powers, condensed)]
    return kept + [100 * np.mean(each != labels[test]) for each in answers]


def main() -> None:
    print("| Data | Samples | Kept | Kept by Hart |", " | ".join(METHODS), "|\n" + "|---" * 10 + "|")
    figure = Figure(figsize=(11, 3), layout="constrained")
    colours = ["tab:blue"] * 3 + ["tab:orange", "0.6", "0.3"]
    for panel, task in zip(figure.subplots(1, 4, sharey=True), tasks(), strict=True):
        figures = np.mean([compare(task, *split) for split in task.splits], axis=0)
        samples = np.mean([len(training) for training, _ in task.splits])
        print(f"| {task.title} | {samples:,.0f} |", " | ".join(f"{each:.1f}" for each in figures), "|")
        panel.bar_label(panel.barh(METHODS, figures[2:], color=colours), fmt="%.1f", padding=2)
        panel.set_title(f"{task.title}\n{figures[0]:.0f}% kept", fontsize=11)
        panel.set(xlabel="% errors on other speakers", xlim=(0, 1.22 * figures[2:].max()), ylim=(5.6, -0.6))
    figure.savefig(ROOT / "docs" / "images" / "consistent-subset.png", dpi=100)


if __name__ == "__main__":
    main()
