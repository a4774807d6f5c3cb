"""Serves the dashboard's files."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from deskgym_tools.gateway.guard import PAGES

_STATIC = Path(__file__).parent / "static"


def add_to(app: FastAPI) -> None:
    """Makes an app serve the page and its files."""
    # Some systems' tables say text/plain, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    for path in PAGES:
        app.api_route(path, methods=["GET", "HEAD"], include_in_schema=False)(_page)
    app.mount("/web/static", StaticFiles(directory=_STATIC))


async def _page() -> FileResponse:
    return FileResponse(_STATIC / "index.html")
