"""The trainer in real Chromium, with speech played into the virtual microphone."""

import csv

import numpy as np
from children import AGE, LANGUAGE, Server, born, hiss, pause, right_answer, spoken
from playwright.sync_api import expect
from support import write_wav

NAME = "<b>Zoë</b>"


def click(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def open_game(page, kind, vowels=()):
    page.locator(f".groups [data-kinds~={kind}]").click()
    page.locator(f".games [data-kind={kind}]").click()
    if vowels:
        expect(page.locator(".vowel-tiles")).to_be_visible()
        for tile in page.locator(".vowel-tiles button").all():
            if (tile.get_attribute("data-key") in vowels) != (tile.get_attribute("aria-pressed") == "true"):
                tile.click()
        click(page, "Start")
    expect(page.locator(".microphone[data-open]")).to_be_visible()


def play_to_the_reward(page, say, answer):
    main = page.locator("main.play[data-step]")
    while True:
        step, prompt = main.evaluate("main => [main.dataset.step, main.dataset.prompt]")
        if not prompt:
            break
        say(answer(prompt), until=page.locator(f"main.play:not([data-step='{step}'])"))
    expect(page.locator(".reward[data-won]")).to_be_visible()
    expect(page.get_by_text("Microphone off")).to_be_visible()
    page.locator(".reward").get_by_role("link", name="Games").click()


def test_from_adding_a_child_to_deleting_them(page, live_server, say):
    server = live_server
    page.goto(server.address)
    click(page, "Add a child")
    page.get_by_label("Name").fill(NAME)
    page.get_by_label("Date of birth").fill(born(AGE))
    page.locator("[name=language]").select_option(LANGUAGE)
    page.get_by_label("Keep recordings").check()
    click(page, "Save")
    expect(page.locator("h1")).to_have_text(NAME)

    open_game(page, "hold", "i")
    say(spoken("a"), until=page.locator(".answer[data-outcome=miss]"))
    expect(page.locator(".attempt .advice-arrow").first).to_be_visible()
    say(np.concatenate([hiss(), pause()]), until=page.get_by_text("Didn't hear that"))
    page.keyboard.press("d")
    expect(page.get_by_text("Grown-up's turn")).to_be_visible()
    say(spoken("i", seconds=1.2, pitch=210, size=1.17), until=page.get_by_text("Grown-up: not counted"))
    expect(page.locator("header .stars")).to_have_attribute("data-stars", "0")
    page.reload()
    expect(page.locator(".microphone[data-open]")).to_be_visible()
    attempts = server.get("children/1/report")["latest"]
    assert {(each["target"], each["hit"]) for each in attempts} == {("i", False)}
    page.keyboard.press("Escape")

    games = {"voice": "", "loudness": "", "pitch": "", "hold": "a", "contrast": "ia", "sequence": "ia"}
    games |= {"syllable": "i", "word": "a", "test": "ia"}
    for won, (kind, vowels) in enumerate(games.items(), 1):
        open_game(page, kind, vowels)
        play_to_the_reward(page, say, lambda prompt, kind=kind: right_answer(kind, prompt))
        expect(page.locator(".stickers")).to_have_attribute("data-count", str(won))

    open_game(page, "explore")
    page.get_by_role("button", name="/u/ luna").press("Enter")
    expect(page.locator(".goal")).to_have_attribute("data-vowel", "u")
    say(spoken("a"), until=page.locator(".answer[data-outcome=miss]"))
    click(page, "Count as a hit")
    expect(page.get_by_role("button", name="Count as a miss")).to_be_visible()
    click(page, "Games")

    click(page, "Report")
    expect(page.locator("h1")).to_have_text(f"Report: {NAME}")
    page.reload()
    expect(page.locator(".vowels .vowel-cell")).to_have_text(["/i/", "/a/", "/u/"])
    expect(page.locator(".charts").first.locator(".chart")).to_have_count(6)
    expect(page.locator(".latest tbody tr").first).to_contain_text("hit (overruled)")
    with page.expect_download() as download:
        click(page, "Export CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row["child"] for row in rows} == {NAME}
    shown = sum(row["feedback"] == "TRUE" for row in rows)
    expect(page.locator(".summary td:nth-child(2)")).to_have_text([str(shown), "4"])
    page.emulate_media(media="print")
    expect(page.locator(".report .button:visible")).to_have_count(0)
    page.emulate_media(media="screen")
    page.get_by_role("link", name="See", exact=True).first.click()
    expect(page.locator(".spectrogram")).to_be_visible()

    page.goto(f"{server.address}#/child/1/settings")
    click(page, "Delete this child")
    expect(page.locator("dialog")).to_contain_text(NAME)
    page.locator("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Welcome!")).to_be_visible()
    assert server.get("children") == []


def test_a_real_childs_words_play_a_planned_lesson(page, live_server, say, corpora):
    server = live_server
    with (corpora / "hillenbrand" / "manifest.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["group"] == "girl"]
    # A voice may miss a target, so each word is said by several girls.
    words = {
        ipa: [corpora / "hillenbrand" / row["file"] for row in rows if row["vowel"] == ipa] for ipa in "iu"
    }
    child = server.add_child(born=born(11), language="en")
    page.goto(f"{server.address}#/child/{child}/lesson")
    page.get_by_role("button", name="Words", exact=True).click()
    click(page, "/i/ bee")
    click(page, "/ɑ/ sock")
    page.get_by_text("Choose the words").click()
    page.get_by_role("button", name="sheep").click()
    click(page, "Add to the plan")
    click(page, "Start the lesson")
    expect(page.locator(".goal")).to_contain_text("sheep")
    expect(page.locator(".microphone[data-open]")).to_be_visible()
    say(words["u"][:1], until=page.locator(".answer[data-outcome=miss]"))
    play_to_the_reward(page, say, lambda prompt: words[prompt])
    expect(page.locator(".lesson-path [data-stage=done]")).to_have_count(1)
    expect(page.get_by_text("Today's lesson is over")).to_be_visible()


def test_the_page_says_what_the_microphone_does(page, live_server, say, virtual_microphone, tmp_path):
    server = live_server
    virtual_microphone.unplug()
    server.request("PATCH", "preferences", json={"microphone": "pulse"})
    page.goto(f"{server.address}#/microphone")
    expect(page.get_by_role("alert")).to_contain_text("No microphone can be used")

    page.goto(f"{server.address}#/recording")
    page.get_by_label("Language").select_option(LANGUAGE)
    recording = write_wav(tmp_path / "three.wav", np.concatenate([spoken(ipa) for ipa in "iai"]))
    page.locator("[type=file]").set_input_files(recording)
    expect(page.locator(".labels button")).to_have_text(list("iai"))
    page.locator(".labels button").nth(1).click()
    expect(page.locator(".place.aimed")).to_have_attribute("data-key", "a")
    expect(page.locator(".pip")).to_have_attribute("data-mood", "pip-singing")

    page.goto(f"{server.address}#/microphone")
    virtual_microphone.plug()
    expect(page.get_by_text("Microphone on")).to_be_visible()
    say(spoken("a"), until=page.get_by_text("The level is good"))
    virtual_microphone.unplug()
    expect(page.get_by_role("alert")).to_contain_text("The microphone is gone")
    expect(page.get_by_text("The level is good")).to_have_count(0)


def test_languages_keyboard_and_a_missing_token(page, start_cli):
    server = Server(start_cli, "--demo")
    server.add_child("=1+1", language="pl")
    page.goto(server.address)
    page.get_by_role("link", name="=1+1").press("Enter")
    expect(page.get_by_text("Mapa samogłosek")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_text("Pokaz: głos syntetyczny")).to_be_visible()
    expect(page.locator(".trail line").first).to_be_attached()
    page.goto(f"{server.address}#/")
    page.get_by_label("Language of the page").select_option("es")
    expect(page.get_by_text("¿Quién juega hoy?")).to_be_visible()
    page.goto(server.origin)
    expect(page.get_by_text("This address is incomplete")).to_be_visible()
