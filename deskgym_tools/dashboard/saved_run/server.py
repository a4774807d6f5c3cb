"""Serves the dashboard's page for one run. These routes are the page's own, and no promise."""

import threading
from typing import Annotated

import uvicorn
from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError

from agent_client import DeskgymError, EpisodeNotFound, InvalidRequest, SetupError
from deskgym.errors import quoted
from deskgym.rpc.address import Address
from deskgym_tools.dashboard import pages
from deskgym_tools.dashboard.saved_run import listing
from deskgym_tools.dashboard.saved_run.episode import Fields, shown_episode
from deskgym_tools.dashboard.saved_run.listing import Selection
from deskgym_tools.evaluation.axes import covering
from deskgym_tools.evaluation.query import RunTable
from deskgym_tools.evaluation.saved_images import FOLDER, read_image
from deskgym_tools.gateway.faults import error_response
from deskgym_tools.gateway.guard import Guard
from deskgym_tools.gateway.settings import Settings


def server_for(table: RunTable, address: Address) -> uvicorn.Server:
    """A server that answers from a run's table, behind the gateway's guard against other sites."""
    app = FastAPI(openapi_url=None)
    app.exception_handler(DeskgymError)(_explain)
    app.exception_handler(RequestValidationError)(_explain_filter)
    app.get("/health")(lambda: {"status": "healthy"})
    app.include_router(_routes(table), prefix="/web/api")
    pages.add_to(app)
    guarded = Guard(app, Settings(listen=address, service=(), grpc_address=address, space_host=""))
    config = uvicorn.Config(guarded, lifespan="off", ws="none", log_level="warning")
    return uvicorn.Server(config)


def _routes(table: RunTable) -> APIRouter:
    router, run = APIRouter(), table.run
    keys = listing.label_keys(table)
    numeric = {row["key"]: row for row in keys if row["low"] != row["high"]}
    about = {
        "name": run.path.resolve().name,
        "player": run.manifest.player,
        "episodes": table.count(),
        "labels": [row["key"] for row in keys],
        "fields": listing.field_names(table),
        "numeric_labels": list(numeric),
    }
    # One search at a time, so that memory does not grow with the number of tabs.
    searching = threading.Lock()

    @router.get("/session")
    def session() -> Fields:
        scenarios = [
            {"name": name, "seeded": facts.seeded, "reference": facts.reference}
            for name, facts in run.manifest.scenarios.items()
        ]
        return {"role": "reader", "run": about, "scenarios": scenarios}

    @router.get("/episodes")
    def episodes(selection: Annotated[Selection, Query()]) -> Fields:
        with searching:
            return listing.page_of(table, selection)

    @router.get("/curve")
    def curve(selection: Annotated[Selection, Query()]) -> Fields:
        if selection.by not in numeric:
            raise InvalidRequest(f"by: {quoted(selection.by)} is no label with several numbers")
        low, high = numeric[selection.by]["low"], numeric[selection.by]["high"]
        with searching:
            points = listing.curve_of(table, selection, low, high)
        scenarios = run.manifest.scenarios.items()
        ranges = [
            facts.score_range for name, facts in scenarios if selection.scenario in ("", name)
        ]
        scores = covering(ranges).as_json()
        return {"low": low, "high": high, "points": points, "score_range": scores}

    @router.get(f"/{FOLDER}/{{name}}")
    def image(name: str) -> Response:
        try:
            found = read_image(run.path, f"{FOLDER}/{name}")
        except SetupError as error:
            raise EpisodeNotFound(str(error), "not_in_run") from None
        return Response(found.data, media_type=found.media_type)

    @router.get("/episode")
    def episode(episode_id: Annotated[str, Query(alias="id")]) -> Fields:
        found = list(table.rows("id = ?", [episode_id], limit=1))
        if not found:
            raise EpisodeNotFound(f"this run has no episode {quoted(episode_id)}", "not_in_run")
        try:
            record = run.record_at(found[0]["byte_offset"])
        except (OSError, ValueError):
            record = None
        if record is None or record.id != episode_id:
            raise InvalidRequest("the run was changed or moved: start `deskgym view` again")
        return shown_episode(record)

    return router


async def _explain(request: Request, error: DeskgymError) -> Response:
    return error_response(error)


async def _explain_filter(request: Request, error: RequestValidationError) -> Response:
    fault = error.errors()[0]
    return error_response(InvalidRequest(f"{fault['loc'][-1]}: {fault['msg']}"))
