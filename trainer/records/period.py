"""The days that a report covers."""

import math
import re
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Annotated

from pydantic import BeforeValidator, Field


def _spelled_in_full(day: object) -> object:
    """Left to itself, pydantic would take a number or a time for a date too."""
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", str(day)):
        raise ValueError("a day is written YYYY-MM-DD")
    return day


Day = Annotated[date, Field(ge=date(1971, 1, 1), lt=date(3000, 1, 1)), BeforeValidator(_spelled_in_full)]
"""One that every system can turn into seconds."""


@dataclass(frozen=True)
class Period:
    """Both ends belong to it, in local time. None leaves an end open."""

    first: date | None = None
    last: date | None = None

    @property
    def seconds(self) -> tuple[float, float]:
        return (
            datetime.combine(self.first, time.min).timestamp() if self.first else -math.inf,
            datetime.combine(self.last, time.max).timestamp() if self.last else math.inf,
        )

    def __contains__(self, day: date) -> bool:
        return (self.first or day) <= day <= (self.last or day)


ALWAYS = Period()
