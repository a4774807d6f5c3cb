"""The grader's own work that can take long, in its workers: reading free text, and solving."""

from typing import Any

from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from deskgym.v1.life_pb2 import LIFE_KIND_CRISIS
from deskgym.workers.template import serve_pool
from deskgym.workers.work import Run
from grader_service.families import solver_of
from grader_service.judge.verdict import reading
from grader_service.rubrics import life


def run(job: tuple[str, bytes, str | None], waits: bool) -> bytes:
    """`read` grades a life reply, with the judge's verdict if any. A family's name solves."""
    name, data, verdict = job
    if name != "read":
        return solver_of(name)(Instance.FromString(data)).SerializeToString()
    request = GradeStepRequest.FromString(data)
    judged = None if verdict is None else reading(request.life, verdict)
    return life.grade(request, judged).SerializeToString()


def prepare(_: str) -> tuple[Any, Run]:
    # What is loaded here, every worker has from its start. One reading loads the reader's tables.
    solver_of("life")
    request = GradeStepRequest(step=1)
    request.life.instance.kind = LIFE_KIND_CRISIS
    request.life.action.content = "That sounds hard. Take a short walk, and then send one email."
    life.grade(request)
    return True, run


if __name__ == "__main__":
    serve_pool(prepare)
