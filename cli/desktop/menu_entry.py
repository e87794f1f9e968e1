"""The icon in Linux's menu or in macOS's Applications. On Windows the installer makes it."""

import io
import os
import plistlib
import re
import shlex
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from vowelscope import __version__
from vowelscope.learning.errors import VowelscopeError

ICON = Path(__file__).with_name("icon.png")
MODULE = "vowelscope.cli.desktop"


@dataclass(frozen=True)
class MenuEntry:
    """`path` is a file or a bundle. Those of `files` that are named after the program start it."""

    path: Path
    files: dict[Path, bytes]

    def add(self) -> None:
        self._refuse_a_stranger()
        for file, content in self.files.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        for starter in self._starters:
            starter.chmod(0o755)

    def remove(self) -> None:
        self._refuse_a_stranger()
        for file in self.files:
            file.unlink(missing_ok=True)
        folders = {each for file in self.files for each in file.parents if each.is_relative_to(self.path)}
        for folder in sorted(folders, reverse=True):
            with suppress(OSError):  # Whatever else was put there stays.
                folder.rmdir()

    @property
    def _starters(self) -> list[Path]:
        return [file for file in self.files if file.stem == "vowelscope"]

    def _refuse_a_stranger(self) -> None:
        ours = any(each.is_file() and MODULE.encode() in each.read_bytes() for each in self._starters)
        if not ours and any(file.exists() for file in self.files):
            raise VowelscopeError(f"{self.path} wasn't made by this command, and was left as it is.")


def menu_entry() -> MenuEntry:
    if sys.platform == "win32":
        raise VowelscopeError("On Windows the icon comes with the installer, vowelscope-setup.exe.")
    # The desktop doesn't know the shell's variables, and would show other records.
    home = os.environ.get("VOWELSCOPE_HOME")
    variables = [f"VOWELSCOPE_HOME={Path(home).expanduser().absolute()}"] if home else []
    command = ["env", *variables, sys.executable, "-P", "-m", MODULE]
    if sys.platform == "darwin":
        return application_bundle(Path.home() / "Applications", command)
    return desktop_file(platformdirs.user_data_path() / "applications", command)


def desktop_file(folder: Path, command: list[str]) -> MenuEntry:
    """By freedesktop.org's Desktop Entry Specification, which escapes an argument twice."""
    quoted = ('"' + re.sub(r'["`$\\]', r"\\\g<0>", each).replace("%", "%%") + '"' for each in command)
    fields = {
        "Type": "Application",
        "Name": "vowelscope",
        "Comment": "Speech training for deaf children",
        "Comment[de]": "Sprechtraining für gehörlose Kinder",
        "Comment[es]": "Entrenamiento del habla para niños sordos",
        "Comment[fr]": "Entraînement à la parole pour enfants sourds",
        "Comment[it]": "Allenamento del parlato per bambini sordi",
        "Comment[pl]": "Trening mowy dla dzieci niesłyszących",
        "Categories": "Education;",
        "Icon": str(ICON),
        "TryExec": sys.executable,
        "Exec": " ".join(quoted),
        "Terminal": "false",
    }
    escapes = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})
    text = "".join(f"{key}={value.translate(escapes)}\n" for key, value in fields.items())
    path = folder / "vowelscope.desktop"
    return MenuEntry(path, {path: f"[Desktop Entry]\n{text}".encode(errors="surrogateescape")})


def application_bundle(folder: Path, command: list[str]) -> MenuEntry:
    """Two bundles, one in the other. macOS asks for the microphone on behalf of an application that is still
    running, but doesn't run one again while it is. So the inner one stays, and the outer one ends at once.
    """
    outer = folder / "vowelscope.app"
    inner = outer / "Contents" / "Helpers" / "vowelscope.app"
    files = _bundle(inner, "vowelscope.trainer", f"exec {shlex.join(command)} >/dev/null 2>&1")
    files |= _bundle(outer, "vowelscope.starter", 'exec open -n "$(dirname "$0")/../Helpers/vowelscope.app"')
    return MenuEntry(outer, files)


def _bundle(path: Path, identifier: str, script: str) -> dict[Path, bytes]:
    from PIL import Image

    details = {
        "CFBundleName": "vowelscope",
        "CFBundleIdentifier": identifier,
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": __version__,
        "CFBundleExecutable": "vowelscope",
        "CFBundleIconFile": "icon.icns",
        # Without this, a script is taken to need Rosetta.
        "LSArchitecturePriority": ["arm64", "x86_64"],
        "LSUIElement": True,
        "NSMicrophoneUsageDescription": "The trainer turns a child's voice into pictures, on this computer.",
    }
    with Image.open(ICON) as picture:
        picture.save(icon := io.BytesIO(), "ICNS")
    contents = path / "Contents"
    return {
        contents / "MacOS" / "vowelscope": f"#!/bin/sh\n{script}\n".encode(errors="surrogateescape"),
        contents / "Info.plist": plistlib.dumps(details),
        contents / "Resources" / "icon.icns": icon.getvalue(),
    }
