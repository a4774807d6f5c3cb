"""Company files, as people write and save them."""

import json
from pathlib import Path

import pytest

from deskgym.authoring import LocalEpisode
from deskgym_office import Company, Level5
from deskgym_office.making.wordings import Wordings

SAVED = Path(__file__).parents[1] / "fixtures" / "company-654d582"
ACME = """\
name: Acme
domain: acme.example
boss: {name: Wanjiru Kamau, role: Founder, team: Board}
people:
  - {name: José Álvarez, role: Finance Director, team: Finance}
  - {name: Mei Lin, role: Designer, team: Product}
handbook:
  Remote work: Tuesdays are office days.
limits:
  hotel: 175
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", newline="\n", name="acme.yaml"):
        (tmp_path / name).write_text(text, encoding, newline=newline)
        return Company.read(tmp_path / name)

    return read


def day_at(company):
    return LocalEpisode(type("Ours", (Level5,), {"name": "test/ours", "company": company})).instance


def test_a_file_of_the_last_release_reads_as_it_did():
    company = Company.read(SAVED / "company.yml")
    assert company.model_dump() == json.loads((SAVED / "expected.json").read_text("utf-8"))
    assert day_at(company).company == "3M & Söhne, Ltd."


@pytest.mark.parametrize(
    ("old", "new"),
    [("175", "0175"), ("175", "'175'"), ("175", "175.00"), ("limits", "Limits"), ("role", "Role")],
)
def test_another_spelling_reads_the_same(read, old, new):
    assert read(ACME.replace(old, new)) == read(ACME)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(read, encoding):
    assert read(ACME, encoding, "\r\n") == read(ACME)


def test_json_reads_the_same(read):
    assert read(read(ACME).model_dump_json(), name="acme.json") == read(ACME)


@pytest.mark.parametrize("name", ["No", "007", "10:30", "2025-03-01"])
def test_a_name_stays_the_text_that_was_typed(read, name):
    assert read(ACME.replace("Acme", name)).name == name


@pytest.mark.parametrize("team", ["finance", "FINANCE"])
def test_a_team_has_one_head_however_it_is_spelled(read, team):
    day = day_at(read(ACME.replace("team: Finance", f"team: {team}")))
    assert day.directory["José Álvarez"].team == "Finance"
    assert "Head of Finance" not in {person.role for person in day.people}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("handbook:", "limits: {taxi: 50}\nhandbook:", "acme.yaml:10: limits: given twice"),
        ("hotel: 175", "hotel: 175\n  Hotel: 90", "acme.yaml:9: limits: hotel is given twice"),
        ("175", "yes", "acme.yaml:10: limits.hotel: found 'yes': use a number"),
        ("175", "2:55", "found '2:55': use a number"),
        ("175", "175 euros", "found '175 euros': use a number"),
        ("175", "nan", "limits.hotel: found 'nan'"),
        ("  hotel", "  - hotel", "limits: found .*: use entries"),
        ("hotel", "hotels", "limits: unknown 'hotels': use .*hotel"),
        ("Mei Lin", "José Álvarez", "acme.yaml:4: people: two people are called"),
        ("Mei Lin", "'Lin, Mei'", r"people\[1\].name: found 'Lin, Mei': use one line"),
        ("acme.example", "'@acme.example'", "acme.yaml:2: domain: .* what follows the @"),
        ("people:", "peple:", "acme.yaml:4: peple: unknown field: use people"),
        (ACME, "", "the file is empty"),
    ],
)
def test_a_slip_is_named(read, old, new, message):
    with pytest.raises(ValueError, match=message):
        day_at(read(ACME.replace(old, new)))


def test_a_list_of_wordings_that_is_given_twice_is_refused(tmp_path):
    (tmp_path / "books.yaml").write_text("request: [One]\nrequest: [Two]\n")
    with pytest.raises(ValueError, match=r"books.yaml:2: request: given twice"):
        Wordings(tmp_path / "books.yaml")
