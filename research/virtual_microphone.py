"""A real PortAudio input that hears whatever is played into it: a private PulseAudio server.

It needs Debian's libportaudio2, pulseaudio, pulseaudio-utils and libasound2-plugins.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes.util import find_library
from pathlib import Path
from typing import Self


class VirtualMicrophone:
    """Plugged in inside a `with` block. A program that runs with `env` has it as its default input."""

    def __init__(self, rate: int = 48_000, channels: int = 1) -> None:
        self.rate = rate
        self.channels = channels
        # A folder of its own, because a socket's path must be short.
        self._folder = tempfile.TemporaryDirectory(prefix="microphone")
        self._socket = Path(self._folder.name) / "sound"
        self._server: subprocess.Popen[bytes] | None = None
        self._players: list[subprocess.Popen[bytes]] = []

    @staticmethod
    def available() -> bool:
        programs = map(shutil.which, ("pulseaudio", "paplay", "pactl"))
        return sys.platform == "linux" and all(programs) and bool(find_library("portaudio"))

    @property
    def env(self) -> dict[str, str]:
        """This process's environment, with the microphone added."""
        folder = self._folder.name
        return os.environ | {
            "HOME": folder,
            "XDG_RUNTIME_DIR": folder,
            "PULSE_SERVER": f"unix:{self._socket}",
        }

    def __enter__(self) -> Self:
        self.plug()
        return self

    def __exit__(self, *exception: object) -> None:
        self.unplug()
        self._folder.cleanup()

    def plug(self) -> None:
        self._server = subprocess.Popen(
            [
                *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm"),
                "--use-pid-file=no",
                *("-L", f"module-null-sink rate={self.rate} channels={self.channels} norewinds=1"),
                *("-L", f"module-native-protocol-unix socket={self._socket} auth-anonymous=1"),
            ],
            env=self.env,
            stderr=subprocess.DEVNULL,
        )
        while subprocess.run(["pactl", "info"], env=self.env, capture_output=True).returncode:
            if self._server.poll() is not None:
                raise RuntimeError("PulseAudio didn't start")
            time.sleep(0.05)

    def unplug(self) -> None:
        for process in filter(None, [*self._players, self._server]):
            process.kill()
            process.wait()
        self._server, self._players = None, []
        self._socket.unlink(missing_ok=True)

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """A device that delivers nothing and reports no error, as some do when they are unplugged."""
        assert self._server
        self._server.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._server.send_signal(signal.SIGCONT)

    def play(self, path: str | os.PathLike[str], *, wait: bool = True) -> "subprocess.Popen[bytes]":
        """Plays a WAV or FLAC file into the microphone, to its end unless `wait` is false."""
        player = subprocess.Popen(["paplay", "--latency-msec=500", path], env=self.env)
        self._players.append(player)
        if wait and player.wait():
            raise RuntimeError(f"paplay couldn't play {path}")
        return player
