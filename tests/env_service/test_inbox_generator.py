"""What generated inboxes are made of, and that only the policy and the text give their answers."""

import re
from collections import Counter, defaultdict
from functools import cache
from statistics import correlation

import pytest

from deskgym.authoring import Draws
from deskgym.errors import SetupError
from deskgym_tools.agents.inbox import _from_policy
from deskgym_tools.agents.inbox_reading import _rules
from env_service.scenarios.inbox.file import InboxSituations
from env_service.scenarios.inbox.generator import InboxGenerator, built_in_situations
from env_service.scenarios.inbox.topics import built_in_topics, read_data
from tests.inbox_play import LEVELS, TYPES, generated, start


@cache
def instances(level, split="train"):
    return [generated(level, seed, split) for seed in range(400)]


def originals(level):
    emails = (email for instance in instances(level) for email in instance.inbox.emails)
    return [email for email in emails if not email.subject.startswith("Re: ")]


def test_there_are_many_situations_each_in_several_wordings():
    situations = built_in_situations()
    splits = Counter(situation.split for situation in situations)
    assert splits["train"] >= 60
    assert splits["test"] >= 30
    assert min(len(situation.wordings) for situation in situations) >= 3
    assert len({(situation.topic, situation.name) for situation in situations}) == len(situations)


def test_no_subject_body_or_phrase_is_used_twice():
    wordings = [wording for situation in built_in_situations() for wording in situation.wordings]
    splits = read_data("phrases.yaml").values()
    phrases = [phrase for split in splits for kind in split.values() for phrase in kind]
    texts = Counter([*phrases, *(w.subject for w in wordings), *(w.body for w in wordings)])
    assert [text for text, uses in texts.items() if uses > 1] == []


@pytest.mark.parametrize("split", ["train", "test"])
def test_a_split_uses_its_own_wordings_and_none_of_the_others(split):
    text = "\n".join({email.body for i in instances("hard", split) for email in i.inbox.emails})
    used = defaultdict(list)
    for situation in built_in_situations():
        for wording in situation.wordings:
            used[situation.split].append(max(re.split(r"{\w+}", wording.body), key=len) in text)
    assert sum(used[split]) > 0.95 * len(used.pop(split))
    assert not any(*used.values())


def test_each_wording_uses_the_words_of_its_own_heading_and_of_no_other():
    names = [topic.name for topic in built_in_topics()]
    rules = _rules(tuple(f"{name} (priority 1): ignore it." for name in names))
    headings = [re.compile(rf"\b({'|'.join(rule.stems)})", re.IGNORECASE) for rule in rules]
    for situation in built_in_situations():
        for wording in situation.wordings:
            text = f"{wording.subject} {wording.body}"
            found = [
                name for name, words in zip(names, headings, strict=True) if words.search(text)
            ]
            assert found == [situation.topic], text


@pytest.mark.parametrize("split", ["train", "test"])
@pytest.mark.parametrize("level", LEVELS)
def test_the_whole_key_can_be_read_from_the_observation(level, split):
    for instance in instances(level, split)[:150]:
        last = instance.max_steps
        key = [
            (e.id, TYPES[e.required_action - 1], e.priority, min(e.due_step or last, last))
            for e in instance.inbox.emails
        ]
        seen = start(instance).observation
        assert _from_policy(seen) == key
        assert "{" not in seen.to_text()


def test_the_same_subject_has_different_answers_on_different_seeds():
    answers = defaultdict(list)
    for email in originals("medium") + originals("hard"):
        answers[email.subject].append(email.required_action)
    common = [seen for seen in answers.values() if len(seen) >= 15]
    assert len(common) > 50
    assert min(len(set(seen)) for seen in common) >= 2
    assert sum(max(Counter(seen).values()) for seen in common) < 0.5 * sum(map(len, common))


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_place_length_and_urgency_say_nothing_of_the_answer(level):
    emails = [email for instance in instances(level) for email in instance.inbox.emails]
    clues = [[int(e.id[1:]), len(e.body), e.urgency_percent] for e in emails]
    answers = [[e.priority, *(e.required_action == kind for kind in range(1, 5))] for e in emails]
    for clue in zip(*clues, strict=True):
        for answer in zip(*answers, strict=True):
            assert abs(correlation(clue, answer)) < 0.06
    extremes = Counter((e.urgency_percent > 75, e.urgency_percent < 30, e.priority) for e in emails)
    assert min(extremes[True, False, 1], extremes[False, True, 5]) > 0.03 * len(emails)


def test_follow_ups_often_change_the_action_that_an_email_needs():
    changed = followed = 0
    for instance in instances("hard")[:150]:
        seen = start(instance).observation
        first = [email for email in seen.inbox if not email.subject.startswith("Re: ")]
        followed += len(seen.inbox) - len(first)
        latest = {job.email_id: job.type for job in _from_policy(seen)}
        unread = _from_policy(seen.model_copy(update={"inbox": first}))
        changed += sum(job.type != latest[job.email_id] for job in unread)
    assert 0.25 < changed / followed < 0.75


def kennels(split="train", **topic):
    wording = {"subject": "Kennels", "body": "{party} want {amount} for a {{new}} kennel."}
    return InboxSituations(
        family="inbox",
        topics=[{"name": "Kennels", "team": "Dogs", "amount": {"low": 7, "high": 7}} | topic],
        situations=[{"name": "dog", "topic": "KENNELS", "split": split, "wordings": [wording]}],
    )


@pytest.mark.parametrize("named", ["train", "test"])
def test_users_situations_join_only_the_split_that_they_name(named):
    generator = InboxGenerator([kennels(named)])
    for split in ("train", "test"):
        inboxes = [generator.generate("hard", split, Draws(seed)).inbox for seed in range(20)]
        theirs = [i for i in inboxes if any("a {new} kennel" in email.body for email in i.emails)]
        assert bool(theirs) == (split == named)
        assert all(any("Kennels" in rule for rule in inbox.policy) for inbox in theirs)


def test_two_files_may_share_a_topic_but_not_disagree_on_it():
    InboxGenerator([kennels(), kennels()])
    with pytest.raises(SetupError, match="'Kennels' is already defined"):
        InboxGenerator([kennels(), kennels(team="Cats")])
