"""The grader's own work that can take long, in its workers: reading free text, and solving."""

import math
from pathlib import Path
from typing import Any, NoReturn

from deskgym.runtime.workers.template import serve_pool
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from deskgym.v1.life_pb2 import LIFE_KIND_CRISIS
from grader_service.families import solver_of
from grader_service.judge.verdict import reading
from grader_service.own_workers import Done, Read, Solve
from grader_service.rubrics import life


class OwnJobs:
    job_type = Read | Solve
    is_spent = False
    shortest_timeout = math.inf

    def run(self, job: Read | Solve) -> Done:
        if isinstance(job, Solve):
            solution = solver_of(job.family)(Instance.FromString(job.instance))
            return Done(solution.SerializeToString())
        request = GradeStepRequest.FromString(job.request)
        judged = None if job.verdict is None else reading(request.life, job.verdict)
        return Done(life.grade(request, judged).SerializeToString())

    def start(self, job: object) -> NoReturn:
        raise TypeError("none of the grader's own jobs waits")

    def resume(self) -> None:
        """Nothing waits, so nothing is resumed."""


def prepare(argument: str, scratch: Path) -> tuple[None, Any]:
    # What is loaded here, every worker has from its start. One reading loads the reader's tables.
    solver_of("life")
    request = GradeStepRequest(step=1)
    request.life.instance.kind = LIFE_KIND_CRISIS
    request.life.action.content = "That sounds hard. Take a short walk, and then send one email."
    life.grade(request)
    return None, OwnJobs()


if __name__ == "__main__":
    serve_pool(prepare)
