"""The builder's addresses. A scenario is named by `id`, which is its key on the shelf."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from skirmish.app import pages
from skirmish.app.builder.workshop import Workshop
from skirmish.app.replies import Handler, as_file, as_report, attempted
from skirmish.errors import BadInput, Problem
from skirmish.scenario import limits

STALE = "The file had been changed, by another program or in another tab, so that was not done. This is how it is now."
MOST_BYTES = {
    "/api/draft": 2 * limits.FILE_BYTES,
    "/api/upload/map": limits.MAP_FILE_BYTES,
    "/api/upload/roster": limits.SHEET_BYTES,
}


def builders_handlers(shop: Workshop) -> dict[str, Handler]:
    def said(request: Request, word: str = "id") -> str:
        return request.query_params.get(word, "")

    def page(request: Request, _: None) -> Response:
        return HTMLResponse(pages.page("builder", title=shop.shelf.own_file(said(request)).name))

    def picture(request: Request, _: None) -> Response:
        content, kind = shop.picture(said(request))
        return Response(content, media_type=kind)

    def fight(request: Request, _: None) -> Response:
        run, plan = said(request, "run")[:9], said(request, "plan")[:2] or "0"
        if not (run.isdecimal() and plan.isdecimal()):
            raise BadInput(Problem("There is no such fight."))
        return as_report(shop.fight(said(request), int(run), said(request, "search"), int(plan)))

    def report(request: Request, _: None) -> Response:
        text = shop.shelf.report(name := said(request, "name"))
        return as_file(text, f"{name}.html") if "save" in request.query_params else as_report(text)

    return {
        "/build": page,
        "POST /api/drafts": lambda request, body: shop.create(body),
        "POST /api/drafts/copy": lambda request, _: {"id": shop.cupboard.copy_of(said(request))},
        "/api/draft": lambda request, _: shop.screen(said(request)),
        "POST /api/draft": lambda request, body: attempted(
            lambda: shop.carry_out(said(request), body), lambda: shop.screen(said(request)), STALE, shop.shelf
        ),
        "POST /api/draft/news": lambda request, body: shop.news(said(request), body),
        "POST /api/draft/stop": lambda request, _: shop.stop(),
        "/api/draft/fire": lambda request, _: shop.fire(said(request), said(request, "from")),
        "/api/draft/picture": picture,
        "/api/draft/fight/report": fight,
        "POST /api/draft/results": lambda request, body: shop.report(said(request), body),
        "/api/results/report": report,
        "/api/parties": lambda request, _: shop.cupboard.parties(),
        "POST /api/parties": lambda request, _: shop.keep_party(
            *(said(request, key) for key in ("id", "side", "name"))
        ),
        "POST /api/upload/map": lambda request, content: shop.take_map(said(request), said(request, "name"), content),
        "POST /api/upload/roster": lambda request, content: shop.cupboard.read_roster(said(request, "name"), content),
    }
