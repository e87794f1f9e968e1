"""Sends the mouth to an avatar program in the VMC protocol, and each named vowel as an OSC message."""

import re
import socket
from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder
from pythonosc.osc_message import OscMessage
from pythonosc.osc_message_builder import build_msg
from pythonosc.udp_client import UDPClient

from vowelscope.learning.errors import Notify, VowelscopeError, unsaid
from vowelscope.realtime.records import FrameRecord, Record, VowelRecord

THIS_COMPUTER = "127.0.0.1"
BLEND_SHAPES = {"a": "A", "i": "I", "u": "U", "e": "E", "o": "O", "closed": "Closed"}
"""The five are VRM's presets. With all of them at 0 a VRM mouth is shut, so few avatars need the sixth."""


def parse_address(text: str) -> tuple[str, int]:
    """From `[HOST:]PORT`. An IPv6 host stands in brackets."""
    match = re.fullmatch(r"(?:\[(.+)\]:|([^:\s]*):)?([0-9]{1,5})", text.strip())
    if not match or not 0 < int(match[3]) < 2**16:
        raise VowelscopeError(f"--osc takes a port from 1 to 65535, or HOST:PORT, not {text!r}.")
    return match[1] or match[2] or THIS_COMPUTER, int(match[3])


class OscSender:
    """Sends records over UDP. Use it in a `with`, which leaves the mouth at rest. Nobody has to be receiving.

    address: `[HOST:]PORT`. The host is this computer unless it is given.
    notify: gets a line when messages can't be sent.

    >>> import socket
    >>> with socket.socket(type=socket.SOCK_DGRAM) as avatar:
    ...     avatar.bind(("127.0.0.1", 0))
    ...     with OscSender(str(avatar.getsockname()[1])) as sender:
    ...         sender.send(vowelscope.recognize("recordings/synthetic-es.flac"))
    ...     b"/vowelscope/vowel" in avatar.recv(1000)
    True
    """

    def __init__(self, address: str, notify: Notify = unsaid) -> None:
        host, port = parse_address(address)
        try:
            # A name is looked up once, and as IPv4, since avatar programs listen on nothing else.
            self._client = UDPClient(host if ":" in host else socket.gethostbyname(host), port)
        except (OSError, UnicodeError):
            raise VowelscopeError(f"--osc: the computer {host!r} isn't known. Check its name.") from None
        self._notify, self._failing = notify, False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._send(_blend_shapes({}))
        self._client.close()

    def send(self, records: Sequence[Record]) -> None:
        """An avatar draws only the newest frame."""
        if frames := [each for each in records if isinstance(each, FrameRecord)]:
            self._send(_blend_shapes(frames[-1].mouth or {}))
        for each in records:
            if isinstance(each, VowelRecord) and each.vowel:
                numbers = each.confidence, each.end - each.start, each.f0, each.f1, each.f2, each.f3
                self._send([build_msg("/vowelscope/vowel", [each.vowel, *(float(n or 0) for n in numbers)])])

    def _send(self, messages: Iterable[OscMessage]) -> None:
        bundle = OscBundleBuilder(IMMEDIATELY)
        for message in messages:
            bundle.add_content(message)
        try:
            self._client.send(bundle.build())
        except OSError as error:
            if not self._failing:
                self._notify(f"OSC messages can't be sent: {error.strerror}. Listening goes on.")
            self._failing = True
        else:
            self._failing = False


def _blend_shapes(mouth: Mapping[str, float]) -> list[OscMessage]:
    values = [[name, float(mouth.get(shape, 0))] for shape, name in BLEND_SHAPES.items()]
    return [
        *(build_msg("/VMC/Ext/Blend/Val", each) for each in values),
        build_msg("/VMC/Ext/Blend/Apply", []),
    ]
