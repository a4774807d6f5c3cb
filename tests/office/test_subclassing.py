"""The manual's examples, and what a user is told about a slip."""

import re
import runpy
from contextlib import nullcontext
from pathlib import Path

import pytest

import agent_client
import deskgym_office
from agent_client import Client, local_stack
from checks.office import fairness
from checks.office.playing import SPLITS, played
from deskgym.authoring import LocalEpisode
from deskgym_office import SKILLS, Level1, Level3, Level5, Overload
from deskgym_office.kinds import ExpenseCaps

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "office-custom.md").read_text("utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("office")
    for text, name in re.findall(r"^```\w+\n(# (\w+\.\w+)\n.*?)^```", PAGE, re.M | re.S):
        (folder / name).write_text(text, "utf-8")
    return folder


def example(folder, file, name):
    return runpy.run_path(str(folder / file))[name]


def level(base=Level5, **attributes):
    return type("Ours", (base,), {"name": "test/ours", **attributes})


def test_the_manuals_examples_are_served(folder):
    with local_stack(environments=str(folder)) as address, Client(address) as client:
        for name in "acme/suspicious", "acme/day", "acme/books":
            assert client.solve(name, 1).score == 1


def test_only_the_chosen_skills_come_up_with_their_worths(folder):
    episode = played(example(folder, "ours.py", "Suspicious"), 0)
    requests = episode.instance.requests
    assert episode.score.success
    assert len(requests) == 6
    assert all({"ask", "decline", "distrust"} & set(request.skills) for request in requests)
    assert {(r.worth, "distrust" in r.skills) for r in requests} == {(3, True), (1, False)}


@pytest.mark.parametrize("skill", SKILLS)
def test_any_one_skill_makes_a_level(skill):
    ours = level(Level3, skills=[skill], requests=2)
    for seed in range(4):
        assert played(ours, seed).score.components[skill] == 1


def test_a_company_brings_its_people_pages_and_limits(folder):
    company = example(folder, "acme.py", "Acme").company
    ours = level(company=company, kinds=[ExpenseCaps], skills=["look_up"], requests=3)
    episodes = [played(ours, seed) for seed in range(4)]
    assert all(episode.score.success for episode in episodes)
    assert "Wanjiru Kamau, Founder of Acme" in episodes[0].instructions
    assert episodes[0].instance.directory["José Álvarez"].address == "jose.alvarez@acme.example"
    assert "Tuesdays and Thursdays" in LocalEpisode(ours).call("search_documents", query="remote")
    pages = [d.text for e in episodes for d in e.instance.documents if "hotel" in d.title]
    assert pages
    assert all("EUR 175" in page and "José Álvarez" in page for page in pages)


def test_the_new_kind_is_fair(folder):
    kinds = example(folder, "books.py", "WithBooks").kinds[-1:]
    needed = set()
    for split in SPLITS:
        for seed in range(6):
            episode = played(level(kinds=kinds, requests=1), seed, split)
            assert list(fairness.faults(episode)) == []
            needed |= set(episode.instance.requests[0].skills)
    assert needed == {"look_up", "latest_word", "distrust"}


@pytest.mark.parametrize(
    ("base", "attributes", "message"),
    [
        (Level5, {"skills": ["asking"]}, "skills: unknown 'asking': use look_up"),
        (Level5, {"skills": "ask"}, "skills: use a list"),
        (Level5, {"requests": 0}, "requests: use a number from 1 to 60"),
        (Level5, {"later": 50}, "later: use a share from 0 to 1"),
        (Level5, {"worths": {"milage": 2}}, "worths: unknown 'milage'"),
        (Level5, {"worths": {"ask": 0}}, "worths: use numbers above 0"),
        (Level5, {"kinds": ["mileage"]}, "is no subclass of Kind"),
        (Level5, {"company": "acme.yaml"}, "company: use Company.read"),
        (Level1, {"skills": ["ask"]}, "apps: with 1 there is no inbox"),
        (Overload, {"later": 0.5}, "overloaded: all of its mail"),
        (Level5, {"requests": 40}, "raise max_steps"),
        (Level5, {"minutes_per_call": 20}, "no fifth of the day to spare"),
        (Level5, {"skills": ["standing_order"]}, "make only 6 requests in a day"),
    ],
)
def test_a_slip_in_a_level_is_named(base, attributes, message):
    with pytest.raises(ValueError, match=message):
        LocalEpisode(level(base, **attributes))


def test_the_manual_names_every_export_and_kind():
    text = PAGE + (DOCS / "office.md").read_text("utf-8")
    names = [name for name in deskgym_office.__all__ if not re.fullmatch(r"Level[2-9]", name)]
    names += [kind.name() for kind in deskgym_office.KINDS]
    assert [name for name in names if not re.search(rf"\b{name}\b", text)] == []


def test_the_first_pages_snippet_plays_a_day(address, monkeypatch, capsys):
    monkeypatch.setattr(agent_client, "local_stack", lambda: nullcontext(address))
    snippet = re.search(
        r"^```python\n(.*?)^```", (DOCS / "office.md").read_text("utf-8"), re.M | re.S
    )
    exec(snippet[1], {})
    assert re.search(r"^1\.0 \{.*Done: (\d) of \1 requests", capsys.readouterr().out, re.M)
