import shutil
from pathlib import Path

from agent_client import Client, local_stack
from agent_client.adapters.gymnasium import DeskgymEnv
from agent_client.adapters.trl import dataset_rows

EXAMPLE = Path(__file__).parents[3] / "examples/scenarios/bike-shop.yaml"


def test_both_adapters_find_a_custom_scenario_with_capitals_in_its_name(tmp_path):
    shutil.copy(EXAMPLE, tmp_path / "Q3-Board.yaml")
    with local_stack(scenario_dir=tmp_path) as address, Client(address) as client:
        assert dataset_rows(client, "custom/Q3-*", [0])[0]["scenario"] == "custom/Q3-Board"
        with DeskgymEnv("custom/Q3-Board", address=address) as env:
            assert "Two cracked frames" in env.reset()[0]
