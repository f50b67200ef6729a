"""Reading a request, and the kinds of reply."""

import json
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response

from skirmish.app.shelf import Missing, Shelf
from skirmish.app.table import Stale
from skirmish.errors import BadInput, Problem, SkirmishError

Json = dict[str, Any]
Handler = Callable[[Request, Any], Response | Json]
MOST_BYTES = 256_000
"""In a request, unless it brings a file or a scenario's text."""


async def content_of(request: Request, most: int) -> bytes:
    content = bytearray()
    try:
        async for part in request.stream():
            content += part
            if len(content) > most:
                raise BadInput(Problem(f"The request is over {most:,} bytes, which is the limit."))
    except ClientDisconnect:
        raise BadInput(Problem("The request was cut short.")) from None
    return bytes(content)


def json_in(content: bytes) -> object:
    try:
        return json.loads(content, parse_constant=str)
    except (ValueError, RecursionError):
        raise BadInput(Problem("The request is not JSON.", "Reload the page.")) from None


def as_json(data: Json, status: int = 200) -> Response:
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


def as_report(page: str) -> Response:
    """The page has a stricter policy of its own."""
    return HTMLResponse(page, headers={"Content-Security-Policy": "frame-ancestors 'none'"})


def as_file(text: str, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name)}"
    return Response(text, media_type="application/octet-stream", headers={"Content-Disposition": disposition})


def attempted(work: Callable[[], Json], screen: Callable[[], Json], if_stale: str, shelf: Shelf) -> Json:
    """A ruling or an edit that is refused is an everyday answer, and no failure of the request."""
    try:
        return {"screen": work()}
    except Stale:
        return {"screen": screen(), "problems": [if_stale]}
    except Missing:
        raise
    except SkirmishError as error:
        return {"problems": shelf.told(error)}
