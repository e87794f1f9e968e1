"""A child's attempts as CSV for a spreadsheet."""

import csv
import io

from vowelscope.learning.text import csv_cell
from vowelscope.profiles.tables import local_time
from vowelscope.trainer.records.practice_log import Attempt

COLUMNS = (
    *("child", "time", "vowel_set", "exercise", "feedback", "target", "hit", "overruled", "accepted"),
    *("closeness", "distance", "nearest", "advice", "tolerance", "seconds", "f0", "f1", "f2", "demo"),
    *("scorer", "front_end", "own_model", "context", "word", "level", "remarks"),
)


def attempts_csv(name: str, attempts: list[Attempt], compared: list[Attempt] | None = None) -> bytes:
    """With the attempts of a `compared` period, a last column tells the two apart."""
    text = io.StringIO()
    writer = csv.writer(text)
    columns = COLUMNS if compared is None else (*COLUMNS, "period")
    writer.writerow(columns)
    for period, attempt in [
        *(("compared", each) for each in compared or ()),
        *(("report", each) for each in attempts),
    ]:
        derived = {
            "child": name,
            "period": period,
            "time": local_time(attempt.time).isoformat(" ", "seconds"),
            "feedback": bool(attempt.feedback),
            "overruled": attempt.ruled_hit is not None,
            "accepted": attempt.accepted is not None,
            "own_model": attempt.own_model is not None,
            "demo": bool(attempt.demo),
        }
        writer.writerow(
            _cell(derived[each] if each in derived else getattr(attempt, each)) for each in columns
        )
    # Excel reads UTF-8 only after a byte-order mark.
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    return csv_cell(round(value, 3) if isinstance(value, float) else value)
