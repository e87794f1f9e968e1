"""Lines for the person at the terminal. They go to standard error, so that standard output is only data."""

import re
import sys

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """Users' text on one line, with nothing left in it that a terminal would obey."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], str(text))


def tell(message: object) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def complain(problem: object) -> None:
    tell(f"vowelscope: {problem}")
