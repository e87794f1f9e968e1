"""A synthetic child, and ways to let it play."""

import json
from collections import deque
from datetime import date, datetime, time, timedelta
from functools import cache
from types import SimpleNamespace

import httpx
import numpy as np
from scipy.spatial import ConvexHull
from websockets.sync.client import connect

from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.learning.vowel_set import built_in_set
from vowelscope.profiles.importing import import_profile, profiles_in
from vowelscope.profiles.people import find_or_create_profile
from vowelscope.profiles.sets import ProfileSet, remember_set
from vowelscope.realtime.source import Block, Source
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.records.checks import check_practice
from vowelscope.trainer.records.children import Child, save_child
from vowelscope.trainer.rulings import Rulings
from vowelscope.trainer.scoring import Verdict
from vowelscope.trainer.session import Session

RATE = 16_000
AGE = 8
LANGUAGE = "es"
"""Its /i/ and /a/ lie far from other vowels. Tests need hits on those alone, so none is borderline."""
MAN = {"pitch": 110, "size": 0.96}
WOMAN = {"pitch": 210, "size": 1.17}


def pause(seconds=0.5):
    return np.random.default_rng(0).normal(0, 2e-4, round(seconds * RATE)).astype(np.float32)


@cache
def vowel(ipa, seconds=0.4, pitch=250, gain=0, size=1.32):
    formants = built_in_set(LANGUAGE).find(ipa).formants
    samples = synthesize_vowel(formants, pitch=pitch, seconds=seconds, size=size)
    return samples * np.float32(0.05 * 10 ** (gain / 20) / samples.std())


def blend(one, other, share=0.5):
    """A vowel that lies this share of the way from one to the other."""
    start, end = (np.array(built_in_set(LANGUAGE).find(ipa).formants) for ipa in (one, other))
    return synthesize_vowel(start ** (1 - share) * end**share, pitch=250, seconds=0.4, size=1.32)


def overloaded(samples, ceiling=1.0):
    return np.clip(40 * samples, -1, 1) * np.float32(ceiling)


def spoken(ipa, **manner):
    return np.concatenate([pause(0.1), vowel(ipa, **manner), pause()])


def two_speakers():
    """Stereo: /a/ on the left, and at the same time /i/ on the right."""
    return np.stack([np.tile(spoken("a"), 4), np.tile(spoken("i", pitch=300), 4)], axis=1)


def hiss(seconds=0.8):
    return np.random.default_rng(1).normal(0, 0.05, round(seconds * RATE)).astype(np.float32)


VOICE_GAME_ANSWERS = {
    "voice": {"go": {"seconds": 1.2}},
    "loudness": {"usual": {}, "high": {"gain": 10}, "low": {"gain": -10}},
    "pitch": {"usual": {}, "high": {"pitch": 330}, "low": {"pitch": 195}},
}


def right_answer(kind, prompt):
    if prompt == "stop":
        return pause(1.6)
    if kind in VOICE_GAME_ANSWERS:
        return spoken("a", **VOICE_GAME_ANSWERS[kind][prompt])
    return spoken(prompt, seconds=1.2 if kind == "hold" else 0.4)


def is_in(zone, spot, margin=0):
    """Whether a place lies in one of the polygons that the page is given, or within `margin` of it."""
    return any(
        (ConvexHull(np.log(corners)).equations @ [*np.log(spot), 1]).max() <= margin for corners in zone
    )


def born(age):
    """The date of birth of a child who has lately turned that age."""
    return (date.today() - timedelta(365 * age + 60)).isoformat()


def add_child(db, name="Zoë", age=AGE, **settings):
    profile, _ = find_or_create_profile(db, name)
    remember_set(db, profile, ProfileSet(LANGUAGE))
    save_child(db, Child(profile, LANGUAGE, age, **settings))
    return profile.id


def record_attempt(log, target="a", hit=True, when=None, context="word", feedback=True, **more):
    """Writes an attempt that nobody said. `mark` tells it from others, as its closeness."""
    said = SimpleNamespace(
        start=0,
        end=0.4,
        f0=more.pop("f0", 250),
        level=more.pop("level", -20),
        f1=700,
        f2=1300,
        size=1.3,
        measurements={},
    )
    verdict = Verdict(target, True, hit, more.pop("mark", 0.5))
    return log.add_attempt(said, verdict, "word", "f", feedback=feedback, context=context, when=when, **more)


def days_ago(days):
    return datetime.combine(date.today() - timedelta(days), time(12)).timestamp()


def taken_in(db, export, check=check_practice, answer=None, **options):
    """Gives each proposal its `answer`: by default the recommended one, but yes to a new child's sound."""
    plan = import_profile(db, export, check, preview=True, **options)
    answer = answer or (lambda proposal: proposal.recommended or plan.outcome == "added")
    return import_profile(
        db, export, check, choices={p.key: answer(p) for p in plan.changes.proposals}, **options
    )


def imported(db, path, name=None, merge=False, check=check_practice):
    with path.open("rb") as file:
        (export,) = profiles_in(file)
        return taken_in(db, export, check, name=name, merge=merge)


class Fed(Source):
    """A source that has the events which a test has just given it."""

    def __init__(self, rate):
        self.rate, self.waiting = rate, deque()

    def events(self):
        while True:
            yield self.waiting.popleft()


class Play:
    """A session with no server. `messages` is what the page would get."""

    def __init__(self, db, child, kind, *vowels, demo=False, **details):
        self.judge = Classroom(demo).judge(db, child)
        self.log = self.judge.log
        self.messages = []
        self.session = Session(self.judge, Exercise(kind, vowels, **details), self.messages.append, seed=0)
        self.game = self.session.game
        self._source = Fed(RATE)
        self._listening = self.session.listen(self._source)
        self.hear(pause(0.2))

    def feed(self, event):
        self._source.waiting.append(event)
        next(self._listening)

    def press(self, button, *arguments):
        self.session.press(lambda rulings: getattr(Rulings, button)(rulings, *arguments))

    def hear(self, *sounds):
        """The outcomes that the sounds bring."""
        before, samples = len(self.messages), np.concatenate(sounds)
        for start in range(0, len(samples), 1600):
            self.feed(Block(samples[start : start + 1600]))
        return [each["outcome"] for each in self.messages[before:] if each["type"] == "answer"]

    def say(self, ipa, **manner):
        return self.hear(spoken(ipa, **manner))

    def win(self):
        while self.game.prompt:
            assert self.hear(right_answer(self.game.exercise.kind, self.game.prompt)) == ["hit"]

    def last(self, kind):
        return next(each for each in reversed(self.messages) if each["type"] == kind)


class Server:
    """A running `vowelscope trainer`, as its page sees it."""

    def __init__(self, start_cli, *options, env=None, command="trainer"):
        self.program = start_cli(command, "--no-browser", *options, env=env)
        self.address = self.program.wait_for("http://")
        self.url = httpx.URL(self.address)
        self.token = self.url.params["token"]
        self.origin = f"http://127.0.0.1:{self.url.port}"

    def request(self, method, path, params=None, **options):
        params = {"token": self.token} | (params or {})
        return httpx.request(
            method, f"{self.origin}/api/{path}", params=params, timeout=60, trust_env=False, **options
        )

    def get(self, path):
        return self.request("GET", path).raise_for_status().json()

    def add_child(self, name="Zoë", **settings):
        body = {"name": name, "born": born(AGE), "language": LANGUAGE} | settings
        return self.request("POST", "children", json=body).raise_for_status().json()["id"]

    def socket(self, token=None, **options):
        address = f"ws://127.0.0.1:{self.url.port}/api/live?token={self.token if token is None else token}"
        return connect(address, proxy=None, open_timeout=60, max_queue=None, **options)


def game_address(server, child, kind, vowels=()):
    vowels = ",".join(f'"{each}"' for each in vowels)
    return f'{server.address}#/child/{child}/play/{{"kind":"{kind}","vowels":[{vowels}]}}'


def receive(socket, **wanted):
    """The next message with these values. Frames keep coming, so their number is limited too."""
    for _ in range(3000):
        message = json.loads(socket.recv(timeout=60))
        if wanted.items() <= message.items():
            return message
    raise AssertionError(f"no message with {wanted}")
