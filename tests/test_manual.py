import re
import sys
from pathlib import Path

import pytest
from sounds import SAID, speech
from support import Running, wait_until, write_wav

from vowelscope import load_model

ROOT = Path(__file__).parents[1]


def examples_in(name):
    return re.findall(r"```python\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("name", ["docs/learners.md", "docs/python.md"])
def test_the_examples_run_and_give_what_they_say(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = "\n".join(examples_in(name))
    assert "assert" in examples
    exec(examples, {})


def test_the_readmes_file_example_prints_every_vowel(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(examples_in("README.md")[0], {})
    printed = [line.split()[1] for line in capsys.readouterr().out.splitlines()]
    assert sum(name == label for name, label in zip(printed, load_model().labels, strict=True)) >= 13


def test_the_readmes_live_example_prints_what_is_said(virtual_microphone, tmp_path):
    example = examples_in("README.md")[1].replace("as live:", "as live:\n    print('open')")
    program = Running([sys.executable, "-u", "-c", example], env=virtual_microphone.env)
    try:
        program.wait_for("open")
        virtual_microphone.play(write_wav(tmp_path / "said.wav", speech()))
        wait_until(lambda: len(program.out) > len(SAID))
    finally:
        program.close()
    assert program.out[1:] == SAID


@pytest.mark.parametrize(
    "page", ["README.md", *sorted(f"docs/{each.name}" for each in ROOT.glob("docs/*.md"))]
)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", (ROOT / page).read_text("utf-8")):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
