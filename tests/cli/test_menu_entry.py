"""`vowelscope launcher`, which adds the icon on Linux and macOS."""

import os
import plistlib
import shutil
import subprocess
import sys

import pytest
from PIL import Image
from support import require, wait_until

from vowelscope.cli.desktop.menu_entry import MODULE, application_bundle, desktop_file

ODD = 'Zoë\'s "100%f" $HOME `id` \\n; a\nb'


def echo_into(path):
    """A command that writes down the odd argument as it gets it."""
    code = "import sys, pathlib; pathlib.Path(sys.argv[1]).write_text(sys.argv[2], 'utf-8')"
    return ["env", sys.executable, "-c", code, str(path), ODD, MODULE]


def text_of(path):
    return wait_until(lambda: path.exists() and path.read_text("utf-8"))


@pytest.fixture
def entry(tmp_path, monkeypatch):
    require(sys.platform == "linux", "Linux")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return tmp_path / "applications" / "vowelscope.desktop"


def test_one_command_adds_the_icon_and_takes_it_away(cli, entry, home):
    assert [cli("launcher").returncode for _ in range(2)] == [0, 0]
    assert f'"VOWELSCOPE_HOME={home}" "{sys.executable}" "-P" "-m" "{MODULE}"' in entry.read_text("utf-8")
    assert cli("launcher", "--remove").returncode == 0
    assert list(entry.parent.iterdir()) == []


def test_a_strangers_entry_is_left_alone(cli, entry):
    entry.parent.mkdir()
    entry.write_text("mine")
    assert [cli("launcher", *options).returncode for options in ([], ["--remove"])] == [1, 1]
    assert entry.read_text() == "mine"


def test_the_desktop_runs_the_command_as_it_was_given(tmp_path):
    require(shutil.which("gio") and shutil.which("desktop-file-validate"), "gio and desktop-file-validate")
    entry = desktop_file(tmp_path, echo_into(tmp_path / "said"))
    entry.add()
    subprocess.run(["desktop-file-validate", entry.path], check=True)
    subprocess.run(["gio", "launch", entry.path], check=True)
    assert text_of(tmp_path / "said") == ODD


def test_the_macos_bundle_runs_the_command_and_is_removed_whole(tmp_path):
    require(os.name == "posix", "a POSIX shell")
    bundle = application_bundle(tmp_path / "Applications", echo_into(tmp_path / "said"))
    bundle.add()
    contents = bundle.path / "Contents"
    details = plistlib.loads((contents / "Info.plist").read_bytes())
    assert details["NSMicrophoneUsageDescription"]
    with Image.open(contents / "Resources" / details["CFBundleIconFile"]) as icon:
        assert icon.format == "ICNS"
    assert details["LSArchitecturePriority"][0] == "arm64"
    # A stand-in for macOS's `open -n BUNDLE`, which waits, as the script in the bundle must.
    (tmp_path / "open").write_text('#!/bin/sh\nexec "$2/Contents/MacOS/vowelscope"\n')
    (tmp_path / "open").chmod(0o755)
    path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    subprocess.run([contents / "MacOS" / details["CFBundleExecutable"]], check=True, env=os.environ | path)
    assert (tmp_path / "said").read_text("utf-8") == ODD
    bundle.remove()
    assert list((tmp_path / "Applications").iterdir()) == []
