"""A long recording gives the same frames and rows, whichever process measures which stretch."""

from concurrent.futures import Future
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from voices import RATE, spaced, vowel

from vowelscope.features.frames import Frames
from vowelscope.realtime import ahead, workers
from vowelscope.realtime.front_end import built_in_analysis, extractor_for
from vowelscope.realtime.hearing import Hearing
from vowelscope.realtime.models import load_model
from vowelscope.realtime.wav import wav_bytes
from vowelscope.recordings import measuring
from vowelscope.recordings.corpus import find_recordings

SPEECH = spaced(*(vowel(ipa, pitch=pitch) for ipa in "aiu" for pitch in (110, 220)))
SPEECH[: 3 * RATE] += np.random.default_rng(0).normal(0, 0.003, 3 * RATE)


class SlowWorker:
    """Finishes its tasks only when told to."""

    def __init__(self, work):
        self.work, self.tasks = work, []

    def submit(self, _, task):
        self.tasks.append((Future(), task))
        return self.tasks[-1][0]

    def catch_up(self):
        while self.tasks:
            future, task = self.tasks.pop()
            future.set_result(self.work(task))


@settings(max_examples=15)
@given(st.integers(20, 120), st.integers(3000, 30_000), st.integers(1, 12), st.integers(0, 700))
def test_stretches_join_into_the_frames_of_one_extractor(steps, block, patience, shorter):
    work = partial(ahead.measure_stretch, built_in_analysis())
    samples, worker, whole = (
        SPEECH[shorter:].astype("f4"),
        SlowWorker(work),
        extractor_for(built_in_analysis()),
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ahead, "_STRETCH_STEPS", steps)
        extractor, parts = ahead.ExtractorAhead(built_in_analysis(), workers.Workers(work, worker, 1)), []
    for number, start in enumerate(range(0, len(samples), block), 1):
        parts.append(extractor.push(samples[start : start + block]))
        if number % patience == 0:
            worker.catch_up()
    worker.catch_up()
    expected = whole.finish(samples)
    for found, wanted in zip(Frames.joined([*parts, extractor.finish(samples[:0])]), expected, strict=True):
        assert np.array_equal(found, wanted)


def test_a_real_worker_changes_no_row(tmp_path, monkeypatch):
    (path := tmp_path / "long.wav").write_bytes(wav_bytes(np.tile(SPEECH, 12), RATE))
    (found,), started = find_recordings([str(path)], pytest.fail), []
    monkeypatch.setattr(measuring, "processes_for", lambda seconds: 2)
    monkeypatch.setattr(ahead, "workers", lambda work, n: started.append(n) or workers.workers(work, n))

    def rows(second_core):
        method = measuring.Method(frames=True, second_core=second_core)
        batches = measuring.Measurement(found, Hearing(load_model("es")), method).batches()
        return [row for batch in batches for row in batch]

    alone = rows(second_core=False)
    assert sum(row["type"] == "vowel" for row in alone) == 72
    assert rows(second_core=True) == alone
    assert started == [1]


def test_results_keep_the_order_of_their_tasks_and_few_tasks_are_taken_ahead():
    taken = []
    with workers.workers(abs, 1) as pool:
        results = pool.map(taken.append(n) or -n for n in range(200))
        assert next(results) == 0
        assert len(taken) <= 4
        assert list(results) == list(range(1, 200))


def test_a_users_script_gets_no_workers(monkeypatch):
    monkeypatch.setattr(workers, "_allowed", False)
    assert workers.processes_for(seconds=3600) == 1
