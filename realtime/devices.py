"""Finds input devices through PortAudio, which is loaded only when one is needed."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from vowelscope.learning.errors import VowelscopeError

MOST_CHANNELS = 16
"""Searched for the voice. A sound server offers 32 or more, whatever the device has."""
MME_NAME_LENGTH = 31
"""Windows' default sound system cuts names there."""
PERMISSION_SETTING = {
    "win32": "Settings > Privacy > Microphone > access for desktop apps",
    "darwin": "System Settings > Privacy & Security > Microphone",
}.get(sys.platform, "the input in the desktop's sound settings")

_lock = threading.RLock()
_streams: set[Any] = set()
_may_restart = False


@dataclass(frozen=True)
class Device:
    """An input. Its number may change whenever a device is plugged in or out; its name doesn't."""

    number: int
    name: str
    system: str
    channels: int
    rate: int
    default: bool


def allow_rescans() -> None:
    """Finds devices that are plugged in later. Call it only if no other code here uses `sounddevice`.

    PortAudio looks for devices only when it starts, and starting it again ends every stream of the process.

    >>> allow_rescans()
    >>> bool(input_devices())
    True
    """
    global _may_restart
    _may_restart = True


def input_devices() -> list[Device]:
    """Returns the inputs that were present when PortAudio last started: see `allow_rescans`.

    >>> [each.channels > 0 for each in input_devices() if each.default]
    [True]
    """
    with _lock:
        sounddevice = _started_sounddevice()
        found = [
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
    return with_whole_names(found)


def with_whole_names(devices: list[Device]) -> list[Device]:
    """A name that MME has cut is completed, if only one microphone's begins so."""

    def completed(device: Device) -> Device:
        fitting = [name for name in names if name[:MME_NAME_LENGTH].strip() == device.name.strip()]
        return replace(device, name=fitting[0]) if device.system == "MME" and len(fitting) == 1 else device

    names = _windows_names(devices)
    return [completed(each) for each in devices]


def distinct_devices(devices: list[Device]) -> list[Device]:
    """Windows lists a microphone under each of four sound systems, and aliases too. One of them stays."""
    names = _windows_names(devices)
    firsts = [
        _with_all_inputs(next(each for each in devices if each.name == name), devices) for name in names
    ]
    return [each for each in devices if each in firsts] or devices


def choose_device(devices: list[Device], wanted: str | int | None) -> Device:
    """The device with this number, name or part of a name; the default one for None."""
    if not devices:
        raise VowelscopeError(
            "No input device was found. Plug in a microphone, or try `vowelscope demo` without one."
        )
    if wanted is None:
        return _with_all_inputs(next((each for each in devices if each.default), devices[0]), devices)
    text = str(wanted).strip().casefold()
    matches = [each for each in devices if text in (str(each.number), each.name.strip().casefold())]
    if not matches and not text.isdigit():
        holding = [each for each in devices if text in each.name.casefold()]
        matches = [each for each in distinct_devices(devices) if each in holding] or holding
    if not matches:
        raise VowelscopeError(f"There is no input device '{wanted}'. `vowelscope devices` lists them.")
    # Windows lists one microphone under each of its sound systems, which is no ambiguity.
    if len({each.name for each in matches}) > 1:
        choices = ", ".join(f"{each.number} ({each.name})" for each in matches)
        raise VowelscopeError(f"Several input devices match '{wanted}'. Give a number: {choices}.")
    return matches[0] if text.isdigit() else _with_all_inputs(matches[0], devices)


def _with_all_inputs(device: Device, devices: list[Device]) -> Device:
    """MME may offer two inputs of an interface that has more, and WASAPI all of them."""
    twins = [each for each in devices if (each.name, each.system) == (device.name, "Windows WASAPI")]
    return max([device, *twins], key=lambda each: each.channels)


@contextmanager
def input_stream(
    device: Device, channel: int | None, block_seconds: float, callback: Callable[..., None]
) -> Iterator[Any]:
    """A running `sounddevice.InputStream` at the device's own rate, which includes `channel`."""
    sounddevice = _sounddevice()
    stream = None
    try:
        with _lock:
            try:
                stream = sounddevice.InputStream(
                    device=device.number,
                    samplerate=device.rate,
                    channels=min(device.channels, max(MOST_CHANNELS, channel or 0)),
                    dtype="float32",
                    blocksize=round(block_seconds * device.rate),
                    latency="low",
                    callback=callback,
                )
                _streams.add(stream)
                stream.start()
            except sounddevice.PortAudioError as error:
                raise VowelscopeError(
                    f"Can't open the input device '{device.name}' ({error.args[0]}). "
                    f"Close other programs that use it, check {PERMISSION_SETTING}, "
                    "or choose another from `vowelscope devices`."
                ) from None
        yield stream
    finally:
        if stream is not None:
            with _lock:
                stream.close(ignore_errors=True)
                _streams.discard(stream)


def _windows_names(devices: list[Device]) -> set[str]:
    """Only WASAPI names each microphone once, and in full."""
    return {each.name for each in devices if each.system == "Windows WASAPI"}


def _started_sounddevice() -> Any:
    just_started = "sounddevice" not in sys.modules
    sounddevice = _sounddevice()
    if _may_restart and not _streams and not just_started:
        # sounddevice has no public restart; these two are its maintainers' advice.
        with suppress(sounddevice.PortAudioError):  # It isn't running after a start that failed.
            sounddevice._terminate()
        try:
            sounddevice._initialize()
        except sounddevice.PortAudioError as error:
            raise _not_started(error) from None
    return sounddevice


def _sounddevice() -> Any:
    try:
        import sounddevice
    except OSError:
        raise VowelscopeError(
            "A microphone needs the PortAudio library, which is missing. Install it: "
            "`sudo apt install libportaudio2` (Debian, Ubuntu) or `sudo dnf install portaudio` (Fedora)."
        ) from None
    except Exception as error:  # Importing starts PortAudio, and a failed import leaves no class to catch.
        raise _not_started(error) from None
    return sounddevice


def _not_started(error: Exception) -> VowelscopeError:
    return VowelscopeError(f"No input device can be reached ({error.args[0]}). Is the sound server running?")
