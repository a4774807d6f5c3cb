"""An episode outlives its process, and a change of its environment's code."""

import pytest

from agent_client import Client, EnvironmentFailed, SetupError, ToolCall, local_stack
from harness.environments import REFUNDS
from tests.episodes import refusal

SECOND = """
class Stricter(Refunds):
    version = 2

    def owed(self):
        return 1
"""


def test_an_episode_outlives_its_class_on_any_replica(processes, tmp_path):
    shop = REFUNDS.read_text()
    (old := tmp_path / "old.py").write_text(shop)
    (both := tmp_path / "both.py").write_text(shop + SECOND)
    (new := tmp_path / "new.py").write_text(shop.replace("max_steps = 5", "version = 2"))
    grader, new_grader = (processes.grader(wait=False, environments=file) for file in (both, new))
    old_grader = processes.grader(wait=False, environments=old)
    replicas = [
        processes.env(old_grader, wait=False, environments=old),
        processes.env(grader, wait=False, environments=both),
        processes.env(new_grader, wait=False, environments=new),
        processes.env(new_grader, wait=False, environments=both),
    ]
    before, during, after = (Client(replica.wait().address) for replica in replicas[:3])
    look_up, settle = before.solve("shop/refunds", 7).actions
    episode = before.reset("shop/refunds", 7)
    first = episode.step(look_up)
    replicas[0].kill()

    stranded = after.episode(episode.id)
    assert (stranded.history().steps, stranded.fork().observation) == ([first], first.observation)
    with pytest.raises(EnvironmentFailed, match="has no version 1 of shop/refunds") as raised:
        stranded.step(settle)
    assert raised.value.reason == "environment_refused"
    refusal(replicas[3].wait().address, episode, "grader_mismatch", settle)

    moved = during.episode(episode.id)
    assert moved.step(settle).score == 1
    first_code, second_code = moved.rules_version.split("->")
    assert first_code == episode.rules_version != second_code
    fresh = during.reset("shop/refunds", 7)
    assert fresh.observation.instructions == first.observation.instructions
    assert (episode.rules_version[:2], fresh.rules_version[:2]) == ("1+", "2+")
    assert fresh.step(ToolCall(tool="settle", arguments={"cents": 1})).score == 1


def test_a_mistake_stops_the_start_in_one_line(tmp_path):
    (file := tmp_path / "shop.py").write_text(REFUNDS.read_text().replace("def grade", "def rate"))
    with pytest.raises(SetupError, match=r"^\S+shop.py:18: Refunds needs a `grade` method"):
        local_stack(environments=file).__enter__()


def test_a_split_secret_changes_a_plug_ins_instances(plugin_client):
    with local_stack(environments=REFUNDS, split_secret="s") as address, Client(address) as client:
        private = client.reset("shop/refunds", 7)
    assert private.instance_hash != plugin_client.reset("shop/refunds", 7).instance_hash
