"""Finds input devices through PortAudio, which is loaded only when one is needed."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from vowelscope.learning.errors import VowelscopeError

BLOCK_SECONDS = 0.01

_lock = threading.RLock()
_streams: set[Any] = set()


@dataclass(frozen=True)
class Device:
    """An input. Its number may change whenever a device is plugged in or out; its name doesn't."""

    number: int
    name: str
    system: str
    channels: int
    rate: int
    default: bool


def input_devices() -> list[Device]:
    """The inputs present now, or, while a stream is open, those present when it was opened."""
    with _lock:
        sounddevice = _sounddevice()
        if not _streams:
            # PortAudio looks for devices only when it starts, and sounddevice has no public restart.
            sounddevice._terminate()
            sounddevice._initialize()
        return [
            Device(
                number=each["index"],
                name=each["name"],
                system=sounddevice.query_hostapis(each["hostapi"])["name"],
                channels=each["max_input_channels"],
                rate=round(each["default_samplerate"]),
                default=each["index"] == sounddevice.default.device[0],
            )
            for each in sounddevice.query_devices()
            if each["max_input_channels"] > 0
        ]


def choose_device(devices: list[Device], wanted: str | int | None) -> Device:
    """The device with this number, name or part of a name; the default one for None."""
    if not devices:
        raise VowelscopeError(
            "No input device was found. Plug in a microphone, or try `vowelscope demo` without one."
        )
    if wanted is None:
        return next((each for each in devices if each.default), devices[0])
    text = str(wanted).strip().casefold()
    matches = [each for each in devices if text in (str(each.number), each.name.strip().casefold())]
    if not matches and not text.isdigit():
        matches = [each for each in devices if text in each.name.casefold()]
    if not matches:
        raise VowelscopeError(f"There is no input device '{wanted}'. `vowelscope devices` lists them.")
    # Windows lists one microphone under each of its sound systems, which is no ambiguity.
    if len({each.name for each in matches}) > 1:
        choices = ", ".join(f"{each.number} ({each.name})" for each in matches)
        raise VowelscopeError(f"Several input devices match '{wanted}'. Give a number: {choices}.")
    return matches[0]


@contextmanager
def input_stream(device: Device, callback: Callable[..., None]) -> Iterator[Any]:
    """A running `sounddevice.InputStream` at the device's own rate."""
    sounddevice = _sounddevice()
    stream = None
    try:
        with _lock:
            try:
                stream = sounddevice.InputStream(
                    device=device.number,
                    samplerate=device.rate,
                    # An audio interface may have its microphone on the second input.
                    channels=min(device.channels, 2),
                    dtype="float32",
                    blocksize=round(BLOCK_SECONDS * device.rate),
                    latency="low",
                    callback=callback,
                )
                _streams.add(stream)
                stream.start()
            except sounddevice.PortAudioError as error:
                raise VowelscopeError(
                    f"Can't open the input device '{device.name}' ({error.args[0]}). "
                    "Close other programs that use it, or choose another from `vowelscope devices`."
                ) from None
        yield stream
    finally:
        if stream is not None:
            with _lock:
                stream.close(ignore_errors=True)
                _streams.discard(stream)


def _sounddevice() -> Any:
    try:
        import sounddevice
    except OSError:
        raise VowelscopeError(
            "A microphone needs the PortAudio library, which is missing. Install it: "
            "`sudo apt install libportaudio2` (Debian, Ubuntu) or `sudo dnf install portaudio` (Fedora)."
        ) from None
    return sounddevice
