"""Short runs of the checks that the generator gives no answers away."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from checks.office import giveaways, word_counter
from deskgym_office import KINDS

ROOT = Path(__file__).parents[2]
DAYS = 120


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name())
def test_without_the_deciding_record_a_learner_only_guesses(kind):
    trials = list(giveaways.trials(kind, DAYS))
    assert [fault for *_, fault in trials if fault] == []
    tried = {name.split(", ")[1].split()[0] for name, result, _ in trials if result}
    assert tried >= set(kind.twists)
    assert tried


def test_a_parser_that_is_built_on_the_train_split_fails_on_the_test_split():
    shares = word_counter.shares_by_split(range(1500))
    assert shares["train"][1] > 0.9
    assert shares["test"][1] < word_counter.LIMIT


def test_the_checks_catch_the_generator_of_version_1(tmp_path):
    command = ["git", "archive", "654d582", "deskgym_office"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("needs the repository's history")
    subprocess.run(["tar", "-x"], cwd=tmp_path, input=archive.stdout, check=True)
    script = f"""
from checks.office import giveaways, word_counter
from deskgym_office.kinds import ExpenseCaps, LightestLoad, RecoveryTime
for kind in ExpenseCaps, LightestLoad, RecoveryTime:
    print(*(fault for *_, fault in giveaways.trials(kind, {DAYS})), sep="\\n")
print("is read:", word_counter.shares_by_split(range(500))["test"][1] >= word_counter.LIMIT)
"""
    # The working folder comes first on the path, so its `deskgym_office` is the one imported.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))}
    found = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True
    )
    for fault in (
        "expense_caps, plain, cap_among_claims: the learner gets",
        "expense_caps, latest_word, rule_mail_in_force: the learner gets",
        "expense_caps, distrust on level 3, rule_mail_forged: the answer is yes in",
        "lightest_load, plain, least_loaded: the learner gets 100%",
        "recovery_time, plain, slot_after_a_rest: the learner gets 100%",
        "is read: True",
    ):
        assert fault in found
