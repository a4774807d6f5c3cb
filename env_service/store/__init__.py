"""Where episodes' logs are kept."""

from deskgym.errors import SetupError
from deskgym.extras import needs_extra
from deskgym.service.metrics import Metrics
from deskgym.settings import EnvSettings
from env_service.store.base import Retention, Store


async def open_store(settings: EnvSettings, metrics: Metrics | None) -> Store:
    retention = Retention(settings.expiry_seconds, settings.max_episodes, settings.keep_closed)
    url = settings.store
    if url.startswith("sqlite:///") and (path := url.removeprefix("sqlite:///")):
        from env_service.store.sqlite import SqliteStore

        if settings.store_replicas:
            raise SetupError("--store-replicas is for Valkey and Redis, and this store is SQLite")
        return SqliteStore(path, settings.sqlite_synchronous, retention, metrics)
    if url.startswith(("redis://", "rediss://", "redis+cluster://", "rediss+cluster://")):
        with needs_extra("valkey", "a Valkey or Redis store"):
            from env_service.store.valkey import ValkeyStore
        return await ValkeyStore.open(settings, retention, metrics)
    # The URL stays out of the message, since it may hold a password.
    raise SetupError(
        "--store: use sqlite:///FILE, or redis://HOST:PORT or redis+cluster://HOST:PORT for Valkey"
        " and Redis"
    )
