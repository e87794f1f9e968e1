"""Gathers the licence of everything that the installer carries, and writes the offer of source code."""

import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

NOTICE = Path(__file__).with_name("notice.txt")
LICENCE_FILE = re.compile(r"licen[cs]|copying|notice|portaudio-binaries/readme", re.IGNORECASE)
LEFT_OUT_OF_CONDA = {
    "ca-certificates",
    "packaging",
    "pip",
    "setuptools",
    "tk",
    "tzdata",
    "ucrt",
    "vc",
    "wheel",
}
PUBLIC_DOMAIN = {"libsqlite"}
# The wheels that carry FFmpeg and others come without these.
GNU_LICENCES = [Path("/usr/share/common-licenses", name) for name in ("GPL-2", "GPL-3", "LGPL-2.1", "LGPL-3")]


@dataclass(frozen=True)
class Part:
    """`texts` are its licence files, by the names that they get."""

    name: str
    version: str
    home: str
    texts: dict[str, Path]


def write_licences(build: Path, folder: Path, version: str, contact: str) -> None:
    parts = [
        *_conda_parts(build / "conda"),
        *map(_wheel_part, distributions(path=[str(build / "libraries")])),
        _wheel_part(distribution("distlib")),
        Part(
            "NSIS", "3", "https://nsis.sourceforge.io", {"copyright": Path("/usr/share/doc/nsis/copyright")}
        ),
    ]
    for part in parts:
        if not part.texts and part.name not in PUBLIC_DOMAIN:
            raise SystemExit(f"{part.name} comes without its licence, so it can't be passed on.")
        for name, text in part.texts.items():
            (folder / part.name).mkdir(parents=True, exist_ok=True)
            shutil.copy(text, folder / part.name / _for_notepad(name))
    for text in GNU_LICENCES:
        shutil.copy(text, folder / f"{text.name}.txt")
    rows = sorted((f"{each.name} {each.version}  {each.home}".strip() for each in parts), key=str.lower)
    notice = NOTICE.read_text("utf-8").format(version=version, contact=contact, parts="\n".join(rows))
    (folder / "README.txt").write_text(notice, "utf-8", newline="\r\n")


def _conda_parts(conda: Path) -> Iterator[Part]:
    for file in conda.glob("conda-meta/*.json"):
        record = json.loads(file.read_bytes())
        if record["name"] not in LEFT_OUT_OF_CONDA:
            info = Path(record["extracted_package_dir"], "info")
            home = json.loads((info / "about.json").read_bytes()).get("home", "")
            texts = {each.name: each for each in info.glob("licenses/**/*") if each.is_file()}
            yield Part(record["name"], record["version"], home, texts)


def _wheel_part(wheel: Distribution) -> Part:
    links = [each.partition(", ") for each in wheel.metadata.get_all("Project-URL", [])]
    homes = [
        link for label, _, link in links if re.match("source|repo|home|code|github", label, re.IGNORECASE)
    ]
    texts = {
        "-".join(each.parts[1:]).removeprefix("licenses-"): Path(str(each.locate()))
        for each in wheel.files or []
        if LICENCE_FILE.search(str(each)) and each.suffix not in (".py", ".pyc", ".pyi")
    }
    if not texts and "\n" in wheel.metadata.get("License", ""):  # The whole text stands in the metadata.
        texts = {
            "METADATA": next(Path(str(each.locate())) for each in wheel.files if each.name == "METADATA")
        }
    home = next(iter(homes), wheel.metadata.get("Home-page", ""))
    return Part(wheel.name, wheel.version, home, texts)


def _for_notepad(name: str) -> str:
    return name if name.lower().endswith((".txt", ".rtf", ".docx")) else f"{name}.txt"
