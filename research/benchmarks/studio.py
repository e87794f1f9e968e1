"""The studio's frame rate and share of a core during speech, and its memory over an hour of sound.

The hour is played 20 times as fast as life, to a server in this process and a page in Chromium.
"""

import argparse
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from research.benchmarks.running import end_to_end, megabytes, processor_seconds, trainer_page, write_speech
from research.virtual_microphone import VirtualMicrophone
from vowelscope.features.spectrum import RATE
from vowelscope.realtime.source import Block, Event, Source
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.web.server import Server

_HASTE, _BLOCK = 20, RATE // 2
# Each picture of the lanes ends by restoring its clip.
NOTE_PICTURES = """
window.pictures = [];
const { restore } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.restore = function () {
  pictures.push(performance.now());
  restore.call(this);
};
"""


def frame_rate(folder: Path) -> None:
    words = write_speech(folder, 0.5)
    with VirtualMicrophone() as microphone, trainer_page(microphone.env, folder) as (server, page, address):
        page.add_init_script(NOTE_PICTURES)
        page.goto(f"{address}#/studio")
        page.wait_for_function("() => pictures.length > 60")
        page.evaluate("() => { pictures.length = 0; }")
        before, began = processor_seconds(server.pid), time.monotonic()
        microphone.play(words)
        share = (processor_seconds(server.pid) - before) / (time.monotonic() - began)
        gaps = np.diff(page.evaluate("() => pictures"))
    print(f"{1000 / gaps.mean():.1f} pictures a second, {np.mean(gaps > 25):.1%} late; server {share:.1%}")


class _Hurried(Source):
    rate = RATE

    def events(self) -> Iterator[Event]:
        speech, began, done = end_to_end("hillenbrand").astype(np.float32), time.monotonic(), 0
        while not self.stopped:
            time.sleep(max(began + done / RATE / _HASTE - time.monotonic(), 0))
            yield Block(speech.take(np.arange(done, done + _BLOCK), mode="wrap"))
            done += _BLOCK


def memory(minutes: int) -> None:
    classroom = Classroom()
    classroom.feed = lambda vowel_set: _Hurried()
    with Server(classroom) as server, sync_playwright() as playwright:
        threading.Thread(target=server.run, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        tools = page.context.new_cdp_session(page)
        page.goto(f"{server.address}#/studio")
        for minute in range(minutes // 6, minutes + 1, minutes // 6):
            while classroom.studio.live.timeline.end < 60 * minute:
                page.wait_for_timeout(200)
            tools.send("HeapProfiler.collectGarbage")
            heap, nodes = (
                tools.send("Runtime.getHeapUsage")["usedSize"],
                tools.send("Memory.getDOMCounters")["nodes"],
            )
            own = megabytes(os.getpid(), "RssAnon")
            print(
                f"{minute} min: this process {own:.0f} MB, the page {heap / 1e6:.1f} MB and {nodes} nodes",
                flush=True,
            )
        browser.close()
        server.lifetime.end()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=60, metavar="N", help="0 leaves the memory out")
    minutes = parser.parse_args().minutes
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VOWELSCOPE_HOME"] = folder
        frame_rate(Path(folder))
        if minutes:
            memory(minutes)


if __name__ == "__main__":
    main()
