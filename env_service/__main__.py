"""`python -m env_service`"""

from contextlib import AsyncExitStack

from deskgym.rpc.contract import ENV
from deskgym.runtime.host import Host
from deskgym.service.access import Access
from deskgym.service.main import run_service
from deskgym.service.metrics import Metrics
from deskgym.service.server import serve
from deskgym.settings import EnvSettings
from env_service.cache import Cache
from env_service.class_engine import ClassEngine
from env_service.class_grading import ClassGrading
from env_service.episodes import Episodes
from env_service.grader import Grader
from env_service.holders import Holders
from env_service.live_episodes import LiveEpisodes
from env_service.offer import Offer
from env_service.scenarios.catalog import Catalog
from env_service.servicer import EnvServicer
from env_service.store import open_store
from env_service.typed_engine import TypedEngine
from env_service.workspaces import Workspaces


async def run(settings: EnvSettings, metrics: Metrics | None) -> None:
    secret = settings.split_secret.get_secret_value() if settings.split_secret else ""
    catalog = Catalog(settings.scenario_dir, secret, settings.own_situations)
    async with AsyncExitStack() as cleanup:
        store = await open_store(settings, metrics)
        cleanup.push_async_callback(store.close)
        grader = Grader(settings, metrics)
        cleanup.push_async_callback(grader.close)
        episodes = Episodes(store, Cache(settings.cache_mb))
        host = Host(ENV.title, settings)
        cleanup.push_async_callback(host.close)
        await host.start()
        holders = Holders(settings)
        cleanup.push_async_callback(holders.close)
        lives = LiveEpisodes(episodes, settings.live_processes, holders.own.id)
        cleanup.push_async_callback(lives.close)
        workspaces = Workspaces(store)
        grading = ClassGrading(grader, episodes, workspaces)
        classes = ClassEngine(
            host, episodes, grading, workspaces, lives, holders.own, secret, catalog.names
        )
        offer = Offer(TypedEngine(catalog, grader), classes)
        logs_steps = settings.log_level == "debug"
        servicer = EnvServicer(
            offer, episodes, grader, workspaces, lives, holders, metrics, logs_steps
        )
        access = Access(settings.operator_token, settings.agent_token)
        await serve("env", servicer, settings, access, metrics, host, holders.on_listening)


if __name__ == "__main__":
    run_service("env", EnvSettings, run)
