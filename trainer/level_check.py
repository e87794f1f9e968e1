"""Checking the microphone: its level, and nothing else of the sound."""

from collections.abc import Callable, Iterator

import numpy as np

from vowelscope.realtime.source import Block, Event, Samples, Source
from vowelscope.trainer.session import Message

SECONDS = 0.08


def check_level(source: Source, send: Callable[[Message], object]) -> Iterator[Event]:
    """Passes the source's events on, as `Session.listen` does."""
    blocks: list[Samples] = []
    for event in source.events():
        blocks = [*blocks, event.samples] if isinstance(event, Block) else []
        if sum(map(len, blocks)) >= SECONDS * source.rate:
            sound, blocks = np.concatenate(blocks), []
            level = 20 * np.log10(max(float(sound.std()), 1e-6))
            send({"type": "frame", "level": float(level), "clipped": bool(np.abs(sound).max() > 0.99)})
        yield event
