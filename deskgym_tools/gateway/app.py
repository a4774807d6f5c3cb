"""Puts the gateway's parts at their URLs."""

from fastapi import APIRouter, FastAPI, Request, Response
from starlette.requests import HTTPConnection
from starlette.routing import Router
from starlette.types import ASGIApp

from agent_client import DeskgymError
from deskgym_tools.dashboard import api, pages
from deskgym_tools.gateway.agent_routes import agent_routes
from deskgym_tools.gateway.callers import Callers
from deskgym_tools.gateway.faults import error_response
from deskgym_tools.gateway.guard import Guard
from deskgym_tools.gateway.health import Health
from deskgym_tools.gateway.older import inbox, life
from deskgym_tools.gateway.older.tasks import TasksDialect, TasksReset
from deskgym_tools.gateway.openenv.dialect import Dialect
from deskgym_tools.gateway.openenv.one_scenario import OneScenario
from deskgym_tools.gateway.openenv.routes import openenv_routes
from deskgym_tools.gateway.settings import Settings

# `openenv validate` reads the OpenAPI version as that of the protocol.
_PROTOCOL_VERSION = "1.0.0"
_ONE_SCENARIO = "/env/{scenario:path}"


def build_app(settings: Settings, callers: Callers) -> ASGIApp:
    """The whole gateway, behind its guard."""
    health = Health(settings)

    def application(router: APIRouter) -> FastAPI:
        # FastAPI's own documentation pages load their scripts from a CDN.
        app = FastAPI(title="Deskgym", version=_PROTOCOL_VERSION, docs_url=None, redoc_url=None)
        app.state.callers, app.state.health, app.state.settings = callers, health, settings
        app.exception_handler(DeskgymError)(_explain)
        app.include_router(router)
        return app

    root = application(openenv_routes(lambda _: Dialect()))
    root.mount(_ONE_SCENARIO, application(openenv_routes(_one_scenario)))
    root.mount("/inbox", application(inbox.router))
    root.mount("/life", application(life.router))
    root.mount("/tasks", application(openenv_routes(lambda _: TasksDialect(), TasksReset)))
    root.include_router(api.router, prefix="/web/api", include_in_schema=False)
    pages.add_to(root)
    quick = [
        *agent_routes("", lambda _: Dialect(), callers),
        *agent_routes(_ONE_SCENARIO, _one_scenario, callers),
        *agent_routes("/tasks", lambda _: TasksDialect(), callers),
    ]
    return Guard(Router(quick, default=root), settings)


def _one_scenario(asked: HTTPConnection) -> Dialect:
    return OneScenario(asked.path_params["scenario"])


async def _explain(request: Request, error: DeskgymError) -> Response:
    return error_response(error)
