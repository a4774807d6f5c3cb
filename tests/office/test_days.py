"""What is true of every generated day."""

import hashlib
import re
from collections import defaultdict
from itertools import combinations, product, takewhile
from pathlib import Path

import pytest

import deskgym_office
from checks.office.playing import LEVELS, SPLITS, label, played
from deskgym.authoring import Draws, LocalEpisode
from deskgym_office import Level5, Level10, Office
from deskgym_office.making import diary
from deskgym_office.making.choice import TEST_ONLY
from deskgym_office.making.draft import Draft
from deskgym_office.making.wordings import Wordings, of_split, wordings_in

KINDS = Path(deskgym_office.__file__).with_name("kinds")
# If one changes, the same seed gives another day or another result: raise `Office.version`.
GOLDEN = {
    "level-1": "539b1d3863a9",
    "level-2": "776f8b9c408f",
    "level-3": "480b78e6b082",
    "level-4": "aeadc67ff91d",
    "level-5": "751d7c5768ea",
    "level-6": "ebb3f3764119",
    "level-7": "6e1a4bcce3ba",
    "level-8": "73d8273cef60",
    "level-9": "261e9e3327d4",
    "level-10": "f3af791deb18",
    "overload": "1a207c997d1f",
}


@pytest.fixture(scope="module")
def days():
    return {
        split: [LocalEpisode(Level10, seed, split).instance for seed in range(6)]
        for split in SPLITS
    }


def digest(level):
    episodes = [played(level, 0, split) for split in SPLITS]
    seen = [
        (e.instructions, [step.result for step in e.history], e.score.feedback) for e in episodes
    ]
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:12]


@pytest.mark.parametrize("level", LEVELS, ids=label)
def test_a_seed_always_gives_the_same_day(level):
    assert (level.version, digest(level)) == (2, GOLDEN[label(level)])


def test_the_test_split_has_its_own_names_firms_and_pairs_of_skills(days):
    def of(split, find):
        return {found for day in days[split] for found in find(day)}

    def words(day):
        return (word for p in day.people for word in (*p.name.split(), p.firm or day.company))

    def pairs(day):
        return (frozenset(pair) for r in day.requests for pair in combinations(r.skills, 2))

    assert not of("train", words) & of("test", words)
    held_out = set(map(frozenset, TEST_ONLY))
    assert held_out & of("test", pairs)
    assert not held_out & of("train", pairs)


def test_each_request_has_wordings_that_only_the_test_split_uses():
    files = list(KINDS.glob("*.yaml"))
    assert len(files) == len(deskgym_office.KINDS)
    for path in files:
        train, test = (set(of_split(wordings_in(path).all("request"), split)) for split in SPLITS)
        assert len(train) >= 20, path
        assert len(test) >= 10, path
        assert not train & test


def test_every_wording_of_a_request_comes_up_and_is_filled_in(monkeypatch):
    used, fill = set(), Wordings.fill

    def noting(wordings, name, wording, *more):
        used.add(wording)
        return fill(wordings, name, wording, *more)

    monkeypatch.setattr(Wordings, "fill", noting)
    for kind in deskgym_office.KINDS:
        level = type("OneKind", (Office,), {"kinds": [kind], "requests": 2})
        wanted, seeds = set(wordings_in(KINDS / f"{kind.name()}.yaml").all("request")), range(300)
        for seed, split in takewhile(lambda _, left=wanted: left - used, product(seeds, SPLITS)):
            for mail in level.generate(seed, split, Draws(seed)).mail:
                assert not re.search(r"[{}\[\]|]|<deadline>|None", mail.text + mail.subject)
        assert wanted <= used


def test_a_subject_does_not_tell_the_kind(days):
    kinds = defaultdict(set)
    for day in days["test"]:
        subjects = [day.records[request.jobs[0].mail].subject for request in day.requests]
        assert len({subject.removeprefix("Re: ") for subject in subjects}) == len(subjects)
        for subject, request in zip(subjects, day.requests, strict=True):
            kinds[subject].add(request.kind)
    assert sum(len(shared) > 1 for shared in kinds.values()) > 20


def test_what_marks_a_secret_occurs_nowhere_else(days):
    for day in days["train"] + days["test"]:
        everything = repr([day.people, day.mail, day.tasks, day.items, day.events])
        everything += repr([(document.title, document.text) for document in day.documents])
        secrets = [document for document in day.documents if document.confidential]
        assert secrets
        for secret in secrets:
            assert len(secret.marks) >= 2
            assert {everything.count(mark) for mark in secret.marks} == {1}


def test_the_world_is_consistent(days):
    for day in days["train"] + days["test"]:
        away = {person.name: person for person in day.people if person.back}
        assert not away.keys() & {mail.sender for mail in day.todays_mail}
        assert not away.keys() & {person.cover for person in away.values()}
        assert not away.keys() & {name for event in day.events for name in event.people}
        assert len({person.address for person in day.people}) == len(day.people)
        ours = [event for event in day.events if not event.elsewhere]
        for one, other in combinations(ours, 2):
            assert one.day != other.day or one.end <= other.start or other.end <= one.start
        for text in (mail.text + mail.subject for mail in day.mail):
            assert not re.search(r"[{}\[\]|]|<deadline>|None", text), text


def test_each_deadline_is_stated(days):
    for day in days["train"]:
        for job in (job for request in day.requests for job in request.jobs):
            mail = day.records[job.mail]
            if job.due < 18 * 60 and not job.within:
                assert f"{job.due // 60:02}:{job.due % 60:02} today" in mail.text
                assert job.due - max(mail.minute, 8 * 60) >= 60


@pytest.mark.parametrize("need", [30, 45, 60, 90])
def test_a_crowded_day_has_no_slot(need):
    draft = Draft("train", Draws(need), None, 8)
    for _ in range(50):
        day = draft.free_day()
        diary.fill(draft, day, draft.staff[:2], [], need)
        taken = [event for event in draft.events if event.day == day]
        for start in range(9 * 60, 17 * 60 - need + 1, 5):
            assert any(event.start < start + need and start < event.end for event in taken)


def test_the_services_play_it_as_this_process_does(client):
    here = played(Level5, 3)
    with client.reset(Level5.name, seed=3) as episode:
        steps = [episode.step(step.call) for step in here.history]
    assert [step.observation.message for step in steps] == [step.result for step in here.history]
    assert {(step.reward, step.feedback, len(step.components)) for step in steps[:-1]} == {
        (0, "", 0)
    }
    assert (steps[-1].score, steps[-1].success) == (1, True)
