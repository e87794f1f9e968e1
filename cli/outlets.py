"""Where live sound and its records go, beside the screen: into a WAV file, and to an avatar."""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from vowelscope.cli.messages import tell
from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.loop import Heard
from vowelscope.realtime.source import Block, Gap
from vowelscope.realtime.wav import check_new_wav, wav_recorder

if TYPE_CHECKING:
    from vowelscope.realtime.osc import OscSender

SecondsOption = Annotated[float | None, typer.Option(metavar="N", help="Stop after this many seconds.")]
RecordOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Also save the sound, in a new WAV file.")
]
OscOption = Annotated[
    str | None,
    typer.Option(
        metavar="[HOST:]PORT",
        help="Send mouth shapes (VMC protocol) and vowels as OSC. The host is this computer unless given.",
    ),
]


@dataclass(frozen=True)
class Outlets:
    record: Callable[[Block | Gap], None] | None = None
    osc: "OscSender | None" = None

    def take(self, heard: Heard) -> None:
        if self.osc:
            self.osc.send(heard.records)
        if self.record and isinstance(heard.event, Block | Gap):
            self.record(heard.event)


def check_outlets(seconds: float | None, record: Path | None, osc: str | None) -> None:
    """Refuses a mistyped option before a device or a profile is opened."""
    if seconds is not None and not 0 < seconds < math.inf:
        raise VowelscopeError(f"--seconds must be a number above zero, not {seconds:g}.")
    if record:
        check_new_wav(record)
    if osc is not None:
        from vowelscope.realtime.osc import parse_address

        parse_address(osc)


@contextmanager
def open_outlets(record: Path | None, osc: str | None, rate: int) -> Iterator[Outlets]:
    with ExitStack() as stack:
        sender = None
        if osc is not None:
            from vowelscope.realtime.osc import OscSender

            sender = stack.enter_context(OscSender(osc, tell))
        yield Outlets(stack.enter_context(wav_recorder(record, rate)) if record else None, sender)
