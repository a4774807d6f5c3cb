import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from env_service.scenarios.tasks.file import TasksFile
from tests.tasks_play import LIST, add, complete, errands, play

STAMPS = add("Buy stamps", "High", "Friday")
RIGHT = [STAMPS, add("Call Ana"), complete("Call Ana"), complete("Pay the rent")]
PRIORITIES = st.sampled_from(["Low", "Normal", "High"])


def classic(goal):
    return TasksFile(family="tasks", goal=goal, request="Go", max_steps=12).to_instance()


def actions(*titles):
    title = st.sampled_from(titles)
    adding = st.builds(add, title, PRIORITIES, st.sampled_from([None, "Friday"]))
    return st.lists(adding | st.builds(complete, title) | st.just(LIST), min_size=1, max_size=12)


def components(grade):
    return {component.name: component.value for component in grade.components}


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (add(" buy STAMPS", "High", " friday "), {"added": 0.25}),
        (add("Buy stamps", "Low", "Friday"), {"added_inexactly": 0.0625}),
        (add("Buy stamps", "High"), {"added_inexactly": 0.0625}),
        (add("Call Ana", deadline="Friday"), {"added_inexactly": 0.0625}),
        (add("Call Ana", deadline=" "), {"added": 0.25}),
        (add("Buy envelopes"), {"added_junk": -0.25}),
        (complete("Pay the gas bill"), {"completed_wrongly": -0.25}),
        (complete("Pay the rent"), {}),
        (add("Pay the rent"), {}),
        (complete("Buy stamps"), {}),
        (LIST, {}),
    ],
)
def test_each_row_of_the_gen_table(action, expected):
    last = play(errands(), [complete("Pay the rent"), action])[-1]
    assert components(last) == expected
    assert last.reward == sum(expected.values())


def test_a_mistake_costs_the_same_first_as_last():
    junk = add("Buy envelopes")
    assert play(errands(), [junk, *RIGHT])[-1].score == 0.75
    assert play(errands(), [*RIGHT[:3], junk, RIGHT[3]])[-1].score == 0.75


def test_completing_everything_and_inventing_work_earn_nothing():
    assert play(errands(), [complete("Pay the rent"), complete("Pay the gas bill")])[-1].score == 0
    assert play(errands(), [STAMPS, add("Own idea"), complete("Own idea")])[-1].score == 0


def test_a_wrong_guess_cannot_be_tried_again():
    assert play(errands(), [add("Buy stamps"), STAMPS])[-1].score == 0.0625


def test_the_episode_ends_when_nothing_is_left_to_earn():
    grades = play(errands(), [add("Buy stamps"), *RIGHT[1:], LIST])
    assert [grade.terminated for grade in grades] == [False, False, False, True]


def test_three_complete_high_tasks_are_held_to_nine_tenths():
    grades = play(classic("clear_high"), [*(add(t, "High") for t in "abc"), *map(complete, "abc")])
    assert grades[-1].score == 0.9
    assert components(grades[-1]) == {"high_completed": 0.1, "goal_unmet": -0.1}


def final_list(played):
    tasks = {}
    for action in played:
        if action["command"] == "add":
            tasks.setdefault(action["title"], action | {"done": False})
        elif action["command"] == "complete" and action["title"] in tasks:
            tasks[action["title"]]["done"] = True
    return tasks


@given(st.sampled_from(["list_two", "clear_high", "finish_two_of_four"]), actions(*"abcde"))
def test_the_classic_score_agrees_with_a_plain_calculation(goal, played):
    grades = play(classic(goal), played)
    played = played[: len(grades)]
    tasks = list(final_list(played).values())
    high = [task["done"] for task in tasks if task["priority"] == "High"]
    if goal == "list_two":
        score = 0.4 * min(len(tasks), 2) + 0.2 * (played[-1] == LIST and len(tasks) == 2)
    elif goal == "clear_high":
        score = 0.2 * min(len(tasks), 3) + (0.1 + 0.3 * sum(high) / len(high) if high else 0)
        score = score if len({task["priority"] for task in tasks}) > 1 else min(score, 0.9)
        score = score if all(high) else min(score, 0.9)
    else:
        score = 0.1 * min(len(tasks), 4) + 0.1 * min(len(high), 2) + 0.2 * min(sum(high), 2)
    assert grades[-1].score == pytest.approx(score)
    for grade in grades:
        assert math.fsum(components(grade).values()) == pytest.approx(grade.reward)


@given(actions("Buy stamps", "Call Ana", "Pay the rent", "Pay the gas bill", "Junk"))
def test_the_gen_score_compares_the_final_list_with_the_request(played):
    grades = play(errands(), played)
    start = [add("Pay the rent"), add("Pay the gas bill")]
    tasks = final_list(start + played[: len(grades)])
    shares = sum(
        (1 if title in ("Pay the rent", "Call Ana") else -1)
        for title in tasks
        if tasks[title]["done"]
    )
    shares -= "Junk" in tasks
    for asked in RIGHT[:2]:
        if asked["title"] in tasks:
            shares += 1 if asked.items() <= tasks[asked["title"]].items() else 0.25
    assert grades[-1].score == max(0, shares / 4)
    assert math.fsum(grade.reward for grade in grades) == pytest.approx(grades[-1].score)
