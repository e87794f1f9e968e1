"""Keeps other sites and other users of the computer away from the children's data and the microphone."""

import secrets
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; media-src 'self' blob:; img-src 'self' blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@dataclass
class Guard:
    """Every request needs our own Host and no foreign Origin. With `token`, it needs that too."""

    app: ASGIApp
    port: int
    token: str | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                # A child's data stays out of the browser's cache; the page's files are only checked anew.
                headers.setdefault("Cache-Control", "no-store" if self.token else "no-cache")
            await send(message)

        if self._admits(HTTPConnection(scope)):
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await WebSocketClose(1008)(scope, receive, send)
        else:
            refusal = PlainTextResponse("Open the trainer from its icon or its whole address.", 403)
            await refusal(scope, receive, send_with_headers)

    def _admits(self, request: HTTPConnection) -> bool:
        hosts = [f"{name}:{self.port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")]
        host = request.headers.get("host")
        if host not in hosts or request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return False
        given = request.query_params.get("token", "")
        return self.token is None or secrets.compare_digest(given.encode(), self.token.encode())
