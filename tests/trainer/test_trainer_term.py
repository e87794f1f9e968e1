"""A term's work in real Chromium at tablet size, by keyboard: words, pairs, goals, review, home and back."""

import io
import re
from datetime import date, timedelta
from typing import get_args

import numpy as np
from children import Server, add_child, born, days_ago, game_address, pause, record_attempt, spoken, vowel
from PIL import Image
from playwright.sync_api import expect

from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.learning.vowel_set import built_in_set
from vowelscope.profiles.database import open_database, transaction
from vowelscope.profiles.edits import Rows
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.scoring import Advice

TABLET = {"width": 768, "height": 1024}


def tab_to(page, control):
    expect(control).to_be_attached()
    expect(page.locator("body:not([inert])")).to_be_attached()
    for _ in range(120):
        if control.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def press(page, name):
    """Reaches a button or a link by Tab alone."""
    named = {"name": name, "exact": True}
    dialog = page.locator("dialog[open]")
    scope = dialog if dialog.count() else page
    tab_to(page, scope.get_by_role("button", **named).or_(scope.get_by_role("link", **named)).first)
    page.keyboard.press("Enter")


def choose_file(page, name, content, which=0):
    # Chromium takes a moment to begin handing over its chooser, so the key can't come first.
    with page.expect_file_chooser() as chooser:
        tab_to(page, page.locator("[type=file]").nth(which))
        page.keyboard.press("Space")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def saved_file(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_own_words_pairs_lips_and_glides(page, live_server, say):
    server, photo = live_server, io.BytesIO()
    child = server.add_child()
    Image.new("RGB", (900, 600), "red").save(photo, "PNG")
    page.set_viewport_size(TABLET)
    page.goto(f"{server.address}#/child/{child}/lesson")
    press(page, "Own words")
    press(page, "Add a word")
    page.keyboard.type("<b>-mí")
    press(page, "mí")
    choose_file(page, "mum.png", photo.getvalue())
    expect(page.locator(".photo-preview img")).to_have_js_property("naturalWidth", 900)
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Choose one of the vowels")
    page.locator("[name=vowel]").select_option("i")
    press(page, "Save")
    expect(page.locator(".own-words b")).to_have_text("<b>mí")
    for spelling, shown in [("Jean-Luc", "Jean-Luc"), ("<b>-mí", "<b>mí")]:
        press(page, "Change")
        expect(page.locator(".photo-preview image")).to_be_visible()
        page.locator("[name=text]").fill(spelling)
        press(page, "Save")
        expect(page.locator(".own-words b")).to_have_text(shown)

    page.goto(game_address(server, child, "word", "i"))
    expect(page.locator(".goal u")).to_have_text("mí")
    kept = page.request.get(f"{server.origin}/{page.locator('.goal image').get_attribute('href')}")
    assert Image.open(io.BytesIO(kept.body())).size == (512, 341)
    expect(page.locator(".microphone[data-open]")).to_be_visible()
    said = np.concatenate([pause(0.1), vowel("a"), pause(0.12), vowel("i", 0.3), pause()])
    say(said, until=page.locator("main[data-step='1']"))
    page.keyboard.press("Escape")

    press(page, "Words")
    press(page, "Word pairs")
    tab_to(page, page.locator("summary"))
    page.keyboard.press("Enter")
    for place, word in [("Word 1", "<b>mí /i/"), ("Word 2", "isla /i/")]:
        page.get_by_label(place).select_option(label=word)
    expect(page.get_by_role("button", name="Start")).to_be_disabled()
    press(page, "risa rosa")
    press(page, "Start")
    expect(page.locator(".microphone[data-open]")).to_be_visible()
    main = page.locator("main.play[data-step]")
    while main.get_attribute("data-prompt") != "o":
        step = main.get_attribute("data-step")
        say(spoken("i"), until=page.locator(f"main.play:not([data-step='{step}'])"))
    say(spoken("i"), until=page.locator(".answer[data-outcome=miss]"))
    expect(page.locator("[data-heard] b")).to_have_text("risa")
    expect(page.locator(".slot[data-stage=current] b")).to_have_text("rosa")

    page.goto(game_address(server, server.add_child("Léa", language="fr", born=None), "word", "y"))
    expect(page.locator("main[data-prompt=y]")).to_be_visible()
    expect(page.locator(".microphone[data-open]")).to_be_visible()
    unrounded = synthesize_vowel(built_in_set("fr").find("i").formants, 200, 0.5, 1.17, seed=1)
    say(np.concatenate([pause(0.1), unrounded / 2, pause()]), until=page.get_by_text("Round your lips"))
    expect(page.locator(".badge .lips-alone")).to_be_visible()
    expect(page.locator(".attempt .front .advice-arrow")).to_have_count(2)

    page.emulate_media(reduced_motion="no-preference")
    page.goto(game_address(server, server.add_child("Ann", language="en-GB"), "hold", ["aɪ"]))
    expect(page.locator(".road")).to_be_visible()
    for part, attribute in [(".goal .front .lips", "d"), (".bead[cx]", "cx")]:
        first = page.locator(part).get_attribute(attribute)
        expect(page.locator(part)).not_to_have_attribute(attribute, first)


def test_a_choice_made_at_once_leaves_the_words_unfolded(page, server):
    page.goto(f"{server.address}#/child/{server.add_child()}/choose/pairs")
    page.locator("summary").evaluate(
        "summary => (summary.click(), document.querySelector('.word-tiles button').click())"
    )
    assert page.locator("details select").last.is_visible()


def test_every_advice_has_a_picture_of_its_own(page, server):
    advice = get_args(Advice)
    page.goto(f"{server.address}#/files")
    expect(page.locator(".files")).to_be_visible()
    pictures = page.evaluate(
        """async advice => {
          const { answerBadge } = await import("./scripts/widgets/answer-badge.js");
          const { element, answer } = answerBadge();
          return advice.map(each => (answer("miss", each), element.firstChild.innerHTML));
        }""",
        advice,
    )
    # "softer" shares an arrow with "open", but no game gives both. "nasal" and "mouth" ask for the same.
    assert len(set(pictures)) == len(advice) - 2


def test_goals_review_and_the_parents_page(page, db, start_cli):
    child, idle = add_child(db, "Zoë"), add_child(db, "Zygmunt")
    log = Classroom().log(db, child)
    with transaction(db):
        record_attempt(Classroom().log(db, idle), when=days_ago(30))
        late = {"vowel": "a", "context": "word", "feedback": 0, "percent": 80, "due": "2020-01-01"}
        Rows(db, add_child(db, "Zyta"), "goals").add(late | {"vowel_set": "es"})
        for ipa in "iaeou":
            for number in range(40):
                record_attempt(log, ipa, number >= 12, days_ago(40 if number < 20 else 3) + number, "alone")
        for ipa in "aeo":
            goal = {"vowel": ipa, "context": "syllable", "feedback": 0, "percent": 80, "due": "2999-09-30"}
            Rows(db, child, "goals").add(goal | {"vowel_set": "es"})
    server = Server(start_cli)
    server.request("PATCH", "preferences", json={"language": "en-GB"})
    page.set_viewport_size(TABLET)
    page.goto(f"{server.address}#/child/{child}")
    press(page, "Goals")
    press(page, "Add a goal")
    page.locator("[name=vowel]").select_option("i")
    page.locator("[name=due]").fill("2998-03-01")
    press(page, "Save")
    goal = page.locator(".goal-list > li").first
    expect(goal).to_contain_text("/i/ in words, 80% without feedback, by 1 Mar 2998")
    expect(goal.locator("[aria-current]")).to_contain_text("In syllables")
    press(page, "Change")
    page.locator("[name=percent]").select_option("90")
    press(page, "Save")
    expect(goal).to_contain_text("90% without feedback")
    for text in ("<i>Tired</i>", "Wrong child"):
        press(page, "Add a note")
        page.keyboard.type(text)
        page.keyboard.press("Escape") if text == "Wrong child" else (page.go_back(), page.go_forward())
        expect(page.locator("dialog")).to_have_count(0)
        press(page, "Go on with the unsaved note")
        press(page, "Save")
        expect(page.locator(".notes li").first).to_contain_text(text)
    page.locator(".notes li").first.get_by_role("button", name="Delete").press("Enter")
    press(page, "Delete")
    expect(page.locator(".notes li")).to_have_text([re.compile("<i>Tired</i>")])
    press(page, "Back")
    expect(page.locator(".next")).to_contain_text("Syllables")

    press(page, "Back")
    press(page, "Caseload")
    expect(page.locator(".who")).to_have_text(["Zyta", "Zygmunt", "Zoë"])
    expect(page.locator(".attention")).to_have_text(["A goal is overdue", "No practice for 14 days"])
    press(page, "Zoë")
    tab_to(page, page.get_by_label("Compare with"))
    page.keyboard.press("Space")
    expect(page.locator(".comparison tr", has_text="40% → 100%").first).to_contain_text("Hit rate")
    page.reload()
    expect(page.locator(".summary td:nth-child(2)").first).to_have_text("100")
    page.locator("[name=first]").fill(str(date.today() + timedelta(5)))
    expect(page.get_by_role("alert")).to_contain_text("can't end before")
    for mistyped in ("11312026", "01010026"):
        page.locator("[name=first]").fill("")
        page.locator("[name=first]").blur()
        page.locator("[name=first]").press_sequentially(mistyped)
        expect(page.get_by_role("alert")).to_contain_text("doesn't exist")
        expect(page.locator(".report")).to_be_hidden()
    page.locator("[name=first]").fill("")
    expect(page.locator(".summary td:nth-child(2)").first).to_have_text("200")

    press(page, "For parents")
    expect(page.locator(".parents li").first).to_contain_text(
        "28 of 40 right. First day: 8 of 20. Last day: 20 of 20."
    )
    for language in ("en-GB", "de", "fr", "pl"):
        server.request("PATCH", "preferences", json={"language": language})
        page.reload()
        page.get_by_role("textbox").fill("Wonderful work. " * 18)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (language, paper)


def test_a_file_goes_home_and_comes_back(page, server, start_cli, tmp_path, monkeypatch):
    child = server.add_child("Zoë / B", language="en-GB", lesson=[{"kind": "pairs", "vowels": ["ɪ", "iː"]}])
    word = {"vowel": "ɪ", "spelling": "Pip", "judged": 0}
    server.request("POST", f"children/{child}/words", word).raise_for_status()
    monkeypatch.setenv("VOWELSCOPE_HOME", str(tmp_path / "home"))
    home = Server(start_cli)
    page.set_viewport_size(TABLET)
    page.goto(f"{server.address}#/child/{child}/lesson")
    press(page, "Take home")
    name, file = saved_file(page, "Save the file")
    assert re.fullmatch(r"Zoë . B [\d-]{10}\.vowelscope", name)

    page.goto(home.address)
    press(page, "Files")
    choose_file(page, name, file)
    expect(page.locator(".arrivals")).to_contain_text("Adds Word: Pip")
    assert home.get("children") == []
    press(page, "Take it in")
    expect(page.locator(".arrivals")).to_contain_text("Zoë / B was added.")
    press(page, "Games")
    expect(page.locator(".next")).to_contain_text("Word pairs")
    assert home.get("children/1")["words"][0]["text"] == "Pip"
    with open_database() as db:
        record_attempt(Classroom().log(db, 1), "ɪ")
    home.add_child("Sam", born=born(4))
    home.request("PATCH", "children/1", json={"tolerance": 1.3})
    home.request("DELETE", f"children/1/words/{home.get('children/1')['words'][0]['id']}")
    page.goto(f"{home.address}#/files")
    name, file = saved_file(page, "Save the backup")

    server.add_child("Sam")
    page.goto(f"{server.address}#/child/{child}/files")
    _, backup = saved_file(page, "Save the backup")
    choose_file(page, name, file)
    sam, zoe = page.locator(".review").first, page.locator(".review").last
    expect(sam).to_contain_text("There is a Sam here already")
    expect(zoe).to_contain_text("attempts: 1")
    expect(zoe.get_by_label("Tolerance: 1.0 → 1.3")).to_be_checked()
    expect(zoe.get_by_label("Delete here too: Word: Pip")).not_to_be_checked()
    sam.get_by_role("combobox").select_option("new")
    expect(sam).to_contain_text("No new attempt is recorded")
    press(page, "Take it in")
    expect(page.locator(".review")).to_contain_text(["Sam (2) was added.", "New attempts: 1."])
    expect(page.get_by_role("combobox", name="Child")).to_have_value(str(child))
    assert (server.get("children/1")["tolerance"], server.get("children/1")["words"][0]["text"]) == (
        1.3,
        "Pip",
    )
    choose_file(page, name, file)
    expect(page.locator(".review")).to_contain_text(["Nothing new.", "Nothing new."])
    choose_file(page, "letter.txt", b"Dear parents")
    expect(page.locator(".arrivals")).to_contain_text("isn't a whole file of a child")
    choose_file(page, "backup.vowelscope", backup, which=1)
    expect(page.get_by_label("Tolerance: 1.3 → 1.0")).to_be_checked()
    press(page, "Restore")
    expect(page.get_by_text("Zoë / B is up to date.")).to_be_visible()
    assert server.get("children/1")["tolerance"] == 1
