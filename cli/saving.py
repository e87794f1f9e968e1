"""A command's result replaces another file only when asked."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.database import database_path

ForceOption = Annotated[bool, typer.Option("--force", help="Replace the output file if it exists.")]


def check_output(path: Path, force: bool, inputs: Iterable[Path] = ()) -> None:
    """Refuses now what would fail, or do harm, after the long work."""
    if path.exists():
        if not path.is_file():
            raise VowelscopeError(f"{path} isn't a file. Give a file's name for the output.")
        if any(each.exists() and path.samefile(each) for each in (*inputs, database_path())):
            raise VowelscopeError(f"{path} is one of the inputs. Choose another name for the output.")
        if not force:
            raise VowelscopeError(f"{path} exists. Choose another name, or replace it with --force.")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise VowelscopeError(f"Can't write {path}: its folder is missing or read-only.")
