"""The studio in Chromium, with real words at the virtual microphone."""

import csv
import re
from typing import get_args

import numpy as np
import pytest
from children import Server
from PIL import Image
from playwright.sync_api import expect
from support import read_intervals
from test_trainer_page import ENGLISH
from test_trainer_screens import FLAWS, SMALLEST_TEXT

from vowelscope import recognize
from vowelscope.realtime.audio_file import read_audio
from vowelscope.trainer.scoring import Direction
from vowelscope.trainer.traits import TraitAdvice

# Where the colour of a formant lies in a canvas, as shares of its height.
HEIGHTS_OF = """(canvas, name) => {
  const wanted = getComputedStyle(document.documentElement).getPropertyValue(name).match(/\\w\\w/g);
  const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const rows = [];
  for (let at = 30 * width; at < width * height; at++)
    if (wanted.every((part, index) => data[4 * at + index] === parseInt(part, 16)))
      rows.push(Math.floor(at / width));
  return rows;
}"""
# Keeps each name and F1 that the figures show together.
WATCH_FIGURES = """(readout) => {
  const text = (name) => readout.querySelector(`[data-figure=${name}] b`).textContent.replace("≈", "");
  window.shown = [];
  const keep = () => window.shown.push([text("vowel"), Number(text("f1")) || 0]);
  new MutationObserver(keep).observe(readout, { childList: true, subtree: true });
}"""


def figure(page, name):
    return page.locator(f"[data-figure={name}] b")


def named(page, vowel):
    return figure(page, "vowel").filter(has_text=re.compile(f"^{vowel}$"))


def saved(page, what):
    with page.expect_download() as download:
        page.get_by_role("button", name=what).click()
    return download.value.path()


def test_every_advice_has_an_adults_words():
    assert {
        f"studio.advice.{each}" for each in (*get_args(Direction), *get_args(TraitAdvice))
    } <= ENGLISH.keys()


def test_a_visit_from_the_trainers_first_screen(page, live_server, say, corpora, tmp_path):
    heed, hod = (np.pad(read_audio(corpora / f"hillenbrand/w01{each}.wav")[0], 6000) for each in ("iy", "ah"))
    page.goto(live_server.address)
    page.get_by_role("link", name="Studio").click()
    page.get_by_label("Profile").select_option(label="New profile…")
    page.get_by_role("textbox").fill("<b>Ana</b>")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Profile", exact=True)).to_have_value("<b>Ana</b>")
    expect(page.locator(".microphone[data-open]")).to_be_visible()
    say(heed, until=named(page, "i"))
    expect(page.locator("[data-figure=f0] small")).to_have_text(re.compile(r"[A-G]♯?[34] [+−]\d+"))
    expect(page.get_by_role("button", name="Undo 1 learned")).to_be_enabled()

    # Its mark pauses and plays; naming it teaches, and listening goes on.
    page.locator("h1").click()
    with page.expect_response("**/studio/sound*"):
        page.keyboard.press(",")
    expect(page.locator(".microphone[data-status=off]")).to_be_visible()
    page.locator(".naming").get_by_role("button", name="ɪ", exact=True).click()
    expect(named(page, "ɪ")).to_be_visible()
    expect(page.locator(".microphone[data-open]")).to_be_visible()
    page.keyboard.press("z")
    expect(named(page, "i")).to_be_visible()

    page.get_by_label("Target").select_option("i")
    page.locator(".readout").evaluate(WATCH_FIGURES)
    say(hod, until=page.get_by_text("Raise your jaw and tongue"))
    expect(named(page, "ɑ")).to_be_visible()
    # While the open vowel sounds, the name beside its formants isn't the last vowel's.
    beside_open = {name for name, f1 in page.evaluate("shown") if f1 > 700}
    assert "ɑ" in beside_open
    assert "i" not in beside_open
    say(heed, until=page.get_by_text("That is /i/"))
    page.get_by_role("button", name="Calibrate").click()
    say(heed, until=page.get_by_text(re.compile("Take [23] of 3")))
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("button", name="Undo calibration")).to_be_enabled()

    page.get_by_role("button", name="Save").click()
    with saved(page, "Table").open(encoding="utf-8-sig") as table:
        rows = list(csv.DictReader(table))
    assert [rows[0]["vowel"], rows[-1]["taught"]] == ["i", "i"]
    assert read_intervals(saved(page, "TextGrid"), "vowel")[0][0] == float(rows[0]["start"])
    assert recognize(saved(page, "Sound"))[0].f2 == pytest.approx(float(rows[0]["f2"]), rel=0.02)
    assert Image.open(saved(page, "Picture")).width > 1300

    page.reload()
    expect(page.locator(".plane")).to_have_attribute("data-marks", str(len(rows)))
    other = page.context.browser.new_page()
    other.goto(f"{live_server.address}#/studio")
    expect(page.get_by_role("alert")).to_contain_text("Another window")
    other.close()
    page.get_by_role("link", name="Back").click()
    expect(page.locator("html:not([data-studio]) .children")).to_be_visible()


def test_a_recording_is_drawn_where_it_was_measured(page, start_cli, corpora):
    sound = corpora / "connected/acoustic_corpus.wav"
    server = Server(start_cli, sound, "--demo", command="studio")
    page.goto(server.address)
    expect(page.get_by_role("heading")).to_have_text(sound.name)
    page.get_by_label("What is measured").select_option(label="Tier phone")
    expect(page).to_have_url(re.compile("studio/2$"))
    expect(page.locator(".plane[data-marks]")).to_be_visible()
    marks = server.request("GET", "studio", {"recording": 2}).json()["marks"]
    page.keyboard.press(".")
    expect(page.locator(".naming")).to_contain_text(marks[0]["label"])
    expect(figure(page, "f2")).to_have_text(re.compile(f"{marks[0]['f2']:.0f}"))

    for _ in range(6):
        page.keyboard.press("+")
    page.keyboard.press("Escape")
    page.wait_for_load_state("networkidle")
    lanes = page.locator(".lanes")
    lanes.hover(position={"x": 400, "y": np.median(lanes.evaluate(HEIGHTS_OF, "--f2"))})
    shown = re.search(r"(\d+) Hz", page.locator(".pointer").inner_text())
    assert int(shown[1]) == pytest.approx(marks[0]["f2"], rel=0.06)

    page.locator("[type=file]").set_input_files(corpora / "connected/LICENSE")
    expect(page.get_by_role("dialog")).to_contain_text("no sound that can be read")
    page.keyboard.press("Escape")
    page.locator("[type=file]").set_input_files([sound.with_suffix(".TextGrid"), sound])
    expect(page).to_have_url(re.compile("studio/3$"))
    expect(page.get_by_label("What is measured")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("isn't open any more")).to_be_visible()


def test_the_demo_fits_the_window_in_each_language_and_look(page, start_cli):
    server = Server(start_cli, "--demo", command="studio")
    flaws = {}
    for place, language in enumerate(["de", "es", "fr", "it", "pl", "en"]):
        server.request("PATCH", "preferences", json={"language": language})
        page.emulate_media(color_scheme=("dark", "light")[place % 2])
        page.set_viewport_size(
            {"width": 768, "height": 1024} if place < 2 else {"width": 1024, "height": 600}
        )
        page.goto("about:blank")
        page.goto(server.address)
        expect(page.locator(".plane:not([data-marks='0'])[data-marks]")).to_be_visible()
        expect(page.locator("html")).to_have_attribute("data-studio", ("dark", "light")[place % 2])
        flaws[language] = page.evaluate(FLAWS, SMALLEST_TEXT)
        assert "studio." not in page.locator("body").inner_text()
    assert not any(flaws.values()), flaws
