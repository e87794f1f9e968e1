"""Tells the page of a problem, by a kind that it has words for in each language."""

import sqlite3
import sys

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.text import printable
from vowelscope.trainer.errors import Refusal


def problem_of(error: VowelscopeError) -> dict[str, str]:
    """`error` is the English message. One that the page can't translate goes to the terminal."""
    if isinstance(error, Refusal):
        return {"kind": error.kind, "error": printable(error)}
    explain(error)
    kind = "records" if isinstance(error.__cause__, sqlite3.Error | OSError) else "unknown"
    return {"kind": kind, "error": printable(error)}


def explain(error: VowelscopeError) -> None:
    print(f"vowelscope: {printable(error)}", file=sys.stderr, flush=True)
