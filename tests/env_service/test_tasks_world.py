import pytest

from deskgym.errors import InvalidAction
from deskgym.v1 import tasks_pb2 as pb
from env_service.worlds.tasks import TasksWorld
from tests.tasks_play import errands

ADD = pb.TASKS_COMMAND_ADD


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "command: missing"),
        ({"command": 9}, "command: unknown value 9"),
        ({"command": ADD, "title": "a", "priority": 9}, "priority: unknown value 9"),
        ({"command": pb.TASKS_COMMAND_COMPLETE, "title": " "}, "title: missing"),
        ({"command": ADD, "title": "a" * 501}, "title: 501 characters"),
        ({"command": ADD, "title": "a", "deadline": "b" * 501}, "deadline: 501 characters"),
    ],
)
def test_a_raw_action_is_checked_as_the_client_would(fields, message):
    with pytest.raises(InvalidAction, match=message):
        TasksWorld(errands()).check(pb.TasksAction(**fields))


def test_an_unset_priority_is_normal_and_a_step_leaves_the_start_alone():
    world = TasksWorld(errands())
    first = world.observe(world.start, 0, False).SerializeToString()
    state = world.advance(world.start, pb.TasksAction(command=ADD, title="a", deadline=" "))
    added = world.observe(state, 0, False).tasks[-1]
    assert added == pb.TasksEntry(title="a", priority=pb.TASKS_PRIORITY_NORMAL)
    assert world.observe(world.start, 0, False).SerializeToString() == first
