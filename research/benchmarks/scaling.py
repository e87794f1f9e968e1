"""Every command and every request of the page, on a small input and on one ten times as large.

Small is a minute of `learners` as 48 kHz stereo, 50 takes of `held`, and 3 children with 500 attempts each.
Large has ten times the sound and takes, and 30 children, one of them with 5,000 attempts.
"""

import io
import os
import sqlite3
import subprocess
import tempfile
import time
import wave
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import httpx
import numpy as np
import soxr
from PIL import Image

from research.benchmarks.running import PROGRAM, end_to_end, started
from research.corpora import CORPORA, manifest
from vowelscope.features.spectrum import RATE

Step = tuple[str, Callable[[], object]]
COMMANDS = """
replay talk.wav
replay talk.wav --frames --output frames.csv
replay talk.wav --format textgrid
replay talk.wav --intervals vowel --normalize lobanov
replay talk.wav --formants praat
replay talk.wav --plot talk.png
replay talk.wav --profile Ada
replay takes
replay takes --speaker-by folder --plot speakers.png
train takes.csv --output set
evaluate takes.csv --vowels es
evaluate takes.csv --cross-validate
inspect takes.csv
inspect set --plot space.png
vowels set
calibrate --profile Bo --vowels es --from own.csv
score talk.wav --target i --profile Ada --age 8
profiles list
profiles show Ada --plot moved.png
profiles undo Bo --yes
profiles reset Bo --yes
"""
ON_A_TERMS_RECORDS = """
profiles export Ada ada.json
profiles import ada.json --name Twin
profiles import ada.json --merge --name Ada
profiles delete Twin --yes
"""


def write_inputs(folder: Path, scale: int) -> None:
    sound = soxr.resample(end_to_end("learners")[: scale * 60 * RATE], RATE, 48_000)
    with wave.open(str(folder / "talk.wav"), "wb") as file:
        file.setparams((2, 2, 48_000, 0, "NONE", ""))
        file.writeframes((np.outer(sound.clip(-1, 1), [32_000, 16_000])).astype(np.int16).tobytes())
    rows = sorted(manifest("held"), key=lambda row: row["speaker"])[: 50 * scale]
    for number, row in enumerate(rows):
        (speaker := folder / "takes" / str(number // 25)).mkdir(parents=True, exist_ok=True)
        (speaker / Path(row["file"]).name).symlink_to(CORPORA / "held" / row["file"])
    for name, speaker_of in (("takes.csv", lambda row: row["speaker"]), ("own.csv", lambda row: "")):
        lines = (f"{CORPORA / 'held' / row['file']},{row['vowel']},{speaker_of(row)}\n" for row in rows)
        (folder / name).write_text("file,vowel,speaker\n" + "".join(lines), "utf-8")


def fill_records(home: Path, scale: int) -> None:
    """Copies of Ada's scored attempts, an hour apart, with a second of sound in every tenth."""
    with closing(sqlite3.connect(home / "profiles.db")) as db, db:
        db.row_factory = sqlite3.Row
        scored = [dict(row) | {"id": None} for row in db.execute("SELECT * FROM attempts")]
        ada, child = scored[0]["profile_id"], dict(db.execute("SELECT * FROM children").fetchone())
        insert = partial(_insert, db)
        others = [
            insert("profiles", {"name": str(n), "folded_name": str(n), "created": "2026-01-01T00:00:00Z"})
            for n in range(3 * scale - 1)
        ]
        for other in others:
            insert("children", child | {"profile_id": other})
        sound = (home.parent / "talk.wav").read_bytes()[: 2 * RATE]
        db.execute("DELETE FROM attempts")
        for owner, count in [(ada, 500 * scale), *((other, 500) for other in others)]:
            for n in range(count):
                own = {"profile_id": owner, "uid": os.urandom(16).hex(), "time": time.time() - 3600 * n}
                said = {"target": "iɪɛæɑuʌ"[n % 7], "sound": None if n % 10 else sound}
                insert("attempts", scored[n % len(scored)] | own | said)


def _insert(db: sqlite3.Connection, table: str, row: dict) -> int:
    statement = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return db.execute(statement, [*row.values()]).lastrowid


def commands(lines: str, folder: Path) -> Iterator[Step]:
    for line in lines.strip().splitlines():
        run = partial(subprocess.run, [*PROGRAM, *line.split()], cwd=folder, capture_output=True, check=True)
        yield f"`{line}`", run


def requests(folder: Path, scale: int) -> Iterator[Step]:
    with started(
        [*PROGRAM, "trainer", "--no-browser"], dict(os.environ), stderr=subprocess.DEVNULL
    ) as server:
        line: list[bytes] = []
        yield "`trainer`, to its address", lambda: line.append(server.stdout.readline())
        address = urlsplit(line[0].decode().strip())
        client = httpx.Client(base_url=f"http://{address.netloc}/api/", timeout=600, trust_env=False)

        def ask(method: str, path: str, query: dict | None = None, **body) -> httpx.Response:
            params = parse_qs(address.query) | (query or {})
            return client.request(method, path, params=params, **body).raise_for_status()

        def step(method: str, path: str, query: dict | None = None, **body) -> Step:
            known = {"child": "children/1", "attempt": "attempts/1"}
            return f"{method} {path}", partial(ask, method, path.format(**known), query, **body)

        goal = {"vowel": "i", "context": "word", "feedback": False, "percent": 80, "due": "2100-01-01"}
        Image.effect_noise((1000, 1000 * scale), 50).save(photo := io.BytesIO(), "JPEG")
        word = {"vowel": "i", "spelling": "ki-wi", "judged": 0}
        yield from (step("GET", path) for path in ("setup", "children", "{child}"))
        yield step("PATCH", "preferences", json={"language": "en"})
        yield step("POST", "children", json={"name": "Cy"})
        yield step("PATCH", "{child}", json={"lesson": [{"kind": "voice"}]})
        yield step("POST", "{child}/goals", json=goal)
        yield step("POST", "{child}/notes", json={"day": date.today().isoformat(), "text": "Keen"})
        yield step("POST", "{child}/words", word, content=photo.getvalue())
        yield from (
            step("GET", f"{{child}}/{path}") for path in ("notes", "report", "summary", "attempts.csv")
        )
        yield step("GET", "caseload")
        yield from (step("GET", f"{{child}}/{{attempt}}/{path}") for path in ("sound", "playback"))
        yield step("PATCH", "{child}/{attempt}", json={"accepted": True})
        yield step("DELETE", "{child}/{attempt}")
        yield step("POST", "playback", {"language": "en"}, content=(folder / "talk.wav").read_bytes())
        yield step("GET", "{child}/example", {"vowel": "i"})
        yield step("POST", "studio/recording", content=(folder / "talk.wav").read_bytes())
        for path in ("studio", "studio/stretch", "studio/table", "studio/textgrid", "studio/sound"):
            yield step("GET", path, {"recording": 1})
        yield step("POST", "studio/actions", json={"recording": 1, "do": "teach", "mark": 1, "vowel": "i"})
        yield from (step("GET", path, {"recordings": True}) for path in ("{child}/file", "backup"))
        yield step(
            "POST", "files", {"apply": True}, content=ask("GET", "backup", {"recordings": True}).content
        )
        yield from (step("DELETE", path) for path in ("{child}/recordings", "{child}"))


def steps(folder: Path, scale: int) -> Iterator[Step]:
    os.environ["VOWELSCOPE_HOME"] = str(folder / "home")
    write_inputs(folder, scale)
    yield from commands(COMMANDS, folder)
    fill_records(folder / "home", scale)
    yield from commands(ON_A_TERMS_RECORDS, folder)
    yield from requests(folder, scale)


def timings(scale: int) -> Iterator[tuple[str, float]]:
    with tempfile.TemporaryDirectory() as folder:
        for name, work in steps(Path(folder), scale):
            began = time.perf_counter()
            work()
            yield name, time.perf_counter() - began


def main() -> None:
    small = dict(timings(1))
    print("| Seconds | Small | Large |\n|---|---|---|")
    for name, large in timings(10):
        print(f"| {name} | {small[name]:.2f} | {large:.2f} |", flush=True)


if __name__ == "__main__":
    main()
