"""The grader's own work that can take long, in its workers: reading free text, and solving."""

from typing import Any

from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from deskgym.v1.life_pb2 import LIFE_KIND_CRISIS
from deskgym.workers.template import serve_pool
from deskgym.workers.work import Run
from grader_service.families import rubric_of, solver_of


def run(job: tuple[str, str, bytes], waits: bool) -> bytes:
    method, family, data = job
    if method == "solve":
        return solver_of(family)(Instance.FromString(data)).SerializeToString()
    return rubric_of(family)(GradeStepRequest.FromString(data)).SerializeToString()


def prepare(_: str) -> tuple[Any, Run]:
    # What is loaded here, every worker has from its start. One reading loads the reader's tables.
    solver_of("life")
    request = GradeStepRequest(step=1)
    request.life.instance.kind = LIFE_KIND_CRISIS
    request.life.action.content = "That sounds hard. Take a short walk, and then send one email."
    rubric_of("life")(request)
    return True, run


if __name__ == "__main__":
    serve_pool(prepare)
