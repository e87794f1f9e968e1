"""Every function and class that the manual names has its parameters and a true example in its docstring."""

import doctest
import inspect
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import vowelscope

ROOT = Path(__file__).parents[1]
NEED_A_MICROPHONE = ["listen", "Microphone", "input_devices", "allow_rescans"]
MADE_BY_THE_PRODUCT = {"FrameRecord", "VowelRecord", "Model", "VowelscopeError"}


def public_names():
    manual = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("python.md", "learners.md"))
    places = re.findall(r"`((?:features|learning|realtime|recordings|profiles|trainer)[\w.]*)\.(\w+)", manual)
    for module, names in re.findall(r"from vowelscope\.([\w.]+) import (.*)", manual):
        places += [(module, name) for name in names.split(", ")]
    found = {name: getattr(vowelscope, name) for name in vowelscope.__all__ if name != "Record"}
    return found | {name: getattr(import_module(f"vowelscope.{module}"), name) for module, name in places}


def failures_in(name):
    public = public_names()
    names = public | {"vowelscope": vowelscope, "np": np, "Path": Path}
    example = doctest.DocTestParser().get_doctest(public[name].__doc__, names, name, None, 0)
    assert any(each.want for each in example.examples)
    return doctest.DocTestRunner(verbose=False).run(example).failed


@pytest.mark.parametrize("name", sorted(public_names()))
def test_a_docstring_has_the_parameters_and_a_true_example(name, tmp_path, monkeypatch):
    thing = public_names()[name]
    explained = re.findall(r"\w+", " ".join(re.findall(r"^ *([\w, ]+): ", thing.__doc__, re.MULTILINE)))
    assert name in MADE_BY_THE_PRODUCT or set(inspect.signature(thing).parameters) <= set(explained)
    if name not in NEED_A_MICROPHONE:
        # The default copy needs CopyFile2, which Wine 8 lacks.
        shutil.copytree(ROOT / "recordings", tmp_path / "recordings", copy_function=shutil.copy)
        monkeypatch.chdir(tmp_path)
        assert failures_in(name) == 0


def test_the_examples_with_a_microphone_are_true(virtual_microphone):
    script = "from test_docstrings import *; print([*map(failures_in, NEED_A_MICROPHONE)])"
    options = {"cwd": ROOT / "tests", "env": virtual_microphone.env, "capture_output": True, "text": True}
    assert subprocess.run([sys.executable, "-c", script], **options).stdout == "[0, 0, 0, 0]\n"
