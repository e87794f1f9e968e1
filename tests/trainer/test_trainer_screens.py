"""What the child and the therapist see and press, in real Chromium."""

import itertools
import math

import numpy as np
import pytest
from children import Play, Server, add_child, born, game_address, overloaded, spoken
from playwright.sync_api import expect
from support import write_wav

from vowelscope.learning.vowel_set import BUILT_IN, built_in_set
from vowelscope.profiles.edits import Rows
from vowelscope.trainer.games.exercises import Exercise

SMALLEST_TEXT = 11
"""Pixels."""

PIP_IS_IN_THE_RING = """() => {
  const { e: x, f: y } = document.querySelector(".pip").transform.baseVal[0].matrix;
  return document.querySelector(".zone .inner").isPointInFill(new DOMPoint(x, y));
}"""
FLAWS = """smallest => {
  const flaws = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const unseen = ".round > span, .bare > span, option, header:has(+ .children) h1";
  if (document.documentElement.scrollWidth > innerWidth) flaws.push("the page is too wide");
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement, range = new Range();
    range.selectNode(node);
    const box = range.getBoundingClientRect();
    if (!node.data.trim() || !box.width || parent.closest(unseen)) continue;
    for (const word of node.data.matchAll(/\\p{L}{2,30}/gu)) {
      const part = new Range();
      part.setStart(node, word.index);
      part.setEnd(node, word.index + word[0].length);
      const lines = new Set([...part.getClientRects()].map(each => Math.round(each.bottom / 8)));
      if (lines.size > 1 && !/^w+$/.test(word[0])) flaws.push(`split: ${word[0]}`);
    }
    const scale = parent.getScreenCTM?.().a ?? 1;
    if (scale * parseFloat(getComputedStyle(parent).fontSize) < smallest) flaws.push(`small: ${node.data}`);
    for (let frame = parent; frame; frame = frame.parentElement) {
      const { overflowY } = getComputedStyle(frame), edge = frame.getBoundingClientRect();
      const scrolls = overflowY === "auto";
      if (overflowY === "visible" && !frame.matches(".card, .tile, .button, .reward, .full-screen")) continue;
      const sideways = box.left < edge.left - 1 || box.right > edge.right + 1;
      if (sideways || (!scrolls && (box.top < edge.top - 4 || box.bottom > edge.bottom + 4)))
        flaws.push(`cut off: ${node.data}`);
      if (scrolls) break;
    }
  }
  const game = document.querySelector(".full-screen");
  if (game && document.documentElement.scrollHeight > innerHeight) flaws.push("the game scrolls");
  return [...new Set(flaws)];
}"""


def overlapping(discs):
    boxes = discs.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
    circles = [(np.array([box["x"], box["y"]]) + box["width"] / 2, box["width"] / 2) for box in boxes]
    assert len(circles) > 1
    pairs = itertools.combinations(circles, 2)
    return [(one, other) for (one, a), (other, b) in pairs if math.dist(one, other) < 0.9 * (a + b)]


def practised_child(db):
    """Has a lesson, a model, recordings, and three days' attempts at every English vowel."""
    lesson = (Exercise("contrast", ("i", "ɪ", "ɛ", "æ")), Exercise("hold", ("a",)), Exercise("loudness"))
    child = add_child(db, "Małgorzata Featherstonehaugh", keeps_recordings=True, lesson=lesson)
    db.execute("UPDATE children SET vowel_set = 'en'")
    player = Play(db, child, "explore")
    for target, said in zip(player.judge.model.labels, itertools.cycle("ieaou")):
        player.session.aim(target)
        player.say(said)
        player.say("e")
    player.press("accept")
    player.say("e")
    goal = {"vowel": "ɪ", "context": "word", "feedback": 0, "percent": 80, "due": "2020-03-01"}
    Rows(db, child, "goals").add(goal | {"vowel_set": "en"})
    Rows(db, child, "notes").add({"day": "2020-01-01", "text": "w" * 300})
    Rows(db, child, "words").add(
        {"vowel_set": "en", "vowel": "ɔɪ", "spelling": "toy he-li-cop-ter", "judged": 0}
    )
    db.execute("UPDATE attempts SET time = time - 86400 * (id % 3), tolerance = 1 + (id % 3 = 2) / 5.0")
    return child


def test_pip_the_buttons_and_the_notice_in_a_game(page, live_server, say, virtual_microphone):
    child = live_server.add_child(keeps_recordings=True)
    page.goto(game_address(live_server, child, "sequence", "iai"))
    main, stars = page.locator("main.play"), page.locator("header .stars")
    expect(page.locator(".microphone[data-open]")).to_be_visible()
    say(spoken("e"), until=page.locator(".answer[data-outcome=miss]"))
    assert not page.evaluate(PIP_IS_IN_THE_RING)
    assert page.locator(".hint").get_attribute("d")
    page.keyboard.press("m")
    expect(page.locator("[data-pin]")).to_be_visible()
    page.get_by_role("button", name="Undo the model /i/").click()
    expect(page.locator("[data-pin]")).to_have_count(0)

    say(spoken("a"), until=page.locator(".answer[data-outcome=miss]"))
    say(overloaded(spoken("i")), until=page.get_by_text("Too loud"))
    expect(page.locator(".answer")).to_have_attribute("data-advice", "close")
    page.keyboard.press("h")
    expect(stars).to_have_attribute("data-stars", "1")
    page.get_by_role("button", name="Skip").dblclick()
    expect(main).to_have_attribute("data-step", "2")
    page.keyboard.press("z")
    expect(main).to_have_attribute("data-step", "1")

    virtual_microphone.unplug()
    page.get_by_role("button", name="Choose the microphone").click()
    expect(page.get_by_label("Choose the microphone")).to_be_focused()
    virtual_microphone.plug()
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(stars).to_have_attribute("data-stars", "1")

    missed = live_server.get(f"children/{child}/report")["latest"][-1]["id"]
    page.goto(f"{live_server.address}#/child/{child}/recording/{missed}")
    expect(page.locator(".verdict")).to_contain_text("/i/")
    expect(page.locator(".verdict .answer")).to_have_attribute("data-outcome", "miss")
    assert not page.evaluate(PIP_IS_IN_THE_RING)


def test_remarks_reach_the_therapist_and_cost_a_star_if_she_chooses(page, live_server, say):
    child = live_server.add_child()
    page.goto(f"{live_server.address}#/child/{child}/settings")
    page.get_by_text("Pitch range and remarks").click()
    page.get_by_label("Lowest pitch").fill("400")
    page.get_by_label("Highest pitch").fill("200")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("the lowest lies under the highest")
    page.get_by_label("Lowest pitch").fill("")
    page.get_by_label("Pitch too high").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".games")).to_be_visible()

    page.goto(game_address(live_server, child, "syllable", "a"))
    expect(page.locator(".microphone[data-open]")).to_be_visible()
    say(spoken("a"), until=page.get_by_text("A lower voice"))
    expect(page.locator(".remarks")).to_have_text("Pitch too high")
    assert page.evaluate(PIP_IS_IN_THE_RING)
    page.keyboard.press("d")
    expect(page.locator(".answer")).to_have_text("Watch")
    page.goto(f"{live_server.address}#/child/{child}/report")
    expect(page.get_by_role("img", name="Pitch too high")).to_contain_text("100%")

    page.goto(f"{live_server.address}#/child/{child}/choose/pairs")
    page.get_by_text("Or pair any two").click()
    for place, word in [(1, "casa /a/"), (2, "gato /a/")]:
        page.get_by_label(f"Word {place}").select_option(label=word)
    expect(page.get_by_text("have the same vowel")).to_be_in_viewport()


def test_a_lesson_survives_double_clicks_and_a_second_tab(page, server):
    child = server.add_child(language="en")
    page.goto(f"{server.address}#/child/{child}/lesson")
    steps, add = page.locator(".plan li"), page.get_by_role("button", name="Add to the plan")
    add.dblclick()
    expect(steps).to_have_count(1)
    elsewhere = [*server.get(f"children/{child}")["lesson"], {"kind": "voice"}, {"kind": "pitch"}]
    server.request("PATCH", f"children/{child}", json={"lesson": elsewhere}).raise_for_status()
    page.get_by_role("button", name="Loud and soft").click()
    add.click()
    expect(steps).to_contain_text(["Hold", "Voice on", "High and", "Loud and"])

    steps.first.get_by_role("button", name="Later").press("Enter")
    expect(steps.nth(1).get_by_role("button", name="Later")).to_be_focused()
    page.keyboard.press("Enter")
    expect(steps).to_contain_text(["Voice on", "High and", "Hold", "Loud and"])
    steps.first.get_by_role("button", name="Remove").dblclick()
    expect(steps.first).to_contain_text("High and")
    expect(steps.first.get_by_role("button", name="Remove")).to_be_focused()
    server.request("PATCH", f"children/{child}", json={"language": "es"})
    steps.first.get_by_role("button", name="Remove").press("Enter")
    expect(steps).to_contain_text(["for another language", "Loud and"])


def test_settings_messages_and_names_follow_the_pages_language(page, server, tmp_path):
    child = server.add_child("Zosia", keeps_recordings=True, language="en")
    for name in ("Łucja", "Marek", "Lena"):
        server.add_child(name)
    page.goto(f"{server.address}#/child/{child}/settings")
    page.locator("[name=born]").fill(born(110))
    page.get_by_label("Language of the page").focus()
    page.get_by_label("Language of the page").select_option("pl")
    expect(page.get_by_label("Język strony")).to_be_focused()
    page.get_by_role("link", name="Mikrofon").click()
    expect(page.locator(".meter")).to_be_visible()
    page.locator("header a").first.click()
    expect(page.locator("[name=born]")).to_have_value(born(110))
    page.get_by_role("button", name="Zapisz").click()
    expect(page.get_by_role("alert")).to_contain_text("Data urodzenia musi")
    # The form still shows recordings as on, and mustn't switch them back.
    server.request("PATCH", f"children/{child}", json={"keeps_recordings": False})
    page.locator("[name=born]").fill(born(7))
    page.get_by_role("button", name="Zapisz").click()
    expect(page.locator("h1")).to_have_text("Zosia")
    assert [server.get(f"children/{child}")[key] for key in ("born", "keeps_recordings")] == [born(7), False]

    page.goto(f"{server.address}#/child/{child}/settings")
    expect(page.locator("[name=keeps_recordings]")).not_to_be_checked()
    server.request("PATCH", f"children/{child}", json={"keeps_recordings": True})
    page.get_by_role("button", name="Zapisz").click()
    expect(page.locator("h1")).to_have_text("Zosia")
    assert not server.get(f"children/{child}")["keeps_recordings"]

    page.goto(f"{server.address}#/new")
    page.locator("[name=keeps_recordings]").check()
    page.goto(f"{server.address}#/")
    expect(page.locator(".cards b")).to_contain_text(["Lena", "Łucja", "Marek", "Zosia"])
    page.locator(".add").click()
    expect(page.locator("[name=keeps_recordings]")).not_to_be_checked()
    taken = {card["animal"] for card in server.get("children")}
    assert page.locator("[name=animal]:checked").input_value() not in taken

    page.goto(f"{server.address}#/recording")
    page.locator("[type=file]").set_input_files({"name": "a.wav", "mimeType": "text/plain", "buffer": b"no"})
    expect(page.get_by_role("alert")).to_contain_text("Nie ma w nim dźwięku")
    page.locator("[type=file]").set_input_files(write_wav(tmp_path / "b.wav", spoken("a")))
    expect(page.locator("main button").first).to_have_accessible_name("Odtwórz")


def test_syllables_are_spelled_as_they_sound(page, server):
    sets = {name: built_in_set(name).to_dict()["vowels"] for name in BUILT_IN}
    page.goto(server.address)
    expect(page.locator(".children")).to_be_visible()
    spellings = page.evaluate(
        """async sets => {
          const { syllable } = await import("./scripts/syllables.js");
          return Object.entries(sets).map(([name, vowels]) =>
            [..."bpm"].flatMap(consonant => vowels.map(vowel => syllable(name, consonant, vowel))));
        }""",
        sets,
    )
    for (name, vowels), spelled in zip(sets.items(), map(set, spellings), strict=True):
        assert len(spelled) == 3 * len(vowels)
        assert name[:2] != "en" or not {"pee", "poo", "be", "me", "bi", "pi", "bow", "mow", "bo"} & spelled


@pytest.mark.parametrize(
    ("width", "height", "language"),
    [(1024, 600, each) for each in ("es", "de", "en")] + [(768, 1024, each) for each in ("pl", "fr", "it")],
)
def test_nothing_is_cut_off_too_small_or_covered(page, db, start_cli, width, height, language):
    child, server = practised_child(db), Server(start_cli, "--demo")
    server.request("PATCH", "preferences", json={"language": language})
    page.set_viewport_size({"width": width, "height": height})
    labels = [vowel["ipa"] for vowel in server.get(f"children/{child}")["vowels"]]
    home = f"{server.address}#/child/{child}"
    screens = {home: ".games", f"{home}/choose/test": ".picker", f"{home}/lesson": ".plan"}
    screens |= {f"{home}/settings": "form", f"{home}/recording/1": ".verdict", f"{home}/report": ".changes"}
    screens |= {f"{home}/goals": ".notes", f"{home}/words": ".own-words", f"{home}/summary": ".parents"}
    screens |= {f"{home}/examples": ".examples", f"{home}/choose/pattern": ".vowel-tiles"}
    screens |= {
        f"{home}/choose/pairs": ".word-tiles",
        f"{home}/report/compared_last=2020-01-01": ".comparison",
    }
    screens |= {f"{server.address}#/{name}": f".{name}" for name in ("files", "caseload")}
    screens[f"{server.address}#/"] = ".cards"
    games = {
        "pairs": ["i", "ɪ"],
        "explore": [],
        "loudness": [],
        "word": labels[-1:],
        "contrast": labels[1:5],
        "test": labels,
        "maze": labels[:3],
        "point": labels[:4],
        "ling": [],
    }
    screens |= {
        game_address(server, child, kind, vowels): f"[data-kind={kind}][data-step]"
        for kind, vowels in games.items()
    }
    flaws = {}
    for address, landmark in screens.items():
        page.goto(address)
        expect(page.locator(landmark)).to_be_visible()
        flaws[landmark] = page.evaluate(FLAWS, SMALLEST_TEXT)
        if "/choose/" in address:
            expect(page.locator(".choose > .go")).to_be_in_viewport(ratio=1)
        if "explore" in landmark or landmark == ".changes":
            flaws[landmark] += overlapping(page.locator(".place > circle, .said > circle"))
    # Ling's sounds come in a random order, so each is looked at.
    for step in range(1, 6):
        page.locator(".ling-marks button").first.click()
        expect(page.locator("main.play")).to_have_attribute("data-step", str(step))
        flaws[f"ling {step}"] = page.evaluate(FLAWS, SMALLEST_TEXT)
    page.goto(f"{home}/report")
    expect(page.locator(".change").first).to_be_attached()
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 688, "height": 1000})  # A4 within its margins
    flaws["paper"] = page.evaluate(FLAWS, SMALLEST_TEXT - 1)
    for address, landmark in [(f"{server.address}#/caseload", ".caseload"), (f"{home}/summary", ".parents")]:
        page.goto(address)
        expect(page.locator(landmark)).to_be_visible()
        flaws[f"{landmark} on paper"] = page.evaluate(FLAWS, SMALLEST_TEXT - 1)
    page.locator("textarea").evaluate("box => (box.value = 'a\\nb', box.dispatchEvent(new Event('input')))")
    assert page.locator(".message").inner_text() == "a\nb"
    assert {screen: found for screen, found in flaws.items() if found} == {}
