"""The terminal view of `listen` and `demo`."""

import contextlib
import io
import os
import subprocess
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.console import Console
from sounds import RATE, speech
from support import PROGRAM

from vowelscope.cli.terminal.live_view import LiveView
from vowelscope.learning.vowel_set import BUILT_IN, built_in_set
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import Recognizer


@cache
def records():
    return Recognizer(load_model("es"), RATE, frames=True).process(speech())


def shown(view, width=80, height=24):
    console = Console(file=io.StringIO(), width=200)
    console.print(view.draw(width, height))
    return console.file.getvalue()


def test_it_shows_the_vowel_and_whether_it_was_learned():
    view = LiveView(built_in_set("es"), "a test", adapt=True)
    view.add(records()[:160])
    assert "as in casa" in shown(view)
    assert "●" in shown(view)
    last = [record for record in records() if record.type == "vowel"][-1]
    view.add([replace(last, learned=True, confidence=0.87, voice="child")])
    assert all(text in shown(view) for text in ("as in luna", "87%", "child, learned", " dB"))
    view.add([replace(last, vowel=None, learned=False, flaw="overloaded")])
    assert all(text in shown(view) for text in ("not sure", "too loud"))


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_vowel_of_a_set_is_legible_on_the_chart(name):
    lines = shown(LiveView(built_in_set(name), "a test", adapt=True)).splitlines()
    assert sorted(word for line in lines[3:20] for word in line[6:47].split()) == sorted(
        built_in_set(name).labels
    )


@given(st.integers(1, 150), st.integers(1, 50), st.text() | st.just("[red]\x1b[2J母音"))
def test_it_fits_any_terminal_and_obeys_no_text(width, height, text):
    view = LiveView(built_in_set("es"), text, adapt=False)
    view.add(records())
    view.problem = text
    picture = shown(view, width, height)
    assert "\x1b" not in picture
    assert picture.count("\n") == height
    assert max(sum(map(cell_len, line)) for line in picture.split("\n")) <= width


def test_in_a_terminal_the_demo_is_live_and_leaves_it_as_it_was():
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen(
        [*PROGRAM, "demo", "--vowels=es"], stdout=theirs, stderr=theirs, env=env
    ) as process:
        os.close(theirs)
        output = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 2**16):
                output += chunk
    os.close(ours)
    view, _, after = output.decode().rpartition("\x1b[?1049l")
    assert process.returncode == 0
    assert all(f"as in {vowel.word}" in view for vowel in built_in_set("es").vowels)
    assert "\x1b[?25h" in output.decode()
    assert [line.split()[2] for line in after.splitlines()[1:]] == list(built_in_set("es").labels)
