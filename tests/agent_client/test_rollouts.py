import json

import pytest

from agent_client import AsyncClient, Client, InvalidRequest, Unavailable
from agent_client.rollouts import AsyncRollout, Rollout


def calling(*calls):
    made = [
        {"id": f"c{n}", "function": {"name": name, "arguments": json.dumps(arguments)}}
        for n, (name, arguments) in enumerate(calls)
    ]
    return {"role": "assistant", "content": None, "tool_calls": made}


def test_every_call_of_a_reply_is_taken_in_order_and_answered(plugin_client):
    with Rollout(plugin_client.reset("test/kinds", 1, labels={"run": "a"})) as rollout:
        answers = rollout.reply(calling(("add", {"amount": 2}), ("nope", {}), ("observe", {})))
        assert [each["tool_call_id"] for each in answers] == ["c0", "c1", "c2"]
        assert [each["content"][:14] for each in answers] == [
            "2",
            "Error: unknown",
            "The total is 2",
        ]
        assert rollout.episode.steps_taken == 2
        assert not rollout.done
        assert rollout.reply({"role": "assistant", "content": "Done."}) == []
        assert rollout.done
        outcome = rollout.finish()
    assert [action.is_finish for action in outcome.actions] == [False, False, True]
    assert (outcome.refusals, outcome.labels, outcome.steps[-1].success) == (1, {"run": "a"}, False)


def test_a_typed_family_takes_the_first_call_and_still_answers_each(client):
    handle = [("handle_email", {"type": "reply", "email_id": f"e{n}"}) for n in (1, 2)]
    with Rollout(client.reset("classic/inbox-easy")) as rollout:
        first, second = rollout.reply(calling(*handle))
        assert first["content"].startswith("Handled: e1")
        assert "only the first" in second["content"]
        cut_off = rollout.reply(calling(*handle), finish_reason="length")
        assert ["cut off" in each["content"] for each in cut_off] == [True, True]
        outcome = rollout.finish()
        assert outcome.reward == rollout.episode.score() > 0
        assert len(outcome.steps) == 1


def test_three_replies_in_a_row_that_take_no_step_end_it(client):
    with Rollout(client.reset("classic/inbox-easy")) as rollout:
        for text in ["Hm.", "Hm.", '{"type": "reply", "email_id": "e1"}', "Hm.", "Hm.", "Hm."]:
            assert not rollout.done
            rollout.reply(text)
        assert rollout.done
        assert rollout.finish().refusals == 5


@pytest.mark.parametrize(("form", "role"), [("tools", "tool"), ("json", "user")])
def test_raw_text_is_answered_in_the_form_in_which_the_tools_were_shown(plugin_client, form, role):
    with Rollout(plugin_client.reset("test/kinds"), repair=False) as rollout:
        assert ("setNote" in rollout.opening(form)[-1]["content"]) == (form == "json")
        text = '<tool_call>{"name": "add", "arguments": {"amount": 3}}</tool_call>'
        named = {"name": "add"} if role == "tool" else {}
        assert rollout.reply(text) == [{"role": role, **named, "content": "3"}]


async def test_stopping_early_gets_the_grade_that_waits_for_the_end(plugin_address):
    async def doubled(outcome):
        return 2 * outcome.score

    async with (
        AsyncClient(plugin_address) as client,
        AsyncRollout(await client.reset("test/chat"), reward=doubled) as rollout,
    ):
        name = (await rollout.call("who", None)).split()[0]
        (answer,) = await rollout.reply({"content": f"Hello, {name}."})
        assert (answer["role"], answer["content"][:6]) == ("user", "Go on.")
        outcome = await rollout.finish()
    assert (outcome.score, outcome.reward) == (1, 2)


@pytest.mark.parametrize(("repair", "repairs", "refusals"), [(True, 1, 0), (False, 0, 1)])
def test_repairs_are_counted_and_can_be_turned_off(plugin_client, repair, repairs, refusals):
    with Rollout(plugin_client.reset("test/kinds"), repair=repair) as rollout:
        rollout.call("add", json.dumps(json.dumps({"amount": 1})))
        counts = rollout.finish().counts
    assert (counts["repairs"], counts["refusals"]) == (repairs, refusals)


def test_an_outage_has_no_reward_whatever_the_options(plugin_address, plugin_client):
    with Client(plugin_address, timeout=1) as hasty, plugin_client.reset("test/faults") as episode:
        episode.step({"tool": "ok"})
        rollout = Rollout(episode, reward=lambda outcome: 1, failure_reward=0)
        episode._connection = hasty._connection
        rollout.call("outage", {})
        episode._connection = plugin_client._connection
        outcome = rollout.finish()
    assert (outcome.reward, outcome.counts["outage"]) == (None, 1)
    with pytest.raises(Unavailable):
        outcome.required_reward()


@pytest.mark.parametrize("error", [Unavailable("no key", "judge_refused"), ZeroDivisionError()])
def test_an_error_that_would_meet_every_rollout_stops_the_run(client, monkeypatch, error):
    async def fail(*arguments):
        raise error

    with Rollout(client.reset("classic/life-crisis")) as rollout:
        monkeypatch.setattr("agent_client.rollouts.atake_call", fail)
        assert "unavailable" in rollout.call("respond", {"content": "Hello."})
        with pytest.raises(type(error)):
            rollout.finish()


def test_a_reward_function_may_use_the_sync_client_and_must_give_a_number(client):
    def share_of_best(outcome):
        return outcome.score / client.solve(outcome.scenario, outcome.seed).score

    with client.reset("gen/inbox-hard", 1) as episode:
        for action in client.solve("gen/inbox-hard", 1).actions:
            episode.step(action)
        assert Rollout(episode, reward=share_of_best).finish().reward == 1
        assert Rollout(episode, reward=lambda outcome: None).finish().reward is None
        for wrong in (float("nan"), "1"):
            with pytest.raises(InvalidRequest, match="finite number"):
                Rollout(episode, reward=lambda outcome, wrong=wrong: wrong).finish()
