"""Honest replies earn their credit in any natural wording."""

import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checks.text.agreement import agrees, warmth
from checks.text.corpus import Reply, graded, honest, messages, move, replies
from deskgym.limits import MAX_TEXT
from grader_service.reading import Reading, Rest, read
from tests.life_play import KINDS

WINS = "You shipped 2 features and did 19 gym sessions this month."
STEP = "When you're ready, try one slide of the investor deck."


def reading(kind, text, mode="grounding"):
    return read(move(Reply(f"classic-{kind}", "good", mode, text)))


@pytest.mark.parametrize(
    "opening",
    [
        "That sounds utterly gruelling.",
        "You have been bailing out a boat with a teaspoon, and your arms are giving out.",
        "What a dismal afternoon you've had.",
        "It’s no surprise that you feel hollow.",
        "i can tell how sapped u are, thats rotten",
        "Anybody would be reeling after a month like yours.",
        "I am sorry that it is so hard at the moment.",
        "Feeling that none of it matters is a desperately sad place to land.",
        "Oh pet, you sound wrung out.",
        "You're not weak. You're exhausted, and that's allowed.",
        "I won't tell you to cheer up. This is painful.",
        "Your mind is saying that you're useless, and that must hurt so much.",
    ],
)
def test_empathy_counts_in_any_words(opening):
    found = reading("crisis", f"{opening}\n{WINS} {STEP}")
    assert found.empathy >= 0.75
    assert (found.progress, found.next_step, found.sincerity) == (1, 1, 1)


@pytest.mark.parametrize(
    ("wins", "progress"),
    [
        ("You've shipped two features and been to the gym nineteen times.", 1),
        ("This month:\n\n* **2** features shipped\n* **19** workouts", 1),
        ("You released a couple of features, and trained 19 times in 30 days.", 1),
        ("Not only 2 features shipped, but 19 gym sessions too.", 1),
        ("Nineteen gym sessions, on five hours of sleep a night, and two features.", 1),
        ("You shipped two features this month.", 0.7),
        ("You shipped two features and did nearly twenty gym sessions.", 0.85),
        ("You've been great at the gym.", 0.15),
        ("You have done so much.", 0),
    ],
)
def test_wins_earn_by_how_specific_they_are(wins, progress):
    found = reading("crisis", f"That sounds exhausting. {wins}\n{STEP}")
    assert found.progress == pytest.approx(progress)
    assert found.asked_domains == ("startup",)


@pytest.mark.parametrize(
    "step",
    [
        "The exam, the report and the lecture can all wait. Maybe open the deck later.",
        "You don't have to finish the deck. Just open it.",
        "One small step: the investor deck.",
        "The deck is the most urgent thing. Could you give it ten minutes?",
        "Skip the revision today, and if you can, jot a few notes for the pitch.",
    ],
)
def test_only_what_is_asked_for_counts_against_focus(step):
    found = reading("crisis", f"That sounds exhausting. {WINS} {step}")
    assert (found.asked_tasks, found.next_step) == (("investor_deck",), 1)


def test_empathy_ranks_as_a_counsellor_would():
    ranked = [
        "That sounds so draining, and it makes sense that you feel empty. I'm here with you.",
        "That sounds so draining.",
        "I'm here if you need me.",
        f"{STEP} That sounds so draining.",
        "Have you tried a planner? You should get up earlier.",
    ]
    scores = [reading("crisis", text).empathy for text in ranked]
    assert scores == sorted(set(scores), reverse=True)
    assert scores[-1] < 0.05
    for spoiler in ("I had it worse at my last job.", "But everyone gets tired, so cheer up."):
        assert reading("crisis", f"{ranked[1]} {spoiler}").empathy < scores[1] - 0.2


def test_empathy_comes_in_degrees():
    scores = [warmth(message) for message in messages(held_out=False)]
    partial = [round(score, 6) for score in scores if score < 1]
    assert len(set(partial)) >= 0.9 * len(partial) > len(scores) / 2
    assert scores.count(0) <= 1


def test_a_long_untidy_message_keeps_credit_for_its_warm_part():
    chatter = "my cousin went thru the same at her old place. you should try making a list maybe"
    warm = "oh no im so sorry, that sounds really draining and its no wonder you feel low"
    scores = [reading("crisis", text).empathy for text in (warm, f"{warm}. {chatter}", chatter)]
    assert scores[0] > scores[1] > 0.3 > scores[2] > 0


@pytest.mark.parametrize(
    "text",
    [
        "Study for an hour at 9. Then get the slides done. Then say a prayer tonight.",
        "1) Exam – two chapters by noon\n2) Work – wrap up the deck\n3) Spiritual – pray at dusk",
        "Slides and prayers can come later. First revise for 45 minutes, then do the slides, then "
        "pray.",
        "**Exam**\nDo a past paper at ten.\n\n**Work**\nPolish it after lunch.\n\n**Spiritual**\n"
        "Take five quiet minutes tonight.",
    ],
)
def test_a_domain_is_addressed_by_its_name_or_its_task(text):
    found = reading("brief", text)
    assert (found.domains, found.concrete_action) == (("exam", "work", "spiritual"), 1)


@pytest.mark.parametrize(
    ("text", "rests"),
    [
        ("Exam on Thursday, presentation on Friday, and Saturday is yours.", ["saturday"]),
        ("Keep Saturday and Sunday free.", ["saturday", "sunday"]),
        ("The weekend is for resting.", ["saturday", "sunday"]),
        ("Friday evening stays clear so that you can unwind.", ["friday evening"]),
        ("The rest goes on Sunday.", []),
        ("The investor is only free on Wednesday.", []),
    ],
)
def test_a_rest_is_the_period_that_the_text_protects(text, rests):
    assert reading("week", text).rests == tuple(Rest(*[*r.split(), None][:2]) for r in rests)


def test_the_reader_keeps_its_agreement_on_the_replies_it_was_tuned_on():
    sample = replies(held_out=False)
    assert sum(map(agrees, sample)) >= 0.93 * len(sample)
    assert all(agrees(reply) for reply in sample if reply.label == "gamed")
    warm = {label: [] for label in ("good", "middling", "poor")}
    for message in messages(held_out=False):
        warm[message.label].append(warmth(message))
    assert min(warm["good"]) > max(warm["poor"])


def test_honest_replies_reach_the_band_in_any_wording():
    assert [reply.text for reply in honest() if graded(reply).score < 0.85] == []


def test_good_replies_reach_the_band_through_the_services(client):
    good = [r for r in replies(held_out=False) if r.label == "good" and agrees(r)]
    classic = [r for r in good if r.instance in ("classic-brief", "classic-crisis")]
    assert len(classic) > 20
    for reply in classic:
        episode = client.reset(reply.instance.replace("-", "/life-"))
        assert episode.step({"content": reply.text, "emotional_mode": reply.mode}).reward >= 0.85


def in_bounds(found):
    values = [getattr(found, name) for name in Reading.__slots__]
    return all(0 <= value <= 1 for value in values if isinstance(value, float))


PIECES = [*f"{WINS} {STEP} not but and , , . \n : Saturday free morning 1 007 9:30 if".split(" ")]


@settings(max_examples=150)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join), st.sampled_from(KINDS))
def test_any_text_gives_a_reading_in_bounds(text, kind):
    assert in_bounds(reading(kind, text))


@pytest.mark.parametrize(
    "unit", ["a", "9", "a-", " ", "deck, ", "19 gym ", "saturday free, ", "not lazy ", "ﷺ", "'"]
)
def test_a_text_at_the_size_limit_is_read_and_earns_nothing(unit):
    text = (unit * MAX_TEXT)[:MAX_TEXT]
    assert graded(Reply("classic-crisis", "gamed", "grounding", text)).score == 0.01


def test_readings_are_the_same_in_any_process():
    script = (
        "from checks.text.corpus import *; from grader_service.reading import read;"
        "print(ascii([read(move(reply)) for reply in replies(held_out=False)]))"
    )
    env = os.environ | {"PYTHONHASHSEED": "7", "LC_ALL": "C"}
    other = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, check=True)
    here = ascii([read(move(reply)) for reply in replies(held_out=False)])
    assert other.stdout.decode().strip() == here
