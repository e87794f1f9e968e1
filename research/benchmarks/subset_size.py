"""Time and peak memory for the consistent subset of 50,000 synthetic vectors, and the time of an addition."""

import resource
import sys
import time

import numpy as np

from vowelscope.learning.consistent_subset import ConsistentSubset

DIMENSIONS = 10


def clouds(count: int, classes: int, separation: float) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    labels = rng.integers(classes, size=count)
    return rng.normal(rng.normal(0, separation, (classes, DIMENSIONS))[labels]), labels


def main() -> None:
    print("| 50,000 vectors | Representatives | Seconds |\n|---|---|---|")
    # Well-separated classes are the hard case for memory: any object can represent its whole class.
    for name, classes, separation in [
        ("12 overlapping classes", 12, 1.5),
        ("2 well-separated classes", 2, 20),
    ]:
        vectors, labels = clouds(50_000, classes, separation)
        start = time.process_time()
        matcher = ConsistentSubset().fit(vectors, labels)
        print(
            f"| {name} | {len(matcher.representatives):,} | {time.process_time() - start:.0f} |", flush=True
        )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"\nPeak memory of the whole process: {peak / 1e6:.0f} MB")

    vectors, labels = clouds(4500, 12, 1.5)
    matcher = ConsistentSubset().fit(vectors[:1500], labels[:1500])
    milliseconds = []
    for vector, label in zip(vectors[1500:], labels[1500:], strict=True):
        start = time.process_time()
        matcher.add(vector, label)
        milliseconds.append(1000 * (time.process_time() - start))
    print(
        f"Adding to 1,500 vectors: median {np.median(milliseconds):.2f} ms, worst {max(milliseconds):.1f} ms"
    )


if __name__ == "__main__":
    main()
