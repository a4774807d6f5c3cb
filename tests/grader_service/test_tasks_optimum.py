import pytest

from agent_client import TasksAction
from env_service.scenarios.tasks.file import TasksFile
from env_service.worlds.tasks import TasksWorld
from grader_service.optimum.tasks import solve
from tests.tasks_play import KINDS, LIST, add, complete, errands, generated, play, step

PRIORITIES = ("Low", "Normal", "High")


def brute_force(instance, choices):
    """The best score of any play. Plays that lead to the same list are tried once."""
    world = TasksWorld(instance)
    best, frontier = 0, [(world.start, 0)]
    for _ in range(instance.max_steps):
        reached = {}
        for state, score in frontier:
            for action in choices(state):
                after, grade = step(instance, world, state, score, action)
                best = max(best, grade.score)
                if not grade.terminated:
                    done = frozenset(after.titles[place] for place in after.completed)
                    reached[frozenset(after.added), done] = after, grade.score
        frontier = reached.values()
    return best


def played_score(instance):
    actions = [dict(TasksAction._from_wire(action.tasks)) for action in solve(instance).actions]
    grades = play(instance, actions)
    assert len(grades) == len(actions)
    return grades[-1].score


@pytest.mark.parametrize("goal", ["list_two", "clear_high", "finish_two_of_four"])
@pytest.mark.parametrize("steps", range(1, 6))
def test_brute_force_finds_nothing_better_under_the_classic_rules(goal, steps):
    instance = TasksFile(family="tasks", goal=goal, request="Go", max_steps=steps).to_instance()

    def choices(state):
        new = f"task {len(state.titles)}"
        return [LIST, *(add(new, p) for p in PRIORITIES), *map(complete, state.titles)]

    assert solve(instance).score == played_score(instance) == brute_force(instance, choices)


@pytest.mark.parametrize("steps", range(1, 6))
def test_brute_force_finds_nothing_better_under_the_gen_rules(steps):
    instance = errands(max_steps=steps)
    titles = ("Buy stamps", "Call Ana", "Junk")
    adds = [add(t, p, d) for t in titles for p in PRIORITIES[1:] for d in (None, "Friday")]
    best = brute_force(instance, lambda state: [LIST, *adds, *map(complete, state.titles)])
    assert solve(instance).score == played_score(instance) == best == min(steps / 4, 1)


@pytest.mark.parametrize("kind", KINDS)
def test_every_generated_instance_can_be_done_in_full(kind):
    for seed in range(100):
        instance = generated(kind, seed)
        assert solve(instance).score == played_score(instance) == 1
