"""The WebSocket between a page and its listener. The newest page takes the microphone from the others."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.session import Message
from vowelscope.trainer.web.listener import Listener
from vowelscope.trainer.web.problems import problem_of
from vowelscope.trainer.web.requests import Command, Start, parse

MAX_WAITING_FRAMES = 20
"""Messages that may wait for a slow page: under half a second of them."""


class Live:
    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom
        self._current: tuple[Listener, asyncio.Queue[Message]] | None = None
        self._turn = asyncio.Lock()

    async def serve(self, socket: WebSocket) -> None:
        """The page's first message says what to play; the later ones are commands."""
        await socket.accept()
        outbox: asyncio.Queue[Message] = asyncio.Queue()
        sender = asyncio.create_task(_forward(outbox, socket))
        listener = None
        try:
            async for text in socket.iter_text():
                if listener:
                    listener.command(parse(Command, text))
                else:
                    listener = await self._start(parse(Start, text), outbox)
        except Refusal as error:
            with suppress(WebSocketDisconnect):
                await socket.send_json({"type": "microphone", "status": "failed", **problem_of(error)})
        except KeyError:
            pass  # Not text: no page of ours.
        finally:
            sender.cancel()
            if listener:
                await asyncio.to_thread(listener.close)

    async def _start(self, start: Start, outbox: asyncio.Queue[Message]) -> Listener:
        loop = asyncio.get_running_loop()

        def send(message: Message) -> None:
            # A slow page loses frames, never a verdict.
            if message["type"] != "frame" or outbox.qsize() < MAX_WAITING_FRAMES:
                loop.call_soon_threadsafe(outbox.put_nowait, message)

        async with self._turn:
            if self._current:
                earlier, its_outbox = self._current
                await asyncio.to_thread(earlier.close)
                its_outbox.put_nowait({"type": "microphone", "status": "taken"})
            listener = Listener(self._classroom, start, send)
            listener.start()
            self._current = listener, outbox
        return listener


async def _forward(outbox: asyncio.Queue[Message], socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect):
        while True:
            await socket.send_json(await outbox.get())
