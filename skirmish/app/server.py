"""Listening for the browser."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from secrets import token_urlsafe

import ifaddr
import uvicorn

from skirmish.app.desk import Desk
from skirmish.app.guard import Guard
from skirmish.app.routes import Routes
from skirmish.app.shelf import Shelf
from skirmish.errors import BadInput, Problem

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
USUAL_PORTS = range(8642, 8662)
"""The same one each time if it is free, so that a players' screen comes back by itself."""


class Server:
    def __init__(self, shelf: Shelf, host: str = LOOPBACK, port: int | None = None) -> None:
        self._socket, self._desk, self.token = _listening(host, port), Desk(shelf), token_urlsafe(24)
        bound, port = self._socket.getsockname()[:2]
        names = _own_addresses() if bound == EVERYWHERE else [bound]
        self.address = f"http://{LOOPBACK if bound == EVERYWHERE else bound}:{port}/"
        self.for_phones = [f"http://{name}:{port}/" for name in names if not ip_address(name).is_loopback]
        hosts = {"localhost", LOOPBACK, host.lower(), *names} - {EVERYWHERE}
        self._app = Guard(Routes(self._desk, self.for_phones).application(), self.token, hosts)

    def run(self) -> None:
        """Until Ctrl-C."""
        self._desk.odds.start()
        config = uvicorn.Config(
            self._app, log_level="error", lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=2
        )
        try:
            with suppress(KeyboardInterrupt):
                uvicorn.Server(config).run([self._socket])
        finally:
            self._desk.odds.stop()


def _listening(host: str, port: int | None) -> socket.socket:
    for each in USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server((host, each))
        except (OSError, TypeError) as error:
            reason = str(getattr(error, "strerror", None) or error).partition(" (")[0].lower()
    remedy = "Choose another --port, or 0 for any free one. --host takes one of this computer's IPv4 addresses."
    raise BadInput(Problem(f"Skirmish cannot listen on {host}, port {each}: {reason}.", remedy))


def _own_addresses() -> list[str]:
    """The likeliest to be the home network comes first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [name for name in found if not ip_address(name).is_link_local]
    return sorted(usable, key=lambda name: not name.startswith("192.168."))
