"""The names of the measurements in a table's rows."""

from typing import Any

from vowelscope.learning.measurements import POINTS

Row = dict[str, Any]

FORMANTS = ("f1", "f2", "f3")
COURSE = tuple(f"{formant}_{point * 100:.0f}" for point in POINTS for formant in FORMANTS)
"""`f1_20` is F1 at 20% of the vowel."""
