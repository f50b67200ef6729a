"""The app's addresses."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from skirmish.app import pages
from skirmish.app.desk import Desk, Json
from skirmish.app.shelf import Missing
from skirmish.app.table import Stale
from skirmish.errors import BadInput, Problem, SkirmishError
from skirmish.output.files import file_stem

MOST_BYTES = 256_000
"""In a request."""
STALE = "The game had moved on, perhaps in another tab, so that was not done. This is how it stands now."
_STATIC = Path(__file__).parent / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
Handler = Callable[[Request, Any], Response | Json]


class Routes:
    def __init__(self, desk: Desk, addresses: Sequence[str]) -> None:
        """`addresses` are those at which another device can reach the app."""
        self._desk, self._addresses = desk, list(addresses)

    def application(self) -> Starlette:
        desk = self._desk
        handlers: dict[str, Handler] = {
            "/": lambda request, _: HTMLResponse(pages.page("home", title="Skirmish")),
            "/static/{name}": lambda request, _: _static(_name(request)),
            "/game/{name}": self._game_page,
            "/api/scenarios": lambda request, _: desk.scenarios(),
            "/api/scenario": lambda request, _: desk.scenario(*_scenario(request)),
            "/api/scenario/map": self._thumbnail,
            "POST /api/games": lambda request, body: desk.begin(body),
            "/api/games/{name}": lambda request, _: desk.screen(_name(request), _has(request, "whole")),
            "POST /api/games/{name}": self._carry_out,
            "/api/games/{name}/news": lambda request, _: desk.news(_name(request), _has(request, "odds")),
            "/api/games/{name}/script": lambda request, _: _file(desk.script(_name(request)), request, "script.yaml"),
            "/api/games/{name}/roster": lambda request, _: _file(desk.roster(_name(request)), request, "roster.yaml"),
            "/api/games/{name}/report": self._report,
            "/api/code": lambda request, _: _svg(pages.code_for(request.query_params.get("address", "")[:500])),
            "/watch/{name}": lambda request, _: HTMLResponse(pages.page("watch", **desk.players_page(_name(request)))),
            "/watch/{name}/screen": self._players_screen,
        }
        return Starlette(routes=[self._route(path, handler) for path, handler in handlers.items()])

    def _route(self, path: str, handler: Handler) -> Route:
        method, _, path = path.rpartition(" ")

        async def answer(request: Request) -> Response:
            try:
                reply = await run_in_threadpool(handler, request, await _body(request) if method else None)
            except SkirmishError as error:
                return self._refusal(path, error)
            return reply if isinstance(reply, Response) else _json(reply)

        return Route(path, answer, methods=[method or "GET"])

    def _refusal(self, path: str, error: SkirmishError) -> Response:
        status, problems = 404 if isinstance(error, Missing) else 400, self._desk.shelf.told(error)
        if path.startswith("/watch/"):
            # The real reason may name a file, or someone who is hidden.
            status, problems = 404, ["This screen is not open. Ask the game master for its address."]
        if path.endswith(("/screen", "/news")) or (path.startswith("/api/") and not path.endswith("/report")):
            return _json({"problems": problems}, status)
        return HTMLResponse(pages.page("problem", title="Skirmish", problems=problems), status)

    def _game_page(self, request: Request, _: None) -> Response:
        return HTMLResponse(pages.page("game", addresses=self._addresses, **self._desk.page(_name(request))))

    def _thumbnail(self, request: Request, _: None) -> Response:
        try:
            return _svg(pages.thumbnail(self._desk.shelf.scenario(*_scenario(request))))
        except BadInput:
            return _svg(pages.thumbnail(None))

    def _carry_out(self, request: Request, body: object) -> Json:
        """A ruling that is refused is an everyday answer, and no failure of the request."""
        name = _name(request)
        try:
            return {"screen": self._desk.carry_out(name, body)}
        except Stale:
            return {"screen": self._desk.screen(name), "problems": [STALE]}
        except Missing:
            raise
        except SkirmishError as error:
            return {"problems": self._desk.shelf.told(error)}

    def _report(self, request: Request, _: None) -> Response:
        side = request.query_params.get("side")
        page = self._desk.report(_name(request), side)
        if _has(request, "save"):
            return _file(page, request, f"report-for-{file_stem(side)}.html" if side else "report.html")
        # The page has a stricter policy of its own.
        return HTMLResponse(page, headers={"Content-Security-Policy": "frame-ancestors 'none'"})

    def _players_screen(self, request: Request, _: None) -> Json:
        screen = self._desk.players_screen(_name(request), _has(request, "whole"))
        return {} if screen["digest"] == request.query_params.get("seen") else screen


async def _body(request: Request) -> object:
    body = b""
    try:
        async for part in request.stream():
            if len(body := body + part) > MOST_BYTES:
                raise BadInput(Problem(f"The request is over {MOST_BYTES:,} bytes, which is the limit."))
        return json.loads(body, parse_constant=str)
    except (ValueError, RecursionError, ClientDisconnect):
        raise BadInput(Problem("The request is not JSON.", "Reload the page.")) from None


def _name(request: Request) -> str:
    return str(request.path_params["name"])


def _has(request: Request, flag: str) -> bool:
    return flag in request.query_params


def _scenario(request: Request) -> tuple[str, str]:
    return request.query_params.get("id", ""), request.query_params.get("variant", "base")


def _json(data: Json, status: int = 200) -> Response:
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


def _svg(picture: str | bytes) -> Response:
    return Response(picture, media_type=_TYPES[".svg"])


def _file(text: str, request: Request, ending: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(f'{_name(request)}-{ending}')}"
    return Response(text, media_type="application/octet-stream", headers={"Content-Disposition": disposition})


def _static(name: str) -> Response:
    """The types are given here, since Windows can have the wrong one for scripts in its registry."""
    shared = {"map.js": pages.map_script, "map.css": pages.map_style}
    own = {file.name: file for file in _STATIC.iterdir() if file.suffix in _TYPES}
    if name not in shared and name not in own:
        raise Missing(Problem("There is no such file."))
    return Response(shared[name]() if name in shared else own[name].read_bytes(), media_type=_TYPES[Path(name).suffix])
