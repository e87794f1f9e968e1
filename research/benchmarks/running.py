"""What the speed, latency and soak benchmarks share. Most of it needs Linux."""

import json
import os
import shutil
import subprocess
import sys
import time
import wave
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

import numpy as np

from research.corpora import CORPORA, load, manifest
from vowelscope.features.spectrum import RATE

if TYPE_CHECKING:
    from playwright.sync_api import Page

PROGRAM = [sys.executable, "-P", "-m", "vowelscope"]


@cache
def end_to_end(corpus: str) -> np.ndarray:
    """Up to 20 minutes of a corpus, a speaker at a time."""
    pieces, count = [], 0
    for row in sorted(manifest(corpus), key=lambda row: (row["speaker"], row["file"])):
        pieces.append(load(CORPORA / corpus / row["file"]))
        if (count := count + len(pieces[-1])) >= 1200 * RATE:
            break
    return np.concatenate(pieces)


def write_wav(path: Path, samples: np.ndarray, rate: int, count: int | None = None) -> Path:
    """Writes the samples, over and over until there are `count`."""
    data = np.clip(samples * 32768, -32768, 32767).astype(np.int16)
    count = count or len(data)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        for done in range(0, count, len(data)):
            file.writeframes(data[: count - done].tobytes())
    return path


def write_speech(folder: Path, minutes: float, kind: str = "words") -> Path:
    samples = end_to_end({"words": "hillenbrand", "sentences": "read-english"}[kind])
    return write_wav(folder / f"{kind}-{minutes:g}.wav", samples, RATE, round(minutes * 60 * RATE))


def seconds_of(work) -> np.ndarray:
    """On the clock, and of the processor, with that of the processes that the work starts."""

    def now() -> np.ndarray:
        return np.array([time.perf_counter(), sum(os.times()[:4])])

    before = now()
    work()
    return now() - before


def run(*arguments: object, **options) -> None:
    subprocess.run([*PROGRAM, *map(str, arguments)], capture_output=True, check=True, **options)


def report(measure: str, result: str) -> None:
    print(f"| {measure} | {result} |", flush=True)


@contextmanager
def started(command: list[str], env: dict[str, str], **options) -> Iterator[subprocess.Popen]:
    """A process with its output on a pipe, ended with the block."""
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def trainer_page(env: dict[str, str], home: Path) -> Iterator[tuple[subprocess.Popen, "Page", str]]:
    """A running trainer, a blank page in Chromium, and the trainer's address."""
    from playwright.sync_api import sync_playwright

    env, command = env | {"VOWELSCOPE_HOME": str(home)}, [*PROGRAM, "trainer", "--no-browser"]
    with (
        started(command, env, stderr=subprocess.DEVNULL, text=True) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        ) as browser,
    ):
        yield (
            server,
            browser.new_page(viewport={"width": 1366, "height": 768}),
            server.stdout.readline().strip(),
        )


def start_game(page: "Page", address: str, exercise: dict) -> None:
    """For a new child."""
    child = page.request.post(address.replace("/?", "/api/children?"), data={"name": "Ada"}).json()["id"]
    page.goto(f"{address}#/child/{child}/play/{quote(json.dumps(exercise))}")


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int, kind: str) -> float:
    """A kind of memory as /proc names it, such as "VmHWM" for the peak. Zero for an ended process."""
    lines = _about(pid, "status").splitlines()
    return next((int(line.split()[1]) * 1024 / 1e6 for line in lines if line.startswith(kind)), 0)


def children(pid: int) -> list[int]:
    return [int(each) for each in _about(pid, f"task/{pid}/children").split()]


def _about(pid: int, topic: str) -> str:
    try:
        return Path(f"/proc/{pid}/{topic}").read_text()
    except OSError:
        return ""
