import asyncio
import json
import random
from functools import cached_property
from typing import Annotated, Generic, TypeVar

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, Field

from agent_client import EnvironmentFailed, EpisodeOver, InvalidAction
from deskgym.authoring import (
    Draws,
    Environment,
    LocalEpisode,
    Overlay,
    Score,
    ToolCall,
    ToolError,
    tool,
)
from deskgym.authoring.definition import definition_of
from deskgym.runtime.pieces import joined, pieces_of
from harness.environments.chat import Chat
from harness.environments.dataset import Sums
from harness.environments.kinds import Kinds
from harness.environments.long import Long


def schema(cls, name):
    return json.loads(definition_of(cls).tools[name].message.parameters)


def test_a_schema_comes_from_the_annotations_and_the_docstring():
    assert definition_of(Kinds).tools["add"].message.description == (
        "Adds to the total, and shows it."
    )
    assert schema(Kinds, "add") == {
        "type": "object",
        "additionalProperties": False,
        "required": ["amount"],
        "properties": {
            "amount": {"type": "integer", "description": "What to add. It may be negative."},
            "times": {
                "type": "integer",
                "description": "How often.",
                "default": 1,
                "minimum": 1,
                "maximum": 9,
            },
        },
    }


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("ad", {}, "unknown tool 'ad': use add, setNote, draw"),
        ("add", {}, "add: amount: Field required"),
        ("add", {"amount": "many"}, "add: amount: Input should be a valid integer"),
        ("add", {"amount": 1, "time": 2}, "unknown argument 'time': use amount, times"),
        ("add", {"a0": 1}, "unknown argument 'a0'"),
        ("draw", {"points": [{"x": 1}]}, "points.0.y: Field required"),
        ("draw", {"points": [], "scale": float("nan")}, "not valid JSON"),
        ("search", {"query": "a", "limit": 0}, "search: limit: 0 is less than the minimum of 1"),
        ("search", {"query": "a", "page": 2}, "'page' was unexpected"),
        ("observe", {"all": True}, "it takes none"),
        ("setNote", {"key": "k", "value": "x" * 600_000}, "at most 524288 bytes"),
        ("setNote", {"key": "\ud800", "value": 1}, "can't be sent as JSON"),
    ],
)
def test_a_wrong_call_is_refused_in_words_and_uses_no_step(name, arguments, message):
    episode = LocalEpisode(Kinds)
    with pytest.raises(InvalidAction, match=message):
        episode.call(name, **arguments)
    assert episode.history == []


def test_results_are_text_or_json_and_a_null_is_an_argument():
    episode = LocalEpisode(Kinds)
    assert episode.call("setNote", key="é", value=None) == '{"é":null}'
    assert episode.call("add", amount=2**70) == str(2**70)
    assert episode.call("reset") == "Done."


def test_a_refusal_uses_a_step_and_drops_the_changes():
    episode = LocalEpisode(Kinds)
    episode.call("add", amount=5)
    refused = episode.step(ToolCall(tool="add", arguments={"amount": -6}))
    assert (refused.result, refused.is_error) == ("the total can't go below 0", True)
    assert (episode.state.total, len(episode.history)) == (5, 2)


@pytest.mark.parametrize("calls", [2, 4])
def test_on_end_runs_once_whether_the_agent_stops_or_its_steps_run_out(calls):
    episode = LocalEpisode(Chat)
    assert episode.call("say", text=episode.instance) == "Go on.\n[1 min]"
    assert episode.score.value == 0
    for _ in range(calls - 1):
        episode.call("who")
    assert episode.finish().value == 1
    assert (episode.state.hung_up, episode.state.minutes) == (1, calls)
    with pytest.raises(EpisodeOver):
        episode.call("who")


async def test_async_tools_play_inside_a_running_loop():
    assert LocalEpisode(Chat).call("say", text="Hello").startswith("Go on.")


def test_a_data_set_repeats_after_its_size():
    assert [LocalEpisode(Sums, seed, "test").instance for seed in range(3)] == [
        (5, 5),
        (9, 4),
        (5, 5),
    ]


def test_a_steps_draws_are_the_same_whatever_came_before():
    first, second = LocalEpisode(Long, 3), LocalEpisode(Long, 3)
    rolls = [first.call("tick").split()[1] for _ in range(2)]
    second.call("write", line="other")
    assert second.call("tick").split()[1] == rolls[1] != rolls[0]


def test_a_new_version_keeps_the_instances():
    class Newer(Long):
        version = 2

    assert [LocalEpisode(Newer, seed).instance for seed in range(9)] == [
        LocalEpisode(Long, seed).instance for seed in range(9)
    ]


def test_the_draws_of_a_name_never_change():
    assert Draws("shop/refunds", "train", 7).between(100, 999) == 760


class Shelf(BaseModel):
    changes: dict[str, dict[str, int] | None] = {}
    log: list[str] = []


TABLE = {f"r{n}": {"count": n} for n in range(1000)}
T = TypeVar("T")


class Base(Environment[T, Shelf], Generic[T]):
    """Anything."""

    @classmethod
    def generate(cls, seed, split, draws):
        return random.randrange(10**9)

    def start(self):
        return "Go."

    def grade(self):
        return Score(len(self.history) / 10, {"errors": sum(s.is_error for s in self.history)})


class Store(Base[int]):
    name = "local/store"

    @cached_property
    def rows(self):
        return Overlay(TABLE, self.state.changes)

    @tool
    def move(self, source: str, target: str, then_refuse: bool = False) -> list[int]:
        """Moves a row's count."""
        self.rows[target]["count"] += self.rows.pop(source)["count"]
        self.rows["new"] = {"count": self.rows["r9"]["count"]}
        if then_refuse:
            self.end()
            raise ToolError("no")
        return [len(self.rows), sum(row["count"] for row in self.rows.values())]

    @tool
    def odd_names(self, schema: str, _id: Annotated[int, Field(ge=1)], model_config: bool) -> str:
        """Has arguments whose names pydantic keeps for itself."""
        return f"{schema}{_id}{model_config}"

    @tool
    def own_loop(self) -> str:
        """Runs an event loop."""
        return asyncio.run(asyncio.sleep(0, "ran"))

    def after_step(self):
        self.state.log.append(self.history[-1].result)


def test_an_overlay_keeps_only_changed_rows_and_never_touches_the_table():
    episode = LocalEpisode(Store)
    assert episode.call("move", source="r3", target="r4") == f"[1000,{sum(range(1000)) + 9}]"
    assert episode.state.changes == {"r4": {"count": 7}, "r3": None, "new": {"count": 9}}
    assert (TABLE["r4"], len(TABLE)) == ({"count": 4}, 1000)


def test_after_a_refusal_after_step_runs_and_the_episode_goes_on():
    episode = LocalEpisode(Store)
    episode.call("move", source="r3", target="r4", then_refuse=True)
    assert (episode.state, episode.done) == (Shelf(log=["no"]), False)
    assert episode.score == Score(0.1, {"errors": 1})


def test_any_argument_name_and_an_event_loop_of_its_own():
    episode = LocalEpisode(Store)
    assert episode.call("odd_names", schema="a", _id=2, model_config=True) == "a2True"
    assert episode.call("own_loop") == "ran"


def test_the_global_generator_is_seeded_for_the_class_and_left_alone_for_the_caller():
    random.seed(1)
    expected = random.random()
    random.seed(1)
    instances = [LocalEpisode(Store, seed).instance for seed in (0, 0, 1)]
    assert instances[0] == instances[1] != instances[2]
    assert random.random() == expected


def test_a_subclass_overrides_takes_away_and_offers_tools():
    class Fewer(Kinds):
        name = "local/fewer"
        draw = None

        def observe(self):
            return "Nothing to see."

        def tools(self):
            return ["observe", "submit"]

    episode = LocalEpisode(Fewer)
    assert "draw" not in definition_of(Fewer).tools
    assert (episode.tools, episode.call("observe")) == (["observe", "submit"], "Nothing to see.")
    with pytest.raises(InvalidAction, match="use observe, submit"):
        episode.call("add", amount=1)


def test_a_member_that_came_later_does_not_break_a_class_that_has_its_name():
    class Own(Kinds):
        name = "local/own"

        @tool
        def optimal(self) -> str:
            """A tool."""
            return "yes"

    assert LocalEpisode(Own).call("optimal") == "yes"


def test_a_state_of_the_wrong_type_fails_the_step_that_made_it():
    class Wrong(Kinds):
        name = "local/wrong"

        def reset(self):
            self.state.total = "none"

    episode = LocalEpisode(Wrong)
    with pytest.raises(EnvironmentFailed, match="the state can't be stored"):
        episode.call("reset")
    assert episode.call("add", amount=1) == "1"


CHUNKS = st.lists(st.sampled_from([b"a", b"b" * 50, bytes(range(200)), b"\0" * 3000, b"{}"]))


@given(CHUNKS, CHUNKS, CHUNKS, st.binary())
def test_pieces_give_back_any_state_exactly(shared, before, after, noise):
    old, new = b"".join([*before, *shared, noise]), b"".join([noise, *shared, *after])
    assert joined(pieces_of(new, old), old) == new


def test_pieces_hold_little_more_than_what_changed():
    rows = {f"row{n}": n * 7919 for n in range(50_000)}
    old = json.dumps({"clock": 1, "rows": rows, "log": []}).encode()
    rows |= {"row20000": -1, "row40000": -2}
    new = json.dumps({"clock": 22, "rows": rows, "log": ["done"]}).encode()
    assert sum(len(piece.text) + 8 for piece in pieces_of(new, old)) < 800
