import pytest

from agent_client import AsyncClient, Client, InvalidRequest, SetupError
from agent_client.adapters._settings import Settings, _clients


async def test_settings_as_text_give_the_service_the_labels_and_the_reward(
    plugin_address, tmp_path, monkeypatch
):
    (tmp_path / "mine.py").write_text("def steps(outcome):\n    return len(outcome.steps)\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DESKGYM_ADDRESS", plugin_address)
    _clients.cache_clear()
    settings = Settings(reward="mine.py:steps", labels={"run": 7})
    async with await settings.start("test/kinds", 0, "test", step="3") as rollout:
        outcome = await rollout.finish()
    assert (outcome.reward, outcome.labels) == (1, {"run": "7", "step": "3"})
    assert settings.client(Client) is Settings().client(Client)
    await settings.client(AsyncClient).close()
    _clients.cache_clear()


@pytest.mark.parametrize(
    ("settings", "error", "told"),
    [
        ({"reward": "nowhere.py:f"}, SetupError, "can't load"),
        ({"reward": "math:nothing"}, SetupError, "can't load"),
        ({"reward": "math:pi"}, SetupError, "is no function"),
        ({"labels": {"a=b": "c"}}, InvalidRequest, "is no key"),
        ({"adress": "localhost:1"}, ValueError, "adress"),
    ],
)
def test_a_wrong_setting_is_refused_before_anything_is_played(settings, error, told):
    with pytest.raises(error, match=told):
        Settings(**settings)
