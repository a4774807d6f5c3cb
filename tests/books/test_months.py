"""What the books generate."""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from checks.books import blind, giveaways
from checks.books.months import LEVELS, SPLITS, months
from deskgym.authoring import Draws
from deskgym_books import Level4, Level5
from deskgym_books.content import content

ROOT = Path(__file__).parents[2]
GOLDEN = ["20730a9a7c95", "f82c88dd9aab", "b43913dd66cb", "557e2078eba6", "bbf90677f0a4"]


def close_of(level, seed=0, split="train"):
    return level.generate(seed, split, Draws(level.name, split, seed))


@pytest.mark.parametrize(
    ("level", "entries", "files", "golden"),
    list(zip(LEVELS, (20, 80, 300, 1200, 5000), (1, 3, 5, 8, 12), GOLDEN, strict=True)),
)
def test_a_seed_always_gives_the_same_month_of_the_stated_size(level, entries, files, golden):
    close = close_of(level)
    assert (len(close.key), len(close.exports)) == (entries, files)
    assert (level.version, hashlib.sha256(repr(close).encode()).hexdigest()[:12]) == (1, golden)


def test_the_files_have_the_same_bytes_in_any_process_and_at_any_time():
    script = """
import hashlib
from deskgym.authoring import Draws
from deskgym_books import Level1, Level4
for level in Level1, Level4:
    for export in level.generate(0, "test", Draws(0)).exports:
        print(export.name, hashlib.sha256(export.to_bytes()).hexdigest())
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=os.environ | other)
        for other in ({"PYTHONHASHSEED": "1", "TZ": "UTC"}, {"PYTHONHASHSEED": "2", "TZ": "JST-9"})
    )
    assert first == second
    assert b".xlsx" in first


def test_the_splits_share_no_supplier_note_or_heading():
    def wordings(split):
        closes = [close_of(Level4, seed, split) for seed in range(3)]
        pages = [page for c in closes for export in c.exports for page in export.pages.values()]
        headings = {cell for page in pages for cell in re.split("[,;|]", page.splitlines()[3])}
        names = {row["supplier"] for row in months(Level4, [0], [split])[0].tables["suppliers"]}
        return headings | {name.split()[0] for name in names} | {c.note[:20] for c in closes}

    train, test = map(wordings, SPLITS)
    assert min(len(train), len(test)) > 30
    assert not train & test


def test_a_heading_always_means_the_same():
    headings = [heading for wordings in content().headings.values() for heading in wordings]
    assert len(headings) == len(set(headings))


@pytest.mark.parametrize("level", LEVELS[:4])
def test_the_policy_names_each_reason_that_a_level_has_and_no_other(level):
    answers = [answer for month in months(level, range(4)) for answer in month.key.values()]
    reasons = {answer.detail for answer in answers if answer.status == "query"}
    assert reasons == set(re.findall(r"\| query \| (\w+) \|", close_of(level).policy))


def test_the_last_level_has_every_story():
    stories = {story for _, cards in content().stories for story in cards}
    assert {answer.story for answer in close_of(Level5).key.values()} == stories


def test_blind_strategies_score_little():
    assert blind.run(range(15))[2] == []


def test_an_entrys_own_row_does_not_tell_whether_it_was_paid():
    assert giveaways.run(range(15))[2] == []
