"""A microphone as a stream of events that outlasts stalls and unplugging."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import Any, Self

import numpy as np
import soxr

from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.channels import VoiceChannel
from vowelscope.realtime.devices import (
    PERMISSION_SETTING,
    Device,
    choose_device,
    input_devices,
    input_stream,
)
from vowelscope.realtime.source import Block, Event, Gap, Notice, Samples, Source

BLOCK_SECONDS = 0.02
"""One step of the network. A shorter block would give no frame sooner."""
SKIPPED_SECONDS = 0.0075
"""Dropped from the first block. Every block then ends just after a step of the analysis is complete."""
DEVICE_BLOCKS = 2
"""In each of ours. A sound server may hold one of the device's back, so smaller ones come sooner."""
QUEUE_SECONDS = 3.0
"""Of sound that can wait for a busy computer before any is lost."""
POLL_SECONDS = 0.1
"""The longest wait for a block, and so for a request to stop."""
STALL_SECONDS = 2.0
"""A device that delivers nothing for this long is gone."""
RETRY_SECONDS = 0.5
"""Between searches for a device that is gone. Each restarts PortAudio."""
SILENT_AT_START_SECONDS = 2.0
"""Of pure zeros, before the user is told. Some devices start with a moment of them."""
SILENT_LATER_SECONDS = 15.0
"""Longer, because a noise gate delivers zeros in every pause."""


def block_seconds_for(frames: bool) -> float:
    """Eight frames cost little more than two, so blocks are longer unless frames are wanted at once."""
    return BLOCK_SECONDS if frames else 4 * BLOCK_SECONDS


class BlockQueue:
    """Hands blocks from the audio callback to one reader. When it is full, the oldest are lost."""

    def __init__(self, rate: int, block_seconds: float, wake_every: int = 1) -> None:
        """The reader is woken after every so many blocks."""
        self._rate, self._wake_every = rate, wake_every
        self._blocks: deque[tuple[int, Samples]] = deque(maxlen=round(QUEUE_SECONDS / block_seconds))
        self._arrived = threading.Event()
        self._written = self._read = 0
        self._written_at = time.monotonic()

    def put(self, block: Samples, count: int, timing: Any, status: Any) -> None:
        """The audio callback. It only copies."""
        now = time.monotonic()
        if status.input_overflow:
            # The driver doesn't say how much it lost, so the clock has to.
            self._written += max(round((now - self._written_at) * self._rate) - count, count)
        self._blocks.append((self._written, block.copy()))
        self._written += count
        self._written_at = now
        if self._written // count % self._wake_every == 0:
            self._arrived.set()

    def take(self, timeout: float) -> tuple[int, Samples | None]:
        """The number of samples lost, and the unbroken run that follows them (None after the timeout)."""
        self._arrived.clear()
        if not self._blocks:
            self._arrived.wait(timeout)
        if not self._blocks:
            return 0, None
        position, block = self._blocks.popleft()
        lost, run = position - self._read, [block]
        self._read = position + len(block)
        while self._blocks and self._blocks[0][0] == self._read:
            position, block = self._blocks.popleft()
            run.append(block)
            self._read += len(block)
        return lost, np.concatenate(run)


class Microphone(Source):
    """An input device, open inside a `with` block.

    device: its number, its name or a part of that. By default the system's.
    block_seconds: the length of a block, unless more came while the reader was busy. Longer ones cost less.
    channel: counted from 1. By default the one with the voice.

    `rate` stays that of the first opening, even if the device comes back at another.

    >>> with Microphone() as microphone:
    ...     type(next(microphone.events())).__name__
    'Block'
    """

    def __init__(
        self,
        device: str | int | None = None,
        block_seconds: float = BLOCK_SECONDS,
        channel: int | None = None,
    ) -> None:
        self._block_seconds = block_seconds
        self._device = choose_device(input_devices(), device)
        if channel is not None and not 1 <= channel <= self._device.channels:
            raise VowelscopeError(
                f"The device '{self._device.name}' has no channel {channel}, only {self._device.channels}."
            )
        self._channel = channel
        self.name = self._device.name
        self.rate = self._device.rate
        self._connection = ExitStack()
        self._zeros = 0
        self._silent = False
        self._silence_limit = SILENT_AT_START_SECONDS

    def __enter__(self) -> Self:
        self._connect(self._device)
        return self

    def __exit__(self, *exception: object) -> None:
        self._connection.close()

    def events(self) -> Iterator[Event]:
        """Everything that happens until `stop`. Blocks and gaps together keep up with the clock."""
        while True:
            yield from self._while_present()
            if self.stopped:
                return
            yield Notice("unplugged", f"The microphone '{self.name}' is gone. Waiting for it to come back.")
            yield from self._while_absent()
            if self.stopped:
                return
            yield Notice("back", f"The microphone '{self.name}' is back.")

    def _connect(self, device: Device) -> None:
        seconds = self._block_seconds / DEVICE_BLOCKS
        self._queue = BlockQueue(device.rate, seconds, DEVICE_BLOCKS)
        stream = input_stream(device, self._channel, seconds, self._queue.put)
        self._stream = self._connection.enter_context(stream)
        self._device = device
        self._heard_at = time.monotonic()

    def _while_present(self) -> Iterator[Event]:
        rate = self._device.rate
        voice = VoiceChannel(rate, self._stream.channels, self._channel)
        resampler = soxr.ResampleStream(rate, self.rate, 1) if rate != self.rate else None
        # Counting polls, not seconds, keeps a suspended process from blaming the device.
        empty_polls, skipped = 0, round(SKIPPED_SECONDS * rate)
        while not self.stopped and empty_polls * POLL_SECONDS < STALL_SECONDS:
            lost, block = self._queue.take(POLL_SECONDS)
            if block is None:
                if not self._stream.active:
                    return
                empty_polls += 1
                continue
            empty_polls = 0
            self._heard_at = time.monotonic()
            if lost:
                yield Gap(round(lost * self.rate / rate))
            samples, skipped = voice.pick(block)[skipped:], 0
            samples[~np.isfinite(samples)] = 0
            if resampler:
                samples = resampler.resample_chunk(samples)
            yield from self._silence_notices(samples)
            yield Block(samples)

    def _while_absent(self) -> Iterator[Gap]:
        while True:
            absent_since, self._heard_at = self._heard_at, time.monotonic()
            yield Gap(round((self._heard_at - absent_since) * self.rate))
            self._connection.close()
            for _ in range(round(RETRY_SECONDS / POLL_SECONDS)):
                time.sleep(POLL_SECONDS)
                if self.stopped:
                    return
            absent_since = self._heard_at
            with suppress(VowelscopeError):
                for device in input_devices():
                    if (device.name, device.system) == (self._device.name, self._device.system):
                        self._connect(device)
                        yield Gap(round((self._heard_at - absent_since) * self.rate))
                        return

    def _silence_notices(self, samples: Samples) -> Iterator[Notice]:
        if samples.any():
            self._zeros, self._silence_limit = 0, SILENT_LATER_SECONDS
        else:
            self._zeros += len(samples)
        silent = self._zeros >= self._silence_limit * self.rate
        if silent and not self._silent:
            yield Notice(
                "silent",
                "The microphone delivers pure silence. Unmute it, or give this program permission to use it "
                f"(see {PERMISSION_SETTING}).",
            )
        elif self._silent and not silent:
            yield Notice("sound", "The microphone delivers sound.")
        self._silent = silent
