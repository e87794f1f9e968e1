"""A date of birth: YYYY-MM-DD, or YYYY-MM if it is only estimated from an age."""

from datetime import date
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

AGE_RANGE = (2, 99)
"""Years. Anything outside it is a typing error."""


def is_estimated(born: str) -> bool:
    return len(born) == len("YYYY-MM")


def age_of(born: str, today: date | None = None) -> float:
    """In years. Its whole part goes up on the birthday."""
    birth, today = _as_date(born), today or date.today()
    # In a leap year, every birthday exists.
    days = (today.replace(year=2000) - birth.replace(year=2000)).days
    return today.year - birth.year + days / 366


def estimated_from(age: float) -> str:
    today = date.today()
    year, month = divmod(12 * today.year + today.month - 1 - round(12 * age), 12)
    return f"{year}-{month + 1:02}"


def checked_birthday(day: date) -> str:
    """For a date that someone has typed."""
    if not AGE_RANGE[0] <= age_of(day.isoformat()) < AGE_RANGE[1] + 1:
        raise ValueError(f"The date of birth must give an age from {AGE_RANGE[0]} to {AGE_RANGE[1]}")
    return day.isoformat()


def _as_date(born: str) -> date:
    return date.fromisoformat(f"{born}-01" if is_estimated(born) else born)


Born = Annotated[
    str,
    Field(pattern=r"^\d{4}-\d\d(-\d\d)?$"),
    AfterValidator(lambda born: _as_date(born) and born),
    BeforeValidator(lambda given: estimated_from(given) if isinstance(given, int | float) else given),
]
"""An age in years may stand in its place."""
