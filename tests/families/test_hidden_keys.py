"""No reply to an agent depends on the key to a move that it has not made.

Each instance gets a twin that differs only in that part of the key. The same calls must then get
the same replies, field for field, however a leak might be worded or encoded.
"""

import grpc
import pytest

from agent_client import local_stack
from deskgym.authoring import Draws
from deskgym.episode_ids import new_episode_id
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1 import inbox_pb2, life_pb2, tasks_pb2
from deskgym.v1.env_service_pb2_grpc import EnvServiceStub
from deskgym.v1.episode_pb2 import Action, Instance
from env_service.families import FAMILIES, generator_of, scenario_file_of
from env_service.scenarios.export import as_json
from grader_service.families import solver_of

CASES = [
    (family, kind, seed)
    for family in FAMILIES
    for kind in generator_of(family).kinds
    for seed in range(2)
]
# These name the content as a whole.
NAMES = ("id", "scenario", "rules_version", "instance_hash", "task_hash")


def change_inbox(inbox):
    """Handles two emails, one of them wrongly, and changes the others' answers."""
    first, second, *waiting = inbox.emails
    for email in waiting:
        email.required_action = email.required_action % 4 + 1
        email.ClearField("due_step")
    if inbox.hide_priority:
        priorities = [email.priority for email in waiting]
        for email, priority in zip(waiting, reversed(priorities), strict=True):
            email.priority = priority
    return [
        inbox_pb2.InboxAction(type=first.required_action % 4 + 1, email_id=first.id),
        inbox_pb2.InboxAction(type=second.required_action, email_id=second.id),
        inbox_pb2.InboxAction(type=second.required_action, email_id="unknown"),
        inbox_pb2.InboxAction(email_id=waiting[0].id),
    ]


def change_tasks(tasks):
    """Adds one task and some junk, and changes what the others need."""
    first, *others = tasks.to_add
    for task in others:
        task.priority, task.deadline = task.priority % 3 + 1, "Sunday"
    unfinished = [t.title for t in tasks.tasks if not t.completed]
    tasks.to_complete[0] = next(title for title in unfinished if title not in tasks.to_complete)
    add, complete = tasks_pb2.TASKS_COMMAND_ADD, tasks_pb2.TASKS_COMMAND_COMPLETE
    return [
        tasks_pb2.TasksAction(command=add, title=first.title, priority=first.priority),
        tasks_pb2.TasksAction(command=add, title="Junk"),
        tasks_pb2.TasksAction(command=add, title=tasks.to_complete[0]),
        tasks_pb2.TasksAction(command=complete, title="Unknown"),
        tasks_pb2.TasksAction(command=tasks_pb2.TASKS_COMMAND_LIST),
        tasks_pb2.TasksAction(command=complete),
    ]


def change_life(life):
    """Answers in a mode that fits neither twin, and places no task."""
    life.acknowledgement = "Another reference answer."
    for task in life.tasks:
        task.aliases[:] = ["zeppelin"]
        task.ClearField("preferred_blocks")
    del life.rest[1:]
    unfit = [mode for mode in life_pb2.LifeMode.values() if mode and mode not in life.modes]
    life.modes[:] = unfit[:1]
    reply = life_pb2.LifeAction(
        action_type=1, content="Thank you for telling me.", emotional_mode=unfit[-1]
    )
    return [life_pb2.LifeAction(action_type=99), reply]


def twins(family, kind, seed):
    """An instance, its twin, and actions that touch nothing in which they differ."""
    instance = generator_of(family)().generate(kind, "train", Draws(family, kind, seed))
    twin = Instance.FromString(instance.SerializeToString())
    change = {"inbox": change_inbox, "tasks": change_tasks, "life": change_life}[family]
    actions = [Action(**{family: action}) for action in change(getattr(twin, family))]
    assert twin != instance
    return instance, twin, actions


@pytest.fixture(scope="module")
def stub(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twins")
    for family, kind, seed in CASES:
        for side, instance in zip("ab", twins(family, kind, seed), strict=False):
            file = scenario_file_of(family).from_instance(instance, "")
            (folder / f"{family}-{kind}-{seed}{side}.json").write_text(as_json(file), "utf-8")
    with local_stack(scenario_dir=folder) as address, grpc.insecure_channel(address) as channel:
        yield EnvServiceStub(channel)


def replies(stub, scenario, actions):
    """All that an agent can hear: steps, errors, the score, and the state with its history."""
    episode_id = new_episode_id()

    def call(method, request):
        try:
            reply = method(request)
        except grpc.RpcError as error:
            return error.code(), error.details().replace(episode_id, "")
        for name in NAMES if hasattr(reply, "episode") else ():
            reply.episode.ClearField(name)
        return reply

    heard = [call(stub.Reset, pb.ResetRequest(scenario=scenario, episode_id=episode_id))]
    state = pb.GetEpisodeRequest(episode_id=episode_id, include_history=True)
    index = 0
    for action in actions:
        step = pb.StepRequest(episode_id=episode_id, index=index, action=action)
        heard.append(call(stub.Step, step))
        index += isinstance(heard[-1], pb.StepResponse)
    conflict = pb.StepRequest(episode_id=episode_id, index=0, action=actions[1 % len(actions)])
    heard.append(call(stub.Step, conflict))
    return [
        *heard,
        call(stub.Score, pb.ScoreRequest(episode_id=episode_id)),
        call(stub.GetEpisode, state),
    ]


@pytest.mark.parametrize(("family", "kind", "seed"), CASES)
def test_twins_get_the_same_replies(stub, family, kind, seed):
    *_, actions = twins(family, kind, seed)
    one, other = (replies(stub, f"custom/{family}-{kind}-{seed}{s}", actions) for s in "ab")
    assert one == other
    assert {pb.StepResponse, tuple} <= set(map(type, one))


@pytest.mark.parametrize(
    ("family", "kind"), [("inbox", "hard"), ("tasks", "hard"), ("life", "brief")]
)
def test_twins_differ_once_the_moves_are_made(stub, family, kind):
    actions = solver_of(family)(twins(family, kind, 0)[0]).actions
    one, other = (replies(stub, f"custom/{family}-{kind}-0{side}", actions) for side in "ab")
    assert one[0] == other[0]
    assert one != other
