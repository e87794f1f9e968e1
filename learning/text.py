"""Users' text, made safe to show."""

import re

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """The text on one line, with nothing left in it that a terminal would obey."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], str(text))


def csv_cell(value: object) -> object:
    """A value as a spreadsheet should get it."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, tuple):
        return " ".join(value)
    if isinstance(value, str):
        # A spreadsheet would run text that starts like a formula.
        return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + printable(value)
    return value
