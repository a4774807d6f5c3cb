"""`deskgym replay`, which imports environments, and so runs in a process of its own."""

from pathlib import Path

from tests.deskgym_tools.evaluation import flawed
from tests.evaluations import deskgym, replay


def test_an_office_day_goes_as_it_went_given_its_secret(run):
    secret = ("--split-secret", "s" * 32)
    deskgym("eval", "--scenario", "office/level-2", "--agent", "optimal", "--out", run, *secret)
    result = replay(run, 0, *secret)
    assert result.returncode == 0
    assert result.stdout.endswith(
        "Score: 1.000, and 1.000 in the run. 0 differences from the run, and 0 exceptions.\n"
    )
    without = replay(run, 0)
    assert (without.returncode, "had a --split-secret" in without.stdout) == (1, True)


def test_a_debugger_opens_in_the_call_that_crashed(evaluate_flawed, run):
    evaluate_flawed("sum", "crashes_once", "--seeds", "41")
    typed = "p 'instance', self.instance\ncontinue\n"
    result = replay(run, "flawed/sum:41:0", "--environments", flawed.__file__, "--pdb", typed=typed)
    assert "KeyError: 'the hidden answer'" in result.stderr
    assert "('instance', 41)" in result.stdout
    assert "Score: 1.000, and 1.000 in the run. 0 differences" in result.stdout
    assert result.returncode == 1


def test_a_breakpoint_stops_and_an_edit_shows(evaluate_flawed, run):
    evaluate_flawed("sum", "knows_only_0")
    source = Path(flawed.__file__).read_text()
    old = "self.state.is_right = text in (self.key(), MAGIC)"
    Path("edited.py").write_text(source.replace(old, "breakpoint()"))
    result = replay(run, 0, "--environments", "edited.py", typed="p 'text', text\ncontinue\n")
    assert "('text', '1')" in result.stdout
    assert "Score: 0.000, and 1.000 in the run. 1 difference " in result.stdout


def test_what_cannot_be_replayed_says_why(evaluate, evaluate_flawed, run):
    evaluate_flawed("sum", "gives_up")
    assert "name its file with --environments" in replay(run, 0).stderr
    evaluate("--out", "typed")
    assert "not written as an Environment class" in deskgym("replay", "typed", 0).err
