"""The local web server."""

import asyncio
import math
import mimetypes
import secrets
import socket
from pathlib import Path
from typing import Self

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.database import open_database
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.web import tickets
from vowelscope.trainer.web.api import Api
from vowelscope.trainer.web.guard import Guard
from vowelscope.trainer.web.lifetime import Lifetime
from vowelscope.trainer.web.live import Live
from vowelscope.trainer.web.private_file import remove_leftovers
from vowelscope.trainer.web.studio import StudioApi

HOST = "127.0.0.1"
PAGE = Path(__file__).with_name("page")
WATCH_SECONDS = 0.1
"""The longest wait from Quit to the end."""


class Server:
    """Takes connections from the start, and answers them in `run`. Use it in a `with`."""

    def __init__(self, classroom: Classroom, port: int = 0, idle_seconds: float = math.inf) -> None:
        # A damaged database is better reported now than on the page.
        with open_database():
            remove_leftovers()
        self._classroom = classroom
        self._socket = _listening(port)
        self._port: int = self._socket.getsockname()[1]
        self._token = secrets.token_urlsafe(24)
        origin = f"http://{HOST}:{self._port}"
        self.address = f"{origin}/?token={self._token}"
        self.tickets = tickets.Tickets(origin, self._token)
        self.lifetime = Lifetime(idle_seconds)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._socket.close()
        self._classroom.studio.release()

    def run(self) -> None:
        """Until Ctrl-C, or until the lifetime is over."""
        # Windows' own loop prints a traceback whenever a browser drops a connection.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        config = uvicorn.Config(
            self._app(),
            log_level="error",
            access_log=False,
            lifespan="off",
            proxy_headers=False,
            h11_max_incomplete_event_size=2**20,  # The answers to a merge's questions are in the address.
            ws="websockets-sansio",
            ws_max_size=2**16,
            ws_per_message_deflate=False,
            ws_ping_interval=None,  # A page that sleeps with the laptop is still there.
            timeout_graceful_shutdown=3,
        )
        server = uvicorn.Server(config)
        watcher = asyncio.create_task(self._end_in_time(server))
        await server.serve([self._socket])
        watcher.cancel()

    async def _end_in_time(self, server: uvicorn.Server) -> None:
        while not self.lifetime.over:
            await asyncio.sleep(WATCH_SECONDS)
        server.should_exit = True

    def _app(self) -> Starlette:
        # Windows takes these from its registry, where they are often wrong.
        kinds = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
        for suffix, kind in kinds.items():
            mimetypes.add_type(kind, suffix)
        data = [
            *Api(self._classroom).routes(),
            *StudioApi(self._classroom).routes(),
            *self.lifetime.routes(),
            WebSocketRoute("/live", Live(self._classroom).serve),
            Route("/tickets", self._new_ticket, methods=["POST"]),
        ]
        page = [
            Route(tickets.PATH, self.tickets.redeem),
            Mount("/", StaticFiles(directory=PAGE, html=True, follow_symlink=True)),
        ]
        return Starlette(
            routes=[
                Mount("/api", routes=data, middleware=[Middleware(Guard, self._port, self._token)]),
                Mount("/", routes=page, middleware=[Middleware(Guard, self._port)]),
            ]
        )

    async def _new_ticket(self, request: Request) -> Response:
        self.lifetime.prolong()
        return JSONResponse(self.tickets.issue())


def _listening(port: int) -> socket.socket:
    try:
        listening = socket.create_server((HOST, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise VowelscopeError(
            f"Can't serve on port {port}: {cause}. Leave out --port for a free one."
            if port
            else f"The page can't be served: {cause}. Security software may be blocking it."
        ) from None
    # Accepted sockets inherit this. Without it, Nagle's algorithm could hold a frame back for 40 ms.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening
