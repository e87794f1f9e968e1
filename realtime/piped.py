"""Sound from standard input, read as it arrives."""

import os
import sys
import warnings
from types import SimpleNamespace
from typing import TYPE_CHECKING

from vowelscope.realtime.audio_file import OPTIONS, AudioFile, open_container

if TYPE_CHECKING:
    from av.container import InputContainer

STANDARD_INPUT = "-"
# A recorder can't know its length when it writes the header. FFmpeg would wait for seconds of sound.
_OPTIONS = OPTIONS | {"ignore_length": "1", "max_size": "1024", "probesize": "32", "analyzeduration": "1"}


class PipedAudio(AudioFile):
    """Any format that has a header and can be read from start to end, such as WAV, FLAC, Ogg or MP3."""

    _block_seconds = 0.02

    def __init__(self, channel: int | None = None) -> None:
        super().__init__("standard input", channel)

    def _check_readable(self) -> None:
        if sys.stdin is None or sys.stdin.isatty():
            raise self._error("nothing is piped in. Try: arecord -f cd | vowelscope replay -")

    def _open(self) -> "InputContainer":
        import av

        try:
            # Unlike FFmpeg's own reading, Python's lets a signal's handler run while it waits.
            pipe = SimpleNamespace(read=lambda count: os.read(sys.stdin.fileno(), count))
            with warnings.catch_warnings(action="ignore"):  # Two of the options are for WAV alone.
                return open_container(pipe, _OPTIONS)
        except av.FFmpegError:
            raise self._error(
                "no audio with a header came. Send WAV, as with `ffmpeg -i FILE -f wav -`."
            ) from None

    def _is_cut_off(self, seconds: float) -> bool:
        return False


def end_standard_input() -> None:
    """The reader gets the end of the sound, also if it is waiting."""
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
