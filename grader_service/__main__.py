"""`python -m grader_service`"""

from deskgym.rpc.contract import GRADER
from deskgym.runtime.host import Host
from deskgym.service.access import Access
from deskgym.service.main import run_service
from deskgym.service.metrics import Metrics
from deskgym.service.server import serve
from deskgym.settings import GraderSettings
from grader_service.own_workers import OwnWorkers
from grader_service.servicer import GraderServicer


async def run(settings: GraderSettings, metrics: Metrics | None) -> None:
    judge = None
    if settings.judge_url and settings.judge_model:
        from deskgym.model_servers.dialects import extra_body
        from grader_service.judge.client import Judge

        key = settings.judge_api_key
        judge = Judge(
            settings.judge_url,
            settings.judge_model,
            api_key=key.get_secret_value() if key else None,
            concurrency=settings.judge_concurrency,
            timeout=settings.judge_timeout,
            retries=settings.judge_retries,
            max_tokens=settings.judge_max_tokens,
            extra_body=extra_body(settings.judge_extra_body or ""),
        )
    workers = OwnWorkers(settings)
    host = Host(GRADER.title, settings)
    servicer = GraderServicer(
        workers, host, judge, metrics, log_steps=settings.log_level == "debug"
    )
    try:
        await host.start()
        await serve("grader", servicer, settings, Access(settings.operator_token), metrics, host)
    finally:
        await workers.close()
        await host.close()
        if judge:
            await judge.close()


if __name__ == "__main__":
    run_service("grader", GraderSettings, run)
