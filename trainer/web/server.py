"""The local web server."""

import mimetypes
import os
import secrets
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles

from vowelscope.learning.errors import VowelscopeError
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.web.api import Api
from vowelscope.trainer.web.guard import Guard
from vowelscope.trainer.web.live import Live
from vowelscope.trainer.web.private_file import remove_leftovers

HOST = "127.0.0.1"
PAGE = Path(__file__).with_name("page")


def build_app(classroom: Classroom, port: int, token: str) -> Starlette:
    # Windows takes these from its registry, where they are often wrong.
    for suffix, kind in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(kind, suffix)
    data = [*Api(classroom).routes(), WebSocketRoute("/live", Live(classroom).serve)]
    page = StaticFiles(directory=PAGE, html=True, follow_symlink=True)
    return Starlette(
        routes=[
            Mount("/api", routes=data, middleware=[Middleware(Guard, port, token)]),
            Mount("/", page, middleware=[Middleware(Guard, port)]),
        ]
    )


def serve(classroom: Classroom, port: int, announce: Callable[[str], object]) -> None:
    """Serves until Ctrl-C. `announce` gets the address as soon as it takes connections."""
    remove_leftovers()
    try:
        listening = socket.create_server((HOST, port))
    except OSError as error:
        raise VowelscopeError(
            f"Can't serve on port {port}: {os.strerror(error.errno or 0)}. Leave out --port for a free one."
        ) from None
    with listening:
        port, token = listening.getsockname()[1], secrets.token_urlsafe(24)
        # Accepted sockets inherit this. Without it a frame could wait 40 ms for company.
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(
            build_app(classroom, port, token),
            log_level="error",
            access_log=False,
            lifespan="off",
            proxy_headers=False,
            ws="websockets-sansio",
            ws_max_size=2**16,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        )
        announce(f"http://{HOST}:{port}/?token={token}")
        uvicorn.Server(config).run([listening])
