"""Helpers for tests."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import wave
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from vowelscope.profiles.archive import export_profile
from vowelscope.recordings.textgrid import TextGrid

STORED = Path(__file__).with_name("stored")
"""Files as released formats wrote them."""
PROGRAM = [sys.executable, "-m", "vowelscope"]
OWN_TERMINAL = (
    {"creationflags": subprocess.CREATE_NO_WINDOW} if sys.platform == "win32" else {"start_new_session": True}
)
WINDOWS_CTRL_C = """
import ctypes, sys
console = ctypes.windll.kernel32
console.FreeConsole()
assert console.AttachConsole(int(sys.argv[1]))
console.SetConsoleCtrlHandler(None, True)
assert console.GenerateConsoleCtrlEvent(0, 0)
"""


def require(present, what):
    """Skips a test whose needs this machine lacks, except in CI, where every test must run."""
    if not present:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")


def make_link(path, target):
    """Windows lets few users make one, and Wine only says that it did."""
    with suppress(OSError):
        path.symlink_to(target)
    require(path.is_symlink(), "symbolic links")


def wait_until(condition, timeout=60):
    """The condition's first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return value


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def exported(db, profile):
    with tempfile.TemporaryDirectory() as folder:
        export_profile(db, profile, path := Path(folder, "profile.json"))
        return json.loads(path.read_text("utf-8"))


def write_wav(path, samples, rate=16_000):
    """Writes 16-bit samples of shape (n,) or (n, channels), and returns the path."""
    samples = np.asarray(samples)
    with wave.open(str(path), "wb") as file:
        file.setparams((samples.shape[1] if samples.ndim == 2 else 1, 2, rate, 0, "NONE", ""))
        file.writeframes(np.clip(np.round(samples * 32768), -32768, 32767).astype("<i2").tobytes())
    return path


class Running:
    """A started program. `out` and `err` are lists of the lines that it has written so far."""

    def __init__(self, command, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(command, encoding="utf-8", **pipes, **OWN_TERMINAL, **options)
        self.out, self.err = [], []
        self._readers = [
            threading.Thread(target=self._collect, args=pair, daemon=True)
            for pair in ((self.process.stdout, self.out), (self.process.stderr, self.err))
        ]
        for reader in self._readers:
            reader.start()

    def wait_for(self, text, count=1, timeout=60):
        """Waits until `count` lines of either stream hold the text, and returns the last of them."""

        def found():
            ended = not any(reader.is_alive() for reader in self._readers)
            lines = [line for line in self.out + self.err if text in line]
            assert len(lines) >= count or not ended, f"ended without {text!r}: {self.err}"
            return len(lines) >= count and lines[count - 1]

        return wait_until(found, timeout)

    def wait(self, timeout=60):
        """The exit status, once all output is read."""
        status = self.process.wait(timeout)
        for reader in self._readers:
            reader.join(timeout)
        return status

    def interrupt(self):
        """Presses Ctrl-C, which the program's workers get too, and returns the exit status."""
        if sys.platform == "win32":
            subprocess.run([sys.executable, "-c", WINDOWS_CTRL_C, str(self.process.pid)], check=True)
        else:
            os.killpg(self.process.pid, signal.SIGINT)
        return self.wait()

    def close(self):
        self.process.kill()
        self.wait()
        self.process.stdin.close()
        print("\n".join(self.err), file=sys.stderr)

    @staticmethod
    def _collect(stream, lines):
        with stream:
            for line in stream:
                lines.append(line.rstrip("\n"))


def read_intervals(path, tier):
    return TextGrid(path).find_tiers(tier)[0].intervals


def write_textgrid(path, tiers, start=0, end=3):
    """Praat's long format. `tiers` has each tier's labelled (start, end, text) by its name."""
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", f"xmin = {start}", f"xmax = {end}"]
    lines += ["tiers? <exists>", f"size = {len(tiers)}", "item []:"]
    for item, (name, labelled) in enumerate(tiers.items(), 1):
        intervals, reached = [], start
        for interval in [*labelled, (end, end, None)]:
            intervals += [(reached, interval[0], "")] * (reached < interval[0]) + [interval]
            reached = interval[1]
        lines += [f"item [{item}]:", 'class = "IntervalTier"', f'name = "{name}"']
        lines += [f"xmin = {start}", f"xmax = {end}", f"intervals: size = {len(intervals) - 1}"]
        for number, (first, last, text) in enumerate(intervals[:-1], 1):
            quoted = text.replace('"', '""')
            lines += [f"intervals [{number}]:", f"xmin = {first}", f"xmax = {last}", f'text = "{quoted}"']
    path.with_suffix(".TextGrid").write_text("\n".join(lines), "utf-8")
    return path.with_suffix(".TextGrid")
