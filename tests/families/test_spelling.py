"""A title is the same title however it is typed."""

import pytest

from deskgym.families.spelling import folded

SAME = [
    ("Jo’s keys", "Jo's keys"),
    ("Joʼs keys", "JO´S KEYS"),
    ("Jo`s keys", "Jo's keys"),
    ("Order the “Q3” banner", 'Order the "Q3" banner'),
    ("Buy a 27″ monitor", "Buy a 27'' monitor"),
    ("Book rooms 4–6", "Book rooms 4-6"),
    ("Ring Jo—urgent", "Ring Jo -- urgent"),
    ("Wait…", "Wait..."),
    ("Caf\u00e9 order", "Cafe\u0301 order"),
    ("Pay\u00a0the\u202frent", " Pay  the\trent\n"),
    ("\ufeffRe\u00adnew the\u200b lease\u200e", "Renew the lease"),
    ("Ｆｉｌｅ the ﬁnal report", "File the final report"),
    ("Water the plants ☀\ufe0f", "Water the plants ☀"),
]


@pytest.mark.parametrize(("written", "typed"), SAME)
def test_ways_of_typing_one_text_are_equal(written, typed):
    assert folded(written) == folded(typed)


@pytest.mark.parametrize(
    ("one", "other"), [("résumé", "resume"), ("Jo's keys", "Jos keys"), ("re-sign", "resign")]
)
def test_other_texts_are_not(one, other):
    assert folded(one) != folded(other)


def test_a_task_is_found_however_its_title_is_typed(client):
    for written, typed in SAME:
        with client.reset("classic/tasks-hard") as episode:
            episode.step({"command": "add", "title": written})
            assert not episode.step({"command": "add", "title": typed}).observation.success
            assert episode.step({"command": "complete", "title": typed}).observation.success
