"""The app's addresses."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import TypeAdapter
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from skirmish.app import pages
from skirmish.app.builder import routes as builder
from skirmish.app.builder.cupboard import Cupboard
from skirmish.app.builder.sequel import Sequel
from skirmish.app.builder.workshop import Workshop
from skirmish.app.commands import read_request
from skirmish.app.desk import Desk, Json
from skirmish.app.replies import MOST_BYTES, Handler, as_file, as_json, as_report, attempted, content_of, json_in
from skirmish.app.shelf import Missing
from skirmish.errors import BadInput, Problem, SkirmishError
from skirmish.output.files import file_stem

STALE = "The game had moved on, perhaps in another tab, so that was not done. This is how it stands now."
_SEQUEL = TypeAdapter(Sequel)
_STATIC = Path(__file__).parent / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Routes:
    def __init__(self, desk: Desk, addresses: Sequence[str]) -> None:
        """`addresses` are those at which another device can reach the app."""
        self._desk, self._addresses = desk, list(addresses)

    def application(self) -> Starlette:
        desk = self._desk
        handlers: dict[str, Handler] = {
            "/": lambda request, _: HTMLResponse(pages.page("home", title="Skirmish")),
            "/static/{name:path}": lambda request, _: _static(_name(request)),
            "/game/{name}": self._game_page,
            "/api/scenarios": lambda request, _: desk.scenarios(),
            "/api/scenario": lambda request, _: desk.scenario(*_scenario(request)),
            "/api/scenario/map": self._thumbnail,
            "POST /api/games": lambda request, body: desk.begin(body),
            "/api/games/{name}": lambda request, _: desk.screen(_name(request), _has(request, "whole")),
            "POST /api/games/{name}": self._carry_out,
            "/api/games/{name}/news": self._news,
            "/api/games/{name}/script": lambda request, _: _file(desk.script(_name(request)), request, "script.yaml"),
            "/api/games/{name}/roster": lambda request, _: _file(desk.roster(_name(request)), request, "roster.yaml"),
            "POST /api/games/{name}/sequel": self._sequel,
            "/api/games/{name}/report": self._report,
            "/api/code": lambda request, _: _svg(pages.code_for(request.query_params.get("address", "")[:500])),
            "/watch/{name}": lambda request, _: HTMLResponse(pages.page("watch", **desk.players_page(_name(request)))),
            "/watch/{name}/screen": self._players_screen,
        }
        handlers |= builder.builders_handlers(Workshop(desk.shelf, desk.odds))
        return Starlette(routes=[self._route(path, handler) for path, handler in handlers.items()])

    def _route(self, path: str, handler: Handler) -> Route:
        method, _, path = path.rpartition(" ")

        async def answer(request: Request) -> Response:
            try:
                content = await content_of(request, builder.MOST_BYTES.get(path, MOST_BYTES)) if method else None
                body = content if content is None or path.startswith("/api/upload/") else json_in(content)
                reply = await run_in_threadpool(handler, request, body)
            except SkirmishError as error:
                return self._refusal(path, error)
            return reply if isinstance(reply, Response) else as_json(reply)

        return Route(path, answer, methods=[method or "GET"])

    def _refusal(self, path: str, error: SkirmishError) -> Response:
        status, problems = 404 if isinstance(error, Missing) else 400, self._desk.shelf.told(error)
        if path.startswith("/watch/"):
            # The real reason may name a file, or someone who is hidden.
            status, problems = 404, ["This screen is not open. Ask the game master for its address."]
        if path.endswith(("/screen", "/news")) or (path.startswith("/api/") and not path.endswith("/report")):
            return as_json({"problems": problems}, status)
        return HTMLResponse(pages.page("problem", title="Skirmish", problems=problems), status)

    def _game_page(self, request: Request, _: None) -> Response:
        return HTMLResponse(pages.page("game", addresses=self._addresses, **self._desk.page(_name(request))))

    def _thumbnail(self, request: Request, _: None) -> Response:
        try:
            return _svg(pages.thumbnail(self._desk.shelf.scenario(*_scenario(request))))
        except BadInput:
            return _svg(pages.thumbnail(None))

    def _carry_out(self, request: Request, body: object) -> Json:
        name, desk = _name(request), self._desk
        return attempted(lambda: desk.carry_out(name, body), lambda: desk.screen(name), STALE, desk.shelf)

    def _sequel(self, request: Request, body: object) -> Json:
        record, sequel = self._desk.record(_name(request)), read_request(_SEQUEL, body)
        return {"id": Cupboard(self._desk.shelf).keep_sequel(record, sequel)}

    def _news(self, request: Request, _: None) -> Json:
        return self._desk.news(_name(request), _has(request, "odds"), _has(request, "hint"))

    def _report(self, request: Request, _: None) -> Response:
        side = request.query_params.get("side")
        page = self._desk.report(_name(request), side)
        if _has(request, "save"):
            return _file(page, request, f"report-for-{file_stem(side)}.html" if side else "report.html")
        return as_report(page)

    def _players_screen(self, request: Request, _: None) -> Json:
        screen = self._desk.players_screen(_name(request), _has(request, "whole"))
        return {} if screen["digest"] == request.query_params.get("seen") else screen


def _name(request: Request) -> str:
    return str(request.path_params["name"])


def _has(request: Request, flag: str) -> bool:
    return flag in request.query_params


def _scenario(request: Request) -> tuple[str, str]:
    return request.query_params.get("id", ""), request.query_params.get("variant", "base")


def _svg(picture: str | bytes) -> Response:
    return Response(picture, media_type=_TYPES[".svg"])


def _file(text: str, request: Request, ending: str) -> Response:
    return as_file(text, f"{_name(request)}-{ending}")


def _static(name: str) -> Response:
    """The types are given here, since Windows can have the wrong one for scripts in its registry."""
    shared = {"map.js": pages.map_script, "map.css": pages.map_style}
    own = {file.relative_to(_STATIC).as_posix(): file for file in _STATIC.rglob("*") if file.suffix in _TYPES}
    if name not in shared and name not in own:
        raise Missing(Problem("There is no such file."))
    return Response(shared[name]() if name in shared else own[name].read_bytes(), media_type=_TYPES[Path(name).suffix])
