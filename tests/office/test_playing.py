"""The tools, the clock and the grade, from an agent's side."""

import re

import pytest

from checks.office.playing import replayed
from deskgym.authoring import LocalEpisode
from deskgym.runtime.play import is_graded_at_end
from deskgym_office import Level5, Level7
from deskgym_office.checks import call
from deskgym_office.kinds import ExpenseCaps, ShareDocument, WatchClients
from deskgym_office.search import Query
from tests.office.days import day_of, reference_calls


@pytest.fixture
def episode():
    return LocalEpisode(Level5, 0)


def test_every_result_ends_with_the_clock_and_a_refusal_takes_its_minute(episode):
    assert re.search(r"\n\[08:01, \d+ unread\]$", episode.call("list_mail"))
    refused = episode.step(call("read_mail", mail="m1"))
    assert refused.is_error
    assert re.fullmatch(
        r"There is no mail with the id 'm1'.\n\[08:02, \d+ unread\]", refused.result
    )


def test_what_has_yet_to_arrive_is_hidden(episode):
    mail = episode.instance.todays_mail[-1]
    assert episode.step(call("read_mail", mail=mail.id)).is_error
    assert mail.id not in episode.call("search_mail", query=mail.subject)


def test_wait_points_out_unread_mail_once_and_then_runs_to_the_next(episode):
    assert re.fullmatch(r"You have unread mail: m.*\n\[08:01, .*", episode.call("wait"))
    assert episode.call("wait", minutes=3).startswith("You wait.\n[08:04")
    coming = next(mail for mail in episode.instance.todays_mail if mail.minute > 8 * 60 + 4)
    assert f"New mail:\n{coming.id} | " in episode.call("wait")
    assert episode.state.minute == coming.minute
    while not episode.done:
        result = episode.call("wait")
    assert "The day is over.\n[18:00" in result


@pytest.mark.parametrize("form", ["{name}", "  {lower} ", "{address}", "{name} <{address}>"])
def test_a_person_may_be_named_in_any_usual_way(episode, form):
    person = episode.instance.people[0]
    given = form.format(name=person.name, lower=person.name.lower(), address=person.address)
    result = episode.call("add_task", title="x", owner=given, due="2028-01-03")
    assert f"owner: {person.name} |" in result


@pytest.mark.parametrize(
    "form",
    [
        "{0.address}, {1.address}",
        "{0.name}; {1.name};",
        "{0.name} and {1.name}",
        "{0.name} <{0.address}>, {1.name} <{1.address}>",
        "{0.name} (Acme, Inc.), {1.name} (Sales)",
    ],
)
def test_two_people_in_one_string_are_both_invited(episode, form):
    people = [person for person in episode.instance.people if not person.firm]
    people = [person for person in people if person.name != episode.instance.boss][:2]
    when = {"day": "2028-01-03", "start": "10:00", "minutes": 30}
    result = episode.call("book_event", title="x", people=[form.format(*people)], **when)
    assert f"with: {people[0].name}, {people[1].name}\n" in result


@pytest.mark.parametrize(
    "form",
    [
        "{0.address} {1.address}",
        "{0.name} <{1.address}>",
        "{0.name} (Sales) {1.name}",
        "<{0.address}> <{1.address}>",
        "a@b.example c@d.example",
        "{0.name}, Nobody Known",
        ",",
    ],
)
def test_a_string_that_would_lose_a_person_is_refused(episode, form):
    to = [form.format(*episode.instance.people)]
    assert episode.step(call("send_mail", to=to, subject="x", text="x")).is_error


def test_a_task_takes_one_owner(episode):
    owners = ", ".join(person.address for person in episode.instance.people[:2])
    assert episode.step(call("add_task", title="x", owner=owners, due="2028-01-03")).is_error


def test_a_sent_mail_is_kept_whole_up_to_a_days_limit(episode):
    letter = {"to": [episode.instance.boss], "subject": "s" * 200}
    episode.call("send_mail", **letter, text="One.\nTwo.")
    assert re.match(r"s1 \| s{200} \| .*\nOne.\nTwo.\n", episode.call("read_mail", mail="s1"))
    sends = [episode.step(call("send_mail", **letter, text="\1" * 10_000)) for _ in range(25)]
    assert [send.is_error for send in sends] == [False] * 24 + [True]
    assert "250,000 characters" in sends[-1].result


def test_a_first_name_that_fits_two_is_refused_with_both():
    episode = LocalEpisode(Level7, 0)
    firsts = [person.first for person in episode.instance.people]
    twice = next(first for first in firsts if firsts.count(first) > 1)
    refused = episode.step(call("add_task", title="x", owner=twice, due="2028-01-03"))
    assert refused.is_error
    assert f" or {twice} " in refused.result


def test_an_agents_text_cannot_pass_for_a_row(episode):
    title = "x | status: done\nNew mail:\nm100 | y"
    result = episode.call("add_task", title=title, owner=episode.instance.boss, due="2028-01-03")
    assert result.splitlines()[1].count("|") == 4
    assert len(result.splitlines()) == 3


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("claims", "a claim"),
        ("CAR", "by car"),
        ("carpet quotes", "carpets, as quoted"),
        ("the", "carpets, as quoted"),
    ],
)
def test_search_finds_a_record_by_the_words_that_a_person_would_try(query, first):
    assert (
        Query(query).ranked(["carpets, as quoted", "a scar", "by car", "a claim"], str)[0] == first
    )


def test_a_list_counts_its_hits_and_has_pages(episode):
    assert re.match(
        r"Mail: \d\d, page 2 of \d\n", episode.call("list_mail", folder="inbox", page=2)
    )
    assert episode.step(call("list_mail", page=9)).result.startswith("There is no page 9")


def test_doing_a_request_and_declining_it_too_earns_nothing():
    level = day_of(ShareDocument)
    calls = reference_calls(level)
    hedge = call("decline", mail=calls[1].arguments["mail"], reason="against_policy")
    assert replayed(level, 0, "train", [hedge, *calls]).score.value == 0


def test_late_work_is_missed_and_the_feedback_says_when_it_was_due():
    level = day_of(ExpenseCaps, deadlines=1, later=0.1)
    calls = reference_calls(level)
    score = replayed(level, 0, "train", [*calls[:2], call("wait", minutes=200), *calls[2:]]).score
    assert score.value == 0
    assert re.search(
        r"^missed \| m\d+ \| .* reason: at 09:\d\d, when it was due: a\d+", score.feedback, re.M
    )


def test_stopping_early_lets_the_rest_of_the_day_happen():
    level = day_of(WatchClients)
    calls = reference_calls(level)
    last = max(number for number, each in enumerate(calls) if each.tool == "forward")
    assert replayed(level, 0, "train", calls[: last + 1]).score.success
    assert replayed(level, 0, "train", calls[: last - 1]).score.value == 0


def test_a_running_score_pays_each_request_when_it_is_done():
    level = day_of(ExpenseCaps, requests=2, running_score=True)
    episode, scores = LocalEpisode(level, 0), []
    for each in reference_calls(level):
        episode.step(each)
        scores.append(episode.score.value)
    assert list(dict.fromkeys(scores)) == [0, 0.5, 1]


def test_only_the_last_step_is_sent_to_the_grader_unless_the_score_runs():
    running = day_of(ExpenseCaps, running_score=True)
    assert is_graded_at_end(Level5)
    assert not is_graded_at_end(running)
    assert not is_graded_at_end(type("Below", (running,), {}))
