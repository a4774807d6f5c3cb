"""Grades a step of the `tools` family, with the author's `grade` in a worker."""

from deskgym.errors import EnvironmentFailed, Unavailable, quoted
from deskgym.runtime import jobs
from deskgym.runtime.code import CodeGone, Plugin
from deskgym.runtime.host import Host
from deskgym.v1 import grader_service_pb2 as pb
from deskgym.v1.tools_pb2 import ModelAnswers, ToolMove

# A step's key starts with that of its instance.
_INSTANCE_KEY_BYTES = 32
# How often a grade starts again because its code has gone.
_TRIES = 3
# The score, until its episode ends, of a class that is graded at the end.
_NOT_YET = jobs.Graded(0.0)


async def grade_by_author(
    host: Host, request: pb.GradeStepRequest, deadline: float
) -> pb.GradeStepResponse:
    """Gives the grade, or asks for what the worker lacks: the instance, history or chunks."""
    move = request.tools
    name, code = move.scenario, move.code
    plugin = host.loaded.get((name, code))
    for _ in range(_TRIES):
        plugin = plugin or await host.find_code(name, code)
        if plugin is None:
            raise _mismatch(host, name, code)
        if plugin.is_graded_at_end and not (move.done or move.only_delivers):
            return _response(_NOT_YET, code, request.previous_score)
        job = _job_for(plugin, move)
        # A job prefers the worker that has its instance or, with a workspace, its episode's folder.
        home = job.key[:_INSTANCE_KEY_BYTES]
        try:
            if plugin.has_workspace:
                job.folder = move.folder
                home = request.step_id.partition("/")[0].encode()
                plugin.code.add_chunks(move.chunks)
                if move.only_delivers:
                    return pb.GradeStepResponse(code=code)
            outcome = await plugin.run(job, deadline, 0, home)
            if not request.step_id and isinstance(outcome, jobs.Graded):
                outcome.reward = None  # A solution is graded whole, and this is one step's reward.
            return _response(outcome, code, request.previous_score)
        except CodeGone:
            plugin = None
        except EnvironmentFailed as error:
            if plugin.refusal:
                return pb.GradeStepResponse(code=code, refused=plugin.refusal)
            plugin.log_crash(jobs.GRADE, error, step_id=request.step_id)
            raise
    raise Unavailable(f"the grader's code of {name} keeps dying", "grader_unavailable")


def _job_for(plugin: Plugin, move: ToolMove) -> jobs.Grade:
    history = None
    if move.has_history:
        steps = [
            jobs.Past(step.call.tool, step.call.arguments, step.result, step.is_error)
            for step in move.history
        ]
        history = jobs.History(move.log, move.history_start, steps)
    instance = move.instance if move.HasField("instance") else None
    return jobs.Grade(
        plugin.name,
        plugin.version,
        move.instance_hash,
        instance,
        move.state,
        move.draws_key,
        history,
        move.done,
        move.truncated,
    )


def _response(outcome: jobs.Graded | jobs.Needs, code: str, before: float) -> pb.GradeStepResponse:
    response = pb.GradeStepResponse()
    response.code = code
    if isinstance(outcome, jobs.Graded):
        grade = response.grade
        grade.score, grade.reward = outcome.score, outcome.reward_after(before)
        if outcome.feedback:
            grade.feedback = outcome.feedback
        if outcome.success is not None:
            grade.success = outcome.success
        for name, value in outcome.components.items():
            grade.components.add(name=name, value=value)
        if outcome.answers:
            response.answers.extend(ModelAnswers.FromString(outcome.answers).answers)
    elif isinstance(outcome, jobs.NeedsHistory):
        response.needs_history, response.history_start = True, outcome.start
    elif isinstance(outcome, jobs.NeedsChunks):
        response.needs_chunks.extend(outcome.digests)
    else:
        response.needs_instance = True
    return response


def _mismatch(host: Host, name: str, code: str) -> Unavailable:
    ours = sorted({plugin.rules_version for plugin in host.loaded.values() if plugin.name == name})
    return Unavailable(
        f"the environment service has {quoted(name)} as {code[:40] or 'unnamed code'},"
        f" and the grader has {' and '.join(ours) or 'no such class'}: give both the same"
        " --environments, and send them SIGHUP",
        "grader_mismatch",
    )
