"""TRL's contract, without TRL. tests/examples/test_train_trl.py runs the real trainer."""

import inspect
import json
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from typing import Literal, get_type_hints

import pytest

from agent_client import Client, EpisodeNotFound, InvalidRequest, Unavailable, UnknownScenario
from agent_client.adapters.trl import (
    dataset_rows,
    environment_factory,
    log_counts,
    reward_function,
)
from agent_client.adapters.trl._signatures import as_method
from agent_client.tools import tool_definitions

CRISIS = "gen/life-crisis"


def tools_of(environment):
    """Finds them as TRL does."""
    names = [name for name, _ in inspect.getmembers(type(environment), inspect.isfunction)]
    public = [name for name in names if name[0] != "_" and name not in ("reset", "get_reward")]
    return [getattr(environment, name) for name in public]


@pytest.fixture
def inbox(client):
    return environment_factory(client, "gen/*")["inbox"]()


@pytest.mark.parametrize("family", ["inbox", "tasks", "life"])
def test_the_only_tool_is_the_shared_one(client, family):
    (tool,) = tools_of(environment_factory(client, "gen/*")[family]())
    function = tool_definitions(family)[0]["function"]
    fields, parameters = function["parameters"], inspect.signature(tool).parameters
    assert tool.__name__ == function["name"]
    assert list(parameters) == list(fields["properties"])
    assert [n for n, p in parameters.items() if p.default is p.empty] == fields["required"]
    assert all(field["description"] in tool.__doc__ for field in fields["properties"].values())


def test_a_pickled_factory_plays_every_row_to_the_optimum(client):
    factories = pickle.loads(pickle.dumps(environment_factory(client, "gen/*")))
    pool = {family: factory() for family, factory in factories.items()}
    for row in dataset_rows(client, "gen/*", range(9), split="test"):
        environment = pool[row["environment"]]
        with client.reset(row["scenario"], row["seed"], split="test") as twin:
            assert environment.reset(**row) == str(twin.observation)
        best = client.solve(row["scenario"], row["seed"], split="test")
        for action in best.actions:
            tools_of(environment)[0](**action.model_dump())
        assert environment.get_reward() == best.score


def test_a_star_means_every_scenario_and_the_default_factory_has_them_all(client):
    rows = dataset_rows(client, "*", range(len(client.scenarios())))
    assert {row["scenario"] for row in rows} == {each.name for each in client.scenarios()}
    factories = environment_factory(client)
    assert all(type(factories[row["environment"]]()).__name__ == row["environment"] for row in rows)


def test_each_day_is_shown_only_the_tools_that_it_offers(client):
    factories = environment_factory(client, "office/level-1")
    rows = dataset_rows(client, "office/level-1", range(1000, 1020), split="test")
    assert len({row["environment"] for row in rows}) == 4
    for row in rows:
        environment = factories[row["environment"]]()
        assert environment.reset(**row) == str(environment.episode.observation)
        offered = {tool.name for tool in environment.episode.observation.tools}
        assert {tool.__name__ for tool in tools_of(environment)} == offered

    whole = factories["office/level-1"]()
    assert "Only these tools work here" in whole.reset(**rows[0])
    other = next(row for row in rows if row["environment"] != rows[0]["environment"])
    with pytest.raises(InvalidRequest, match=r"lacks the tools of office/level-1, seed \d+"):
        factories[rows[0]["environment"]]().reset(**other)


@pytest.mark.parametrize(("repair", "score", "repairs"), [(True, 1, 2), (False, 0.25, 0)])
def test_values_are_repaired_and_counted_unless_that_is_off(plugin_client, repair, score, repairs):
    environment = environment_factory(plugin_client, "test/kinds", repair=repair)["test/kinds"]()
    target = plugin_client.solve("test/kinds", 0).actions[0].arguments["amount"]
    environment.reset("test/kinds", 0)
    environment.add(amount=str(target), times="None")
    environment.setNote(key="why", value="None")
    logged = {}
    log_counts([environment], logged.__setitem__)
    assert (environment.get_reward(), logged["deskgym/repairs"]) == (score, repairs)


@pytest.mark.parametrize("repair", [True, False])
def test_a_completion_is_repaired_unless_that_is_off(client, repair):
    (action,) = client.solve(CRISIS, 1).actions
    arguments = json.dumps(action.model_dump(mode="json", exclude_none=True))
    call = {"function": {"name": "functions.respond", "arguments": json.dumps(arguments)}}
    logged = {}
    (reward,) = reward_function(client, repair=repair)(
        [[{"role": "assistant", "tool_calls": [call]}]],
        [CRISIS],
        [1],
        log_metric=logged.__setitem__,
    )
    assert (reward > 0.5, logged["deskgym/repairs"]) == (repair, 2 * repair)


def test_a_group_shares_an_instance_and_each_completion_has_its_own_score(client):
    group = [environment_factory(client, "gen/*")["inbox"]() for _ in range(2)]
    assert len({member.reset(scenario="classic/inbox-easy", seed=1) for member in group}) == 1
    group[0].handle_email(type="reply", email_id="e1")
    assert group[0].get_reward() > 0
    assert group[1].get_reward() == 0


def test_reset_closes_the_episode_before(client, inbox):
    inbox.reset("gen/inbox-easy")
    before = inbox.episode.id
    inbox.reset("gen/inbox-easy")
    with pytest.raises(EpisodeNotFound):
        client.episode(before)


def test_concurrent_calls_each_take_a_step_and_tell_only_their_own_change(inbox):
    inbox.reset("classic/inbox-hard")
    emails = [f"e{n}" for n in range(1, 7)]
    with ThreadPoolExecutor(6) as threads:
        texts = list(threads.map(lambda id: inbox.handle_email(type="reply", email_id=id), emails))
    assert [text.splitlines()[0] for text in texts] == [f"Handled: {id} (reply)" for id in emails]


def test_a_models_mistakes_leave_the_score_as_it_stands(inbox):
    inbox.reset("classic/inbox-easy")
    assert "email_id" in inbox.handle_email(type="reply")
    assert "unknown field 'self'" in inbox.handle_email(type="reply", email_id="e1", self=1)
    for kind, email in [("reply", "e1"), ("reply", "e2"), ("delegate", "e3"), ("reply", "e4")]:
        text = inbox.handle_email(type=kind, email_id=email)
    assert "the episode is over" in text
    assert inbox.get_reward() == pytest.approx(0.9058, abs=1e-4)


def test_a_row_of_another_family_is_refused(inbox):
    with pytest.raises(InvalidRequest, match="set the row's `environment` to 'tasks'"):
        inbox.reset("gen/tasks-easy")
    assert inbox.get_reward() is None


def test_an_outage_gives_none_even_once_it_is_over(processes):
    service, grader = processes.pair()
    with Client(service.address) as patient, Client(service.address, timeout=2) as client:
        patient.reset("classic/inbox-easy").step({"type": "reply", "email_id": "e1"})
        patient.scenarios()  # The first of each call loads what it needs.
        hit, spared = (environment_factory(client, "gen/*")["inbox"]() for _ in range(2))
        for environment in (hit, spared):
            environment.reset("classic/inbox-easy")
            environment.handle_email(type="reply", email_id="e1")
        grader.kill()
        assert "unavailable" in hit.handle_email(type="reply", email_id="e2")
        one_step = reward_function(client)
        assert one_step(completions=["Hi."], scenario=["classic/life-crisis"], seed=[0]) == [None]
        grader.start()
        assert isinstance(hit.error, Unavailable)
        assert hit.get_reward() is None
        assert spared.get_reward() > 0
        hit.reset("classic/inbox-easy")
        assert hit.get_reward() == 0
        hit.reset("classic/inbox-easy")
        service.kill()
        assert hit.get_reward() is None


def test_a_completion_is_read_in_every_form_that_models_write(client):
    solutions = {seed: client.solve(CRISIS, seed, split="test") for seed in range(1, 6)}
    seed, best = max(solutions.items(), key=lambda item: item[1].score)
    (action,) = best.actions
    mode, content = action.emotional_mode, action.content
    as_json = json.dumps({"emotional_mode": mode, "content": content})
    completions = [
        f"emotional_mode: {mode}\n{content}",
        f"**Mode:** {mode.replace('_', ' ').title()}\r\n\r\n{content}",
        f"<think>Do all seven domains now!</think>\n`emotional_mode: {mode}`\n{content}",
        [{"role": "assistant", "content": as_json}],
        f"```json\n{as_json}\n```",
    ]
    reward = pickle.loads(pickle.dumps(reward_function(client)))
    columns = {"scenario": [CRISIS] * 5, "seed": [seed] * 5, "split": ["test"] * 5, "prompts": []}
    with client.reset(CRISIS, seed, split="test") as episode:
        expected = episode.step(json.loads(as_json)).score
    assert expected > 0.5
    assert reward(completions=completions, **columns) == [expected] * 5


def test_a_malformed_completion_scores_zero_and_no_episode_is_left_open(client):
    live = client.activity().live_episodes
    completions = ["{", "x" * 30_000, "mode: bossy\nHello.", "\ud800"]
    rewards = reward_function(client)(completions, scenario=[CRISIS] * 4, seed=[0] * 4)
    assert rewards == [0, 0, 0, 0]
    assert client.activity().live_episodes == live


def test_reasoning_is_no_answer_and_content_may_come_in_parts(client):
    (action,) = client.solve(CRISIS, 1).actions
    text = f"emotional_mode: {action.emotional_mode}\n{action.content}"
    parts = [{"role": "assistant", "content": [{"type": "text", "text": text}]}]
    completions = [f"<thinking>{text}</thinking>", parts, text]
    draft, in_parts, plain = reward_function(client)(completions, [CRISIS] * 3, [1] * 3)
    assert draft == 0
    assert in_parts == plain > 0.5


def test_a_plug_in_keeps_its_tools_names_and_kinds_of_argument(plugin_client):
    factories = environment_factory(plugin_client, "test/kinds", labels={"run": "a"})
    factories = pickle.loads(pickle.dumps(factories))
    (row,) = dataset_rows(plugin_client, "test/kinds", [2])
    environment, twin = (factories[row["environment"]]() for _ in range(2))
    assert type(environment) is type(twin)
    tools = {tool.__name__: tool for tool in tools_of(environment)}
    assert set(tools) == {"add", "setNote", "draw", "search", "observe", "reset", "submit"}
    assert get_type_hints(tools["setNote"])["value"] == int | str | list[str] | None
    assert get_type_hints(tools["draw"]) == {
        "points": list[dict],
        "scale": float,
        "closed": bool,
        "colour": Literal["red", "blue"],
    }
    assert '"required": ["x", "y"]' in tools["draw"].__doc__
    environment.reset(**row)
    assert tools["add"](amount=5) == "5"
    tools["reset"]()
    assert tools["observe"]() == "The total is 0."
    tools["setNote"](key="why", value=None)
    assert environment.get_reward() == 0.25
    assert environment.episode.done
    assert environment.episode.labels == {"run": "a"}


def test_arguments_that_python_cannot_name_are_shown_under_names_that_it_can():
    fields = dict.fromkeys(["from", "reply-to", "reply_to", "self", "2nd"], True)
    tool = {"name": "send", "description": "Returns: an id.", "parameters": {"properties": fields}}
    method = as_method(tool)
    shown = list(inspect.signature(method).parameters)[1:]
    assert shown == ["from_", "reply_to_", "reply_to", "self_", "_2nd"]
    environment = SimpleNamespace(_call=lambda name, arguments: arguments)
    assert method(environment, **dict.fromkeys(shown, True)) == fields
    assert "Returns:" not in method.__doc__


def test_failures_are_logged_apart_and_a_reward_of_ones_own_is_asked_once(plugin_client):
    asked, logged = [], {}
    factory = environment_factory(
        plugin_client, "test/faults", reward=lambda outcome: asked.append(outcome.score) or 5
    )["test/faults"]
    group = [factory(), factory()]
    for environment in group:
        environment.reset("test/faults")
        environment.ok()
    group[1].fail()
    assert log_counts(environments=group, log_metric=logged.__setitem__) == [None, None]
    assert [each.get_reward() for each in group] == [5, 5]
    assert (logged["deskgym/environment_failed"], logged["deskgym/outage"]) == (0.5, 0)
    assert asked == [pytest.approx(1 / 3)] * 2


def test_a_completion_is_a_plug_ins_reply_and_is_labelled_with_the_step(plugin_client):
    with plugin_client.reset("test/chat", 5) as episode:
        name = episode.step({"tool": "who"}).observation.message.split()[0]
    reward = reward_function(plugin_client, reward=lambda o: o.score + int(o.labels["step"]))
    state = SimpleNamespace(global_step=10)
    completions = [f"Hello, {name}!", f"<think>{name}</think>Hello!"]
    assert reward(completions, ["test/chat"] * 2, [5, 5], trainer_state=state) == [11, 10]


def test_rows_follow_the_mix(client):
    mix = {"gen/inbox-*": 3, " Gen/Tasks-Easy": 2, "gen/life-week": 0}
    rows = dataset_rows(client, mix, range(100, 150), system_prompt="Be brief.")
    assert Counter(row["scenario"][4:] for row in rows) == Counter(
        {"inbox-easy": 10, "inbox-medium": 10, "inbox-hard": 10, "tasks-easy": 20}
    )
    assert [row["seed"] for row in rows] == list(range(100, 150))
    assert rows[0]["prompt"][0] == {"role": "system", "content": "Be brief."}


def test_without_tools_the_prompt_holds_the_observation(client):
    (row,) = dataset_rows(client, CRISIS, [4], split="test", tools=False)
    with client.reset(CRISIS, 4, split="test") as episode:
        assert row["prompt"][0]["content"].startswith(str(episode.observation))


@pytest.mark.parametrize(
    ("options", "error", "told"),
    [
        ({"scenarios": "gen/mail-*"}, UnknownScenario, "gen/inbox-easy"),
        ({"scenarios": []}, InvalidRequest, "at least one"),
        ({"scenarios": {"gen/*": float("nan")}}, InvalidRequest, "0 or more"),
        ({"seeds": 100}, InvalidRequest, r"range\(1000\)"),
        ({"seeds": [2**63]}, InvalidRequest, "seed: use a whole number"),
        ({"split": "dev"}, InvalidRequest, "train or test"),
        ({"tools": False}, InvalidRequest, "needs tools"),
        ({"client": "localhost:50051"}, InvalidRequest, r"Client\(address\)"),
    ],
)
def test_a_bad_dataset_is_refused_with_its_cause(client, options, error, told):
    with pytest.raises(error, match=told):
        dataset_rows(**{"client": client, "scenarios": "gen/inbox-*", "seeds": [0]} | options)
