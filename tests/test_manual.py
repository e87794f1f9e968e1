import re
from pathlib import Path

import pytest


@pytest.mark.parametrize("name", ["docs/learners.md", "docs/python.md"])
def test_the_examples_run_and_give_what_they_say(name):
    page = (Path(__file__).parents[1] / name).read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    assert "assert" in examples
    exec(examples, {})


def test_the_readme_example_prints_every_vowel(capsys, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1])
    exec(re.findall(r"```python\n(.*?)```", Path("README.md").read_text(encoding="utf-8"), re.DOTALL)[0], {})
    assert len(capsys.readouterr().out.splitlines()) == 12
