"""Who may ask. As in Jupyter, a request needs the token, a known Host, and no Origin but the app's own."""

from collections.abc import Collection
from hmac import compare_digest
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

WITHOUT_TOKEN = "/static/", "/watch/"
"""A players' screen has a key of its own in its path."""
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
NO_TOKEN = "This address lacks Skirmish's token. Use the one that it printed when it last started."


class Guard:
    def __init__(self, app: ASGIApp, token: str, hosts: Collection[str]) -> None:
        self._app, self._token, self._hosts = app, token, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await (self._refusal(HTTPConnection(scope)) or self._app)(scope, receive, with_headers)

    def _refusal(self, request: HTTPConnection) -> ASGIApp | None:
        host = request.headers.get("host", "")
        if _name_in(host) not in self._hosts:
            return PlainTextResponse("Skirmish does not answer to this name. Use the address that it printed.", 403)
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("Skirmish takes no requests from other sites.", 403)
        token = request.headers.get("authorization", "").partition(" ")[2] or request.query_params.get("token", "")
        if request.scope["path"].startswith(WITHOUT_TOKEN) or compare_digest(token.encode(), self._token.encode()):
            return None
        return PlainTextResponse(NO_TOKEN, 401)


def _name_in(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None
