"""Grades a step of the `tools` family, with the author's `grade` in a worker."""

from deskgym.plugins.host import Host, NeedsMore
from deskgym.plugins.messages import GRADE, Position
from deskgym.v1 import grader_service_pb2 as pb


async def grade_by_author(
    host: Host, request: pb.GradeStepRequest, deadline: float
) -> pb.GradeStepResponse:
    move = request.tools
    plugin = await host.find(move.scenario, request.rules_version)
    instance = move.instance if move.HasField("instance") else None
    history = None
    if move.has_history:
        history = [(s.call.tool, s.call.arguments, s.result, s.is_error) for s in move.history]
    at: Position = move.instance_hash, instance, (state := move.state), move.draws_key, history
    size = len(state) + len(instance or b"")
    try:
        score, components, feedback, success = await host.run(
            plugin, GRADE, size, deadline, at, move.done
        )
    except NeedsMore as needs:
        return pb.GradeStepResponse(
            needs_instance=needs.is_instance, needs_history=not needs.is_instance
        )
    response = pb.GradeStepResponse()
    grade = response.grade
    grade.score, grade.reward, grade.feedback = score, score - request.previous_score, feedback
    if success is not None:
        grade.success = success
    for name, value in components.items():
        grade.components.add(name=name, value=value)
    return response
