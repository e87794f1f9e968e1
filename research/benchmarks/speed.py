"""The processor time of `listen` and the trainer, training, start-up, and memory. Use a quiet machine."""

import argparse
import os
import pty
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

from research.benchmarks.running import (
    PROGRAM,
    children,
    megabytes,
    processor_seconds,
    report,
    run,
    seconds_of,
    start_game,
    started,
    trainer_page,
    write_speech,
)
from research.corpora import CORPORA, ROOT, manifest
from research.virtual_microphone import VirtualMicrophone

REPEATS = 5


def training(folder: Path) -> None:
    rows = sorted(manifest("hillenbrand"), key=lambda row: row["speaker"])[:480]
    takes = (f"{CORPORA / 'hillenbrand' / row['file']},{row['vowel']}\n" for row in rows)
    (folder / "takes.csv").write_text("file,vowel\n" + "".join(takes), "utf-8")
    grid = ((f1, f2) for f1 in range(280, 840, 70) for f2 in range(1000, 2360, 170))
    entries = (f'[[vowel]]\nipa = "{f1}-{f2}"\nformants = [{f1}, {f2}]\n' for f1, f2 in grid)
    (folder / "grid.toml").write_text("".join(entries), "utf-8")
    commands = {
        "`train` on 480 takes": ("train", "takes.csv", "--output=set"),
        "First use of a TOML set of 64 vowels": ("replay", write_speech(folder, 0.05), "--vowels=grid.toml"),
    }
    env = os.environ | {"VOWELSCOPE_HOME": str(folder / "home")}
    for name, command in commands.items():
        report(name, f"{seconds_of(partial(run, *command, cwd=folder, env=env))[0]:.1f} s")


def trainer(folder: Path) -> None:
    words, long = write_speech(folder, 0.5), write_speech(folder, 14.99, "sentences")
    with VirtualMicrophone() as microphone, trainer_page(microphone.env, folder) as (server, page, address):
        start_game(page, address, {"kind": "hold", "vowels": ["ɝ"]})
        page.wait_for_selector(".microphone[data-open]")
        page.wait_for_timeout(2000)
        before = processor_seconds(server.pid)
        seconds = seconds_of(partial(microphone.play, words))[0]
        report(
            "The trainer's server during a game", f"{(processor_seconds(server.pid) - before) / seconds:.1%}"
        )
        page.goto(f"{address}#/recording")
        began = time.perf_counter()
        with page.expect_response("**/api/playback*", timeout=120_000) as opened:
            page.set_input_files("input[type=file]", long)
        assert opened.value.ok and opened.value.finished() is None
        took, peak = time.perf_counter() - began, megabytes(server.pid, "VmHWM")
        report("The trainer opens a 15-minute recording", f"{took:.1f} s, {peak:.0f} MB")


def processor(folder: Path) -> None:
    words = write_speech(folder, 0.5)
    views = {
        "vowels as JSON": ["--format=jsonl"],
        "frames as JSON": ["--format=jsonl", "--frames"],
        "live view": [],
    }
    for name, options in views.items():
        screen, terminal = pty.openpty()
        with VirtualMicrophone() as microphone:
            env = microphone.env | {"TERM": "xterm-256color", "COLUMNS": "100", "LINES": "30"}
            process = subprocess.Popen(
                [*PROGRAM, "listen", *options], env=env, stdout=terminal, stderr=terminal
            )
            os.close(terminal)
            os.read(screen, 1)
            threading.Thread(target=drain, args=(screen,), daemon=True).start()
            before = processor_seconds(process.pid)
            seconds = seconds_of(lambda: microphone.play(words))[0]
            share = (processor_seconds(process.pid) - before) / seconds
            process.terminate()
            assert process.wait() == 0
        report(f"`listen` during speech, {name}", f"{share:.1%} of one core")


def drain(screen: int) -> None:
    with suppress(OSError):
        while os.read(screen, 2**16):
            pass
    os.close(screen)


def start(folder: Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([folder / "venv/bin/pip", "install", "-q", f"git+{ROOT.as_uri()}"], check=True)
    command = [str(folder / "venv/bin/vowelscope"), "listen", "--frames", "--format=jsonl"]
    times = []
    with VirtualMicrophone() as microphone:
        for _ in range(1 + REPEATS):
            begun = time.perf_counter()
            with started(command, microphone.env, stderr=subprocess.DEVNULL) as process:
                assert b'"frame"' in process.stdout.readline()
                times.append(time.perf_counter() - begun)
    report("Start to first frame, the first time after installing", f"{times[0]:.2f} s")
    report("Start to first frame, later", f"{median(times[1:]):.2f} s")


def memory(folder: Path, options: tuple[str, ...] = ("--format=jsonl",)) -> None:
    for hours in (1, 10):
        path = write_speech(folder, 60 * hours)
        command = [*PROGRAM, "replay", str(path), *options]
        # The peak is polled: the one that the system reports at exit includes this parent's.
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd=folder
        ) as process:
            peaks = {}
            while process.poll() is None:
                for pid in (process.pid, *children(process.pid)):
                    peaks[pid] = max(peaks.get(pid, 0), megabytes(pid, "VmHWM"))
                time.sleep(0.02)
        assert process.returncode == 0
        path.unlink()
        report(
            f"Peak memory of `replay {' '.join(options)}`, {hours} h",
            " + ".join(f"{each:.0f}" for each in peaks.values()) + " MB",
        )


def memory_of_other_outputs(folder: Path) -> None:
    memory(folder, ("--format=csv", "--frames"))
    memory(folder, ("--format=textgrid",))
    memory(folder, ("--formants=praat", "--plot=plot.png", "--force"))


PARTS = (processor, trainer, training, start, memory, memory_of_other_outputs)


def main() -> None:
    parts = {each.__name__: each for each in PARTS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts)[:-1])
    asked = parser.parse_args().only
    print("| Measure | Result |\n|---|---|")
    for name in asked:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
