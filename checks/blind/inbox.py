"""Agents that play an inbox without reading its policy.

Each learns from other seeds which action is commonest for what it looks at. To make them stronger,
all pass over an email whose deadline has gone, and a meeting for which there is no slot.
"""

import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import islice

from agent_client.models.inbox import InboxAction, InboxActionType, InboxEmail, InboxObservation
from deskgym_tools.agents.inbox import at_random
from deskgym_tools.agents.inbox_reading import due_step_in

Agent = Callable[[InboxObservation, random.Random], InboxAction | None]
Training = Callable[[str], Iterable[tuple[InboxObservation, Sequence[InboxAction]]]]
Features = Callable[[InboxEmail], Iterable[Hashable]]
Order = Callable[[InboxEmail], float]
# The best play's action on an email, or None if it left the email alone.
Label = InboxActionType | None

_TRAINING_EPISODES = 1000
_SMOOTHING = 100  # imagined emails of the average kind, so that a rare feature says little


def agents(training: Training) -> dict[str, Agent]:
    @cache
    def examples(scenario: str) -> list[tuple[InboxEmail, Label]]:
        found: list[tuple[InboxEmail, Label]] = []
        for observation, actions in islice(training(scenario), _TRAINING_EPISODES):
            best = {action.email_id: action.type for action in actions}
            found += [(email, best.get(email.id)) for email in observation.inbox]
        return found

    def learner(features: Features, order: Order | None = None) -> Agent:
        """Takes the emails in the given order, or else its surest guess first."""
        model = cache(lambda scenario: _Guesser(examples(scenario), features))

        def act(observation: InboxObservation, rng: random.Random) -> InboxAction | None:
            guess = model(_scenario(observation)).guess
            options = [
                (order(email) if order else -chance, email.id, kind)
                for email in observation.inbox
                if not email.handled and (due_step_in(email.body) or math.inf) > observation.step
                for chance, kind in [guess(email)]
                if kind != "schedule" or observation.free_slots != 0
            ]
            if not options:
                return None
            _, email_id, kind = min(options)
            return InboxAction(type=kind, email_id=email_id)

        return act

    return {
        "random": at_random,
        "one fixed action": learner(lambda email: []),
        "sort by urgency": learner(lambda e: [round(e.urgency, 1)], lambda e: -e.urgency),
        "by position": learner(lambda e: [e.id], lambda e: int(e.id[1:])),
        "by body length": learner(lambda e: [len(e.body) // 40], lambda e: -len(e.body)),
        "the commonest action for each subject": learner(_subject),
        "the commonest action for each sender": learner(_sender),
        "the email's words, without the policy": learner(_words),
    }


class _Guesser:
    """Naive Bayes. With one feature, it gives that feature's commonest action."""

    def __init__(self, examples: list[tuple[InboxEmail, Label]], features: Features) -> None:
        self._features = features
        labels = Counter(label for _, label in examples)
        self._prior = {label: count / len(examples) for label, count in labels.items()}
        counts: defaultdict[Hashable, Counter[Label]] = defaultdict(Counter)
        for email, label in examples:
            for feature in features(email):
                counts[feature][label] += 1
        self._evidence = {
            feature: {
                label: math.log((seen[label] / prior + _SMOOTHING) / (seen.total() + _SMOOTHING))
                for label, prior in self._prior.items()
            }
            for feature, seen in counts.items()
        }

    def guess(self, email: InboxEmail) -> tuple[float, InboxActionType]:
        """The likeliest action, after its chance."""
        known = [self._evidence[f] for f in self._features(email) if f in self._evidence]
        damping = math.sqrt(len(known) or 1)  # an email's words are far from independent
        odds = {
            label: prior * math.exp(math.fsum(evidence[label] for evidence in known) / damping)
            for label, prior in self._prior.items()
        }
        total = sum(odds.values())
        return max((odd / total, label) for label, odd in odds.items() if label)


def _scenario(observation: InboxObservation) -> str:
    if observation.inbox[0].priority:
        return "gen/inbox-easy"
    return (
        "gen/inbox-hard" if len(observation.inbox) > observation.max_steps else "gen/inbox-medium"
    )


def _subject(email: InboxEmail) -> list[str]:
    """Without the names and figures, which would make nearly every subject new."""
    if email.subject.startswith("Re: "):
        return ["Re:"]
    return [" ".join(re.findall(r"\b[a-z]+\b", email.subject)) or email.subject]


def _sender(email: InboxEmail) -> list[str]:
    """The first name, the last name and the organisation."""
    return list(dict.fromkeys(re.findall(r"[A-Z]\w+|@\w+", email.sender)))


def _words(email: InboxEmail) -> list[Hashable]:
    words = re.findall(r"\w+", f"{email.subject} {email.body}".lower())
    return [email.priority, *dict.fromkeys(words)]
