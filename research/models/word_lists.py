"""Real words and syllables said alone, in some fifty voices, from the children's programs in Debian."""

from pathlib import Path

from research.corpora import Phone, load, packaged
from research.models import teacher
from research.models.work import kept
from vowelscope.features.spectrum import RATE

PROGRAMS = ("klettres-data", "ktuberling-data", "qabcs-data", "tuxpaint-stamps-default")
_TESTED = ("de", "en_GB", "es", "fr", "it")
"""KLettres' speakers of these are in the benchmarks, and may have spoken for KTuberling too."""
_MOST_OF_A_VOICE, _LONGEST_SECONDS = 90, 2.5


def _voices(program: str) -> dict[str, list[Path]]:
    """Each language is one person's."""
    voices: dict[str, list[Path]] = {}
    for path in packaged(program):
        if program == "tuxpaint-stamps-default":
            language = path.stem.partition("_desc")[2]
        elif program == "qabcs-data":
            language = path.parts[5].removeprefix("all")
        else:
            language = next(part for part in path.parts[4:] if part != "sounds")
        if language and language not in _TESTED and "@" not in language:
            voices.setdefault(language, []).append(path)
    return voices


@kept
def listed_words(program: str) -> dict[str, list[Phone]]:
    """The teacher's phones for each file."""
    heard = {}
    for paths in _voices(program).values():
        for path in paths[:: -(-len(paths) // _MOST_OF_A_VOICE)]:
            if len(samples := load(path)) < _LONGEST_SECONDS * RATE:
                heard[str(path)] = teacher.transcribe(samples)
    return {file: spoken for file, spoken in heard.items() if any(phone.vowel for phone in spoken)}
