"""The page's files, without a browser."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest
from children import Play, add_child, spoken
from sounds import RATE, speech

from vowelscope.learning.vowel_set import BUILT_IN
from vowelscope.realtime.source import Playback
from vowelscope.trainer.games.exercises import VOWEL_COUNTS
from vowelscope.trainer.records.children import ANIMALS
from vowelscope.trainer.remarks import REMARKS
from vowelscope.trainer.scoring import Advice
from vowelscope.trainer.studio.studio import Setup, Studio
from vowelscope.trainer.web.requests import EXPLAINED_FIELDS
from vowelscope.trainer.web.server import PAGE


def read(pattern):
    return "\n".join(path.read_text("utf-8") for path in Path(PAGE).glob(pattern))


ENGLISH = json.loads(read("text/en.json"))
SCRIPTS = read("scripts/**/*.js")


@pytest.mark.parametrize("language", ["de", "es", "fr", "it", "pl"])
def test_each_language_has_every_text_with_the_same_blanks(language):
    def blanks(words):
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in words.items()}

    assert blanks(json.loads(read(f"text/{language}.json"))) == blanks(ENGLISH)


def test_british_english_has_only_what_differs():
    british = json.loads(read("text/en-GB.json"))
    assert all(ENGLISH[key] != text for key, text in british.items())
    assert not re.search(r"color|favorite|practic(ed|ing)", " ".join((ENGLISH | british).values()))


def test_every_advice_has_its_text():
    advice = set(get_args(Advice))
    assert {"round", "open"} < advice
    assert {f"advice.{each}" for each in advice} <= ENGLISH.keys()
    assert {f"remark.{each}" for each in REMARKS} <= ENGLISH.keys()


def test_every_text_that_the_page_names_exists():
    groups = "|".join({key.split(".")[0] for key in ENGLISH})
    named = set(re.findall(rf'"((?:{groups})\.\w+)"', SCRIPTS))
    assert len(named) > 50
    named |= {f"{group}.{kind}" for group in ("exercise", "about") for kind in VOWEL_COUNTS}
    named |= {f"animal.{each}" for each in ANIMALS} | {f"language.{each}" for each in BUILT_IN}
    assert named <= ENGLISH.keys()


def test_every_problem_that_the_server_names_has_its_text():
    source = read("../../**/*.py")
    kinds = set(re.findall(r'Refusal\(\s*"(\w+)"', source)) | set(re.findall(r'"(file_\w+)"', source))
    assert len(kinds) > 10
    assert {f"error.{kind}" for kind in kinds | {*EXPLAINED_FIELDS, "records"}} <= ENGLISH.keys()


@pytest.mark.parametrize(("function", "sheet"), [("icon", "icons"), ("toy", "toys"), ("picture", "pictures")])
def test_every_drawing_that_the_page_names_exists(function, sheet):
    named = set(re.findall(rf'\b{function}\("([\w-]+)"', SCRIPTS))
    named |= {"toys": set(ANIMALS), "pictures": set(json.loads(read("drawings/pictures.json")))}.get(
        sheet, set()
    )
    assert named
    assert named <= set(re.findall(r'<symbol id="([\w-]+)"', read(f"drawings/{sheet}.svg")))


def test_nothing_comes_from_the_network_and_no_text_becomes_markup():
    assert set(re.findall(r"https?://[^\"\s]+", read("**/*.*"))) == {"http://www.w3.org/2000/svg"}
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", SCRIPTS)


def test_the_pages_types_have_the_fields_that_the_server_sends(db):
    child, messages = add_child(db), []
    for kind, vowels, more in [("gates", "ia", {}), ("pattern", "", {"patterns": ("long",)})]:
        player = Play(db, child, kind, *vowels, **more)
        player.hear(spoken("u"))
        messages += player.messages
    list(Studio(Setup("es")).listen(Playback(speech(), RATE), messages.append))
    sent = [(each.pop("type").title(), each) for each in messages]
    sent += [("Verdict", each["verdict"]) for each in messages if each.get("verdict")]
    sent += [("Learning", each["learning"]) for each in messages if each.get("learning")]
    sent += [("Mark", mark) for each in messages for mark in each.get("marks", [])]
    declared = dict(re.findall(r"interface (\w+) \{(.*?)\n\}", read("scripts/messages.d.ts"), re.DOTALL))
    assert {name for name, _ in sent} - {"Marks"} == declared.keys() - {"Handlers"}
    for name, message in (each for each in sent if each[0] != "Marks"):
        required, every = (
            set(re.findall(rf"^  (\w+){mark}:", declared[name], re.M)) for mark in ("", r"\??")
        )
        assert required <= message.keys() <= every, name
