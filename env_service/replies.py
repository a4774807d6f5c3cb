"""What a caller is shown of an episode. Nothing here reads the answer key."""

import asyncio

from deskgym.errors import InvalidRequest
from deskgym.limits import MAX_RESPONSE_BYTES
from deskgym.service.errands import wait_for_room
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.episode_pb2 import Family, Grade, Observation
from deskgym.v1.log_pb2 import Head, Record
from env_service.episode import Episode
from env_service.stored import PAGE_BYTES, StoredEpisode, read_record
from env_service.worlds.tools import ToolWorld, images_of

FAMILY_NUMBERS = {name.removeprefix("FAMILY_").lower(): number for name, number in Family.items()}
_PAGE_STEPS = 500


def step(after: Episode, grade: Grade, as_change: bool) -> pb.StepResponse:
    world, response, done = after.world, pb.StepResponse(), after.done
    response.grade.CopyFrom(grade)
    if done and not after.terminated:
        response.truncated = True
    if after.graded_by != after.rules_version:
        response.corrected_rules = after.graded_by
    if type(world) is ToolWorld:
        world.show_result(
            after.length, after.state.last, after.state.images, done, response.observation.tools
        )
        if "->" in after.scenario_version:
            response.rules_version = after.scenario_version
    # Of the typed families only the inbox sends a change in place of its whole observation. The
    # others have small observations or short episodes.
    elif as_change and (change := getattr(world, "change", None)):
        response.inbox_change.CopyFrom(change(after.state, after.total_reward, done))
    else:
        _observe(after, response.observation)
    return response


def episode(head: Head, point: Episode, into: pb.Episode) -> None:
    world = point.world
    _describe(point.id, head, point.graded_by, point.scenario_version, into)
    into.family, into.max_steps = FAMILY_NUMBERS[world.family], world.max_steps
    into.steps, into.score = point.length, point.score
    into.terminated, into.truncated = point.terminated, point.truncated
    _observe(point, into.observation)


async def summary(stored: StoredEpisode) -> pb.Episode:
    """An episode without its observation, so that neither its instance nor its state is read."""
    head, shown = stored.head, pb.Episode(steps=stored.length)
    last = await stored.record(stored.length - 1) if stored.length else Record()
    graded_by = last.rules_version or head.rules_version
    _describe(stored.id, head, graded_by, last.scenario_version or head.scenario_version, shown)
    shown.family, shown.max_steps = head.family, head.max_steps
    if not head.family:  # A head of format 1 has neither field.
        world = await stored.world()
        shown.family, shown.max_steps = FAMILY_NUMBERS[world.family], world.max_steps
    shown.score, shown.terminated = last.grade.score, last.grade.terminated
    is_cut_off = last.truncated or shown.steps >= shown.max_steps
    shown.truncated = is_cut_off and not shown.terminated
    return shown


async def history(
    stored: StoredEpisode,
    request: pb.GetEpisodeRequest,
    into: pb.GetEpisodeResponse,
    with_answers: bool,
) -> None:
    """Adds the history, or the page of it that was asked for.

    `with_answers` adds what models said to the environment's code, which is for operators alone.
    """
    first, is_paged = min(request.first_step, stored.length), request.HasField("first_step")
    if first < 0:
        raise InvalidRequest("first_step: give the index of a step, 0 for the first")
    world = await stored.world()
    point = await stored.at(first)
    _observe(point, into.first_observation)
    size, room, index = 0, 0, first
    stop = min(stored.length, first + _PAGE_STEPS) if is_paged else stored.length
    async for records in stored.pages(first, stop):
        for data in records:
            record, past = read_record(stored.id, data), into.history.add()
            index += 1
            past.action.CopyFrom(record.action)
            if isinstance(world, ToolWorld):  # Its record has all that a step shows.
                _show_record(world, index, record, past.response)
                if with_answers:
                    past.answers.extend(record.effect.answers)
                    past.grade_answers.extend(record.effect.grade_answers)
            else:
                point = point.replay(record)
                past.response.CopyFrom(step(point, record.grade, request.accept_change))
            size += past.ByteSize()
            if is_paged and size > PAGE_BYTES:
                return
            if size > MAX_RESPONSE_BYTES:
                raise InvalidRequest(
                    f"the history is over {MAX_RESPONSE_BYTES} bytes: page it with first_step"
                )
            if size > room + PAGE_BYTES:  # Later steps are likely to be as large as these.
                room = min(MAX_RESPONSE_BYTES, size * (stop - first) // (index - first))
                await wait_for_room(room)
            if index % 16 == 0 and size > PAGE_BYTES:
                await asyncio.sleep(0)


def _show_record(world: ToolWorld, length: int, record: Record, into: pb.StepResponse) -> None:
    into.grade.CopyFrom(record.grade)
    into.truncated = (record.truncated or length >= world.max_steps) and not record.grade.terminated
    done = into.truncated or record.grade.terminated
    world.show_result(length, record.effect, images_of(record.effect), done, into.observation.tools)


def _describe(episode_id: str, head: Head, graded_by: int, version: str, into: pb.Episode) -> None:
    origin = head.origin
    into.id, into.scenario = episode_id, origin.scenario
    into.seed, into.split = origin.seed, origin.split
    into.instance_hash, into.grader = head.instance_hash, head.grader
    into.task_hash, into.rules_version = head.task_hash or head.instance_hash, version
    if graded_by != head.rules_version:
        into.rules_version += f"->{graded_by}"
    into.timeout_seconds = head.timeout_seconds
    if head.HasField("score_range"):
        into.score_range.CopyFrom(head.score_range)
    if head.models:
        into.models.update(head.models)
    if head.has_fields:
        into.has_fields = True
    if origin.labels:
        into.labels.update(origin.labels)
    if origin.forked_from:
        into.forked_at = origin.forked_at


def _observe(episode: Episode, into: Observation) -> None:
    episode.world.show(episode.state, episode.total_reward, episode.done, into)
