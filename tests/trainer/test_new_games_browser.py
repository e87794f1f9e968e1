"""The listening games, patterns and steered games, played through in Chromium with a synthetic voice."""

import re

import pytest
from children import born, spoken
from playwright.sync_api import expect
from test_listening_and_patterns import babble

# A network voice, and one on the computer.
VOICES = """
window.spoken = [];
const voices = [{ name: "far", lang: "es-ES", localService: false }];
window.install = () => voices.push({ name: "near", lang: "es-MX", localService: true });
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices, cancel() {},
  speak(utterance) { spoken.push([utterance.voice.name, utterance.text]); setTimeout(utterance.onend, 50); },
} });
"""


def open_game(page, server, child, kind):
    page.goto(f"{server.address}#/child/{child}")
    page.locator(f".groups [data-kinds~={kind}]").click()
    page.locator(f".games [data-kind={kind}]").click()


def at_step(page, step):
    return page.locator(f".play[data-step='{step}']")


def prompt(page):
    return page.locator(".play").get_attribute("data-prompt")


@pytest.mark.parametrize(("kind", "age"), [("gates", 5), ("maze", 11)])
def test_a_steered_game_from_the_lesson(page, live_server, say, kind, age):
    child = live_server.add_child(born=born(age), lesson=[{"kind": kind, "vowels": ["i", "a"]}])
    page.goto(f"{live_server.address}#/child/{child}")
    expect(page.locator("html")).to_have_attribute("data-look", "older" if age > 9 else "young")
    page.locator(".next").click()
    expect(page.locator(".microphone[data-open]")).to_be_visible()
    expect(page.locator(".vowel-map")).to_be_hidden()
    if kind == "maze":
        say(spoken("u"), until=page.locator("[data-outcome=miss]"))
        say(spoken("u"), until=page.locator(".vowel-map"))
    for step in range(1, 5):
        say(spoken(prompt(page), seconds=0.6), until=at_step(page, step))
    expect(page.locator(".reward [data-sticker=newest]")).to_be_visible()
    overview, report = (live_server.get(f"children/{child}{each}") for each in ("", "/report"))
    assert overview["stages"] == ["done"]
    assert {each["exercise"] for each in report["latest"]} == {kind}


def test_say_it_like_me(page, live_server, say):
    open_game(page, live_server, live_server.add_child(), "pattern")
    for name in ("Long", "Short", "ba BA"):
        page.get_by_role("button", name=name, exact=True).click()
    page.locator(".choose > .go").click()
    expect(page.locator(".microphone[data-open]")).to_be_visible()
    say(spoken("a"), until=at_step(page, 1))
    say(babble("xxx"), until=page.locator("[data-outcome=miss]"))
    expect(page.locator(".landscape .pattern-road")).to_have_count(2)
    expect(page.locator(".voice-line")).to_have_count(3)
    page.get_by_role("button", name="Hear the model, then me").click()
    expect(page.locator(".hearing[data-playing]")).to_be_visible()
    expect(page.locator(".hearing:not([data-playing])")).to_be_visible()
    page.wait_for_timeout(400)
    for step in range(2, 6):
        say(babble("xX"), until=at_step(page, step))
    expect(page.locator(".reward[data-won]")).to_be_visible()


def test_listening_from_pointing_to_the_report(page, server):
    child = server.add_child()
    server.request("PATCH", "preferences", json={"language": "en"})
    open_game(page, server, child, "point")
    page.locator(".choose > .go").click()
    expect(at_step(page, 0)).to_be_visible()
    with page.expect_response("**/example?*"):
        page.get_by_role("button", name="Hear it").click()
    # As a child who hears nothing would play.
    for step in range(1, 9):
        page.get_by_role("button", name="Show the mouth").click()
        expect(page.locator(".lips-help .mouth")).to_be_visible()
        page.locator(f".choices [data-key={prompt(page)}]").click()
        expect(at_step(page, step)).to_be_visible()
    assert server.get(f"children/{child}/report")["contrasts"] == []
    page.get_by_role("button", name="Play again").click()
    with page.expect_response("**/example?*"):
        expect(at_step(page, 0)).to_be_visible()
    page.locator(f".choices [data-key={prompt(page)}]").click()
    expect(at_step(page, 1)).to_be_visible()

    open_game(page, server, child, "ling")
    for step in range(6):
        expect(at_step(page, step)).to_be_visible()
        page.get_by_role("button", name="No response" if prompt(page) == "s" else "Knew which").click()
    expect(page.locator(".reward")).to_be_visible()
    page.goto(f"{server.address}#/child/{child}/report")
    expect(page.locator(".contrasts tbody")).to_contain_text("100% (1/1)")
    expect(page.locator(".ling-checks td:last-child [data-mark=missed]")).to_be_visible()


def test_a_word_is_said_by_an_installed_voice_or_a_recording_and_never_by_the_network(page, live_server, say):
    page.add_init_script(VOICES)
    child = live_server.add_child(lesson=[{"kind": "word", "vowels": ["a"], "words": ["sal"]}])
    game = f"{live_server.address}#/child/{child}/next"
    page.goto(game)
    page.locator(".goal[data-vowel=a]").click()
    expect(page.get_by_text("has no voice")).to_be_visible()
    page.evaluate("install()")
    page.get_by_role("button", name="Hear it").click()
    expect(page.get_by_text("has no voice")).to_be_hidden()

    page.goto(f"{live_server.address}#/child/{child}/examples")
    page.get_by_role("button", name="sal", exact=True).click()
    page.get_by_role("button", name="Record", exact=True).click()
    expect(page.locator(".microphone[data-open]")).to_be_visible()
    say(spoken("a"), until=page.get_by_role("button", name="Keep"))
    page.get_by_role("button", name="Keep").click()
    expect(page.locator("[data-key=sal] .mark")).to_be_visible()
    page.goto(game)
    with page.expect_response(re.compile("example.*word=sal")) as played:
        page.get_by_role("button", name="Hear it").click()
    assert (played.value.ok, page.evaluate("spoken")) == (True, [["near", "sal"]])


def test_no_sticker_comes_twice_in_a_term_and_the_therapist_chooses_the_look(page, server):
    child = server.add_child(born=born(12))
    server.request("PATCH", "preferences", json={"language": "en"})
    page.goto(f"{server.address}#/child/{child}/settings")
    page.get_by_label("Look of the games").select_option("young")
    page.get_by_role("button", name="Save").click()
    page.locator("html[data-look=young] .stickers").click()
    expect(page.locator(".album [data-sticker=waiting]")).to_have_count(12)
    stickers = page.evaluate("async () => (await import('./scripts/stickers.js')).ALL_STICKERS")
    assert len(set(stickers)) == len(stickers) >= 14 * 5 * 3
