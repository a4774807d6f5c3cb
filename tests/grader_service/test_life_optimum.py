import random
import re
from itertools import permutations, product

import pytest

from agent_client import LifeAction
from deskgym.families.assignment import best_assignment
from deskgym.families.life import BLOCK_NAMES, DAY_NAMES, slots
from deskgym.v1 import life_pb2 as pb
from deskgym.v1.episode_pb2 import RULES_CLASSIC, RULES_GEN, Instance
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from grader_service.optimum.life import solve
from grader_service.reading import Reading, Rest
from grader_service.rubrics.life import grade
from tests.life_play import KINDS, REFERENCE_WEEK, entries, grades, instance_of


def test_the_assignment_is_the_best_of_all():
    rng = random.Random(0)
    for _ in range(150):
        height = rng.randint(1, 4)
        width = rng.randint(height, 5)
        rows = [[rng.randint(-3, 6) for _ in range(width)] for _ in range(height)]
        sums = {
            columns: sum(row[column] for row, column in zip(rows, columns, strict=True))
            for columns in permutations(range(width), height)
        }
        assert sums[tuple(best_assignment(rows))] == max(sums.values())


def crowded_week(rng):
    """Three tasks and three blocks under the classic rules, where something usually has to give."""
    offered = sorted(rng.sample(list(product((1, 2, 3), (1, 2, 4))), 3))
    blocks = [pb.LifeBlock(day=day, time_block=block) for day, block in offered]
    life = instance_of("classic/life-week").life
    del life.tasks[3:], life.blocks[:]
    life.blocks.extend(blocks)
    life.rest.extend(rng.sample(blocks, rng.randint(0, 2)))
    for task in life.tasks:
        task.due_day = rng.randint(1, 3)
        task.reference.CopyFrom(rng.choice(blocks))
        task.preferred_blocks[:] = rng.sample((1, 2, 4), rng.randint(0, 1))
    life.tasks[0].priority = rng.choice((pb.LIFE_PRIORITY_NORMAL, pb.LIFE_PRIORITY_CRITICAL))
    return Instance(rules=RULES_CLASSIC, max_steps=2, life=life)


def every_score(instance):
    """The score of each plan there is, with a text that protects all that it usefully can."""
    life = instance.life
    offered = slots(life.blocks)
    for plan in set(permutations([*offered, *[None] * len(life.tasks)], len(life.tasks))):
        move = pb.LifeMove(instance=life)
        for task, slot in zip(life.tasks, plan, strict=True):
            if slot:
                move.placed.add(task_id=task.task_id, day=slot[0], time_block=slot[1])
        rests = tuple(Rest(DAY_NAMES[day], BLOCK_NAMES[block]) for day, block in offered - {*plan})
        request = GradeStepRequest(rules=instance.rules, step=1, life=move)
        yield grade(request, Reading(rests=rests)).score


def test_no_plan_for_a_crowded_week_beats_solve():
    rng = random.Random(0)
    best = []
    for _ in range(60):
        instance = crowded_week(rng)
        solution = solve(instance)
        assert solution.score == pytest.approx(max(every_score(instance)))
        played = grades(instance, *(LifeAction._from_wire(a.life) for a in solution.actions))
        assert played[-1].score == pytest.approx(solution.score)
        best.append(solution.score)
    assert max(best) < 0.99, "these weeks are meant to force a choice"


def test_every_perfect_plan_gets_full_marks_under_the_gen_rules():
    instance = instance_of("classic/life-week")
    instance.rules = RULES_GEN
    life = instance.life
    del life.tasks[:4], life.blocks[3:]  # two loose tasks; two evenings and a night
    life.tasks[0].priority = pb.LIFE_PRIORITY_CRITICAL
    life.rest.append(life.blocks[2])
    assert list(every_score(instance)).count(1.0) == 2
    assert solve(instance).score == 1.0


def test_the_classic_week_is_solved_by_its_reference():
    (action,) = solve(instance_of("classic/life-week")).actions
    planned = LifeAction._from_wire(action.life)
    assert "Saturday" in planned.content
    for entry in entries(*REFERENCE_WEEK[:4]):
        assert entry in [placed.model_dump() for placed in planned.scheduled_tasks]


@pytest.mark.parametrize("split", ["train", "test"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_reference_answer_ends_every_generated_episode(kind, split):
    scores = {seed: solve(instance_of(f"gen/life-{kind}", seed, split)).score for seed in range(80)}
    least = 1.0 if kind == "week" else 0.95
    assert {seed: score for seed, score in scores.items() if score < least} == {}


def test_reference_briefs_name_a_time_that_is_free_and_differ():
    hours = {1: range(5, 9), 2: range(9, 12), 3: range(12, 17), 4: range(17, 21), 5: range(21, 23)}
    openings, times = set(), set()
    for seed in range(50):
        instance = instance_of("gen/life-brief", seed)
        text = solve(instance).actions[0].life.content
        free = [block.time_block for block in instance.life.blocks]
        time = re.search(r"at (\d+)(?::30)?([ap])m|this (morning|afternoon|evening)", text)
        if time[3]:
            assert time[3] in map(BLOCK_NAMES.get, free)
        else:
            assert any(int(time[1]) + 12 * (time[2] == "p") in hours[block] for block in free)
        openings.add(text[:20])
        times.add(time[0])
    assert min(len(openings), len(times)) >= 8
