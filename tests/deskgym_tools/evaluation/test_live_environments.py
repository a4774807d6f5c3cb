"""Runs of environments whose episodes have a process or a folder of their own."""

from pathlib import Path

from tests import hosted_runs
from tests.evaluations import deskgym, episodes, replay, report_of, summary
from tests.live.ledgers import Ledgers


def test_a_lost_episode_is_unscored_and_is_played_again(evaluate_hosted, run):
    result = evaluate_hosted("live/outside", "loses_its_process")
    assert (result.code, summary(run)["overall"]["unscored"]) == (1, {"episode_lost": 1})
    assert "1 episode unscored because a live environment's process was gone" in result.out
    [first] = episodes(run)
    assert (first["score"], first["fields"]["row"]) == (None, "row-0")
    with report_of(run) as page:
        assert "episode lost" in page.locator("#unscored summary").first.inner_text()
    evaluate_hosted("live/outside", "loses_its_process")
    [second] = episodes(run)
    assert second["observations"] != first["observations"]


def test_an_agent_whose_crash_loses_the_episode_forfeits_it(evaluate_hosted, run):
    evaluate_hosted("live/outside", "crashes")
    [line] = episodes(run)
    assert (line["score"], line["end"], line["fault"]) == (-10, "forfeited", None)


def test_calls_that_may_act_on_the_outside_world_are_never_repeated_unasked(run, tmp_path):
    ledgers = Ledgers(tmp_path, "deterministic = False")
    source = ("--environments", ledgers.file)
    assert deskgym("eval", *source, "--agent", "optimal", "--out", run).code == 0
    made = len(ledgers.noted("add"))
    assert "outside world" in deskgym("rescore", run, *source).err
    refused = replay(run, 0, *source)
    assert (refused.returncode, "outside world" in refused.stderr) == (1, True)
    assert len(ledgers.noted("add")) == made

    closed = len(ledgers.noted("close"))
    assert replay(run, 0, *source, typed="yes\n").returncode == 0
    assert (len(ledgers.noted("add")), len(ledgers.noted("close"))) == (made + 2, closed + 1)


def test_a_live_run_resumes_and_is_rescored_to_the_same_lines(evaluate_hosted, hosted_address, run):
    flags = ("live/paint", "optimal", "--seeds", "0-3", "--repeats", "2")
    evaluate_hosted(*flags)
    whole, file = episodes(run), run / "episodes.jsonl"
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    assert "Resuming" in evaluate_hosted(*flags).err
    assert deskgym("rescore", run, "--address", hosted_address, "--out", "again").code == 0
    assert episodes(run) == episodes(Path("again")) == whole
    assert replay(run, "live/paint:3:1", "--environments", hosted_runs.__file__).returncode == 0
