"""The time from a sound at the virtual microphone to its frame on standard output and in the two pages.

Synthetic vowels start abruptly at irregular moments, and a second client of the sound server notes when.
A start's frame is the first within 3 dB of the vowel's level: the one whose window is centred on the start.
"""

import argparse
import json
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soxr

from research.benchmarks.running import PROGRAM, start_game, started, trainer_page, write_wav
from research.virtual_microphone import VirtualMicrophone
from vowelscope.features.spectrum import RATE
from vowelscope.features.synthesis import synthesize_vowel

DEVICE_RATE = 48_000
LEVEL_DB = -20.0

Arrivals = list[tuple[float, float]]
"""The clock's time and the level of each frame."""

# The animation frame that follows a message is the one that draws it.
NOTE_FRAMES = """
window.received = []; window.drawn = []; window.shaded = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", (event) => {
      const { type, level, shades } = JSON.parse(event.data);
      if (type !== "frame") return;
      received.push([Date.now() / 1000, level]);
      requestAnimationFrame(() => drawn.push([Date.now() / 1000, level]));
      // The silence between the vowels is digital, so the first dark column is a vowel's start.
      if (/[\\x80-\\xff]/.test(atob(shades ?? "")))
        requestAnimationFrame(() => shaded.push([Date.now() / 1000, 0]));
    });
  }
};
"""


def write_bursts(path: Path, count: int) -> Path:
    vowel = soxr.resample(synthesize_vowel((700, 1250, 2500), pitch=220), RATE, DEVICE_RATE)[4800:19200]
    vowel *= 10 ** (LEVEL_DB / 20) / vowel.std()
    pauses = np.random.default_rng(0).integers(DEVICE_RATE * 0.4, DEVICE_RATE * 0.5, count)
    parts = [part for pause in pauses for part in (np.zeros(pause), vowel)]
    return write_wav(path, np.concatenate([*parts, np.zeros(DEVICE_RATE)]), DEVICE_RATE)


@contextmanager
def noting_starts(microphone: VirtualMicrophone) -> Iterator[list[float]]:
    starts: list[float] = []

    def watch(stream) -> None:
        zeros = 0
        while data := stream.read1():
            now, samples = time.time(), np.frombuffer(data, np.int16)
            sounding = np.flatnonzero(samples)
            if len(sounding) and zeros > DEVICE_RATE / 10:
                starts.append(now - (len(samples) - sounding[0]) / DEVICE_RATE)
            zeros = 0 if len(sounding) else zeros + len(samples)

    command = ["parec", "--format=s16le", f"--rate={DEVICE_RATE}", "--channels=1", "--latency-msec=5"]
    with started(command, microphone.env) as recorder:
        watcher = threading.Thread(target=watch, args=(recorder.stdout,))
        watcher.start()
        yield starts
        recorder.terminate()
        watcher.join()


def report(name: str, starts: list[float], arrivals: Arrivals) -> None:
    loud = np.array([when for when, level in arrivals if level > LEVEL_DB - 3] + [np.inf])
    delays = 1000 * (loud[np.searchsorted(loud, starts)] - starts)
    figures = " | ".join(f"{each:.0f} ms" for each in np.percentile(delays, [50, 95, 100]))
    print(f"| {name} | {len(starts)} | {figures} | {np.mean(delays <= 80):.0%} |", flush=True)


def to_standard_output(microphone: VirtualMicrophone, bursts: Path) -> None:
    arrivals: Arrivals = []
    with started(
        [*PROGRAM, "listen", "--frames", "--format=jsonl"], microphone.env, stderr=subprocess.DEVNULL
    ) as process:
        process.stdout.readline()
        with noting_starts(microphone) as starts:
            player = microphone.play(bursts, wait=False)
            for line in process.stdout:
                if b'"frame"' in line:
                    arrivals.append((time.time(), json.loads(line)["level"]))
                if player.poll() is not None:
                    break
    report("`listen --frames`, standard output", starts, arrivals)


def to_the_page(microphone: VirtualMicrophone, bursts: Path, whose: str) -> None:
    with trainer_page(microphone.env, bursts.with_name(whose)) as (_, page, address):
        page.add_init_script(NOTE_FRAMES)
        if whose == "studio":
            page.goto(f"{address}#/studio")
        else:
            start_game(page, address, {"kind": "explore"})
        page.wait_for_function("() => drawn.length > 5")
        with noting_starts(microphone) as starts:
            microphone.play(bursts)
        report(f"The {whose}'s page, received", starts, page.evaluate("() => received"))
        report(f"The {whose}'s page, at its next animation frame", starts, page.evaluate("() => drawn"))
        if shaded := page.evaluate("() => shaded"):
            report("Its spectrogram, which needs a shorter window", starts, shaded)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vowels", type=int, default=100, metavar="N")
    count = parser.parse_args().vowels
    print("| To | Vowels | Median | 95% | Worst | Within 80 ms |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, VirtualMicrophone(DEVICE_RATE) as microphone:
        bursts = write_bursts(Path(folder, "bursts.wav"), count)
        to_standard_output(microphone, bursts)
        to_the_page(microphone, bursts, "trainer")
        to_the_page(microphone, bursts, "studio")


if __name__ == "__main__":
    main()
