"""A small NumPy policy for `gen/inbox-*`, which starts out knowing the meaning of no word.

Each email attends to the clauses of the company's policy. The words of those clauses, and its own,
then vote on the action's type and on how soon to take it. It is given three comparisons: which
words an email shares with a rule, whose figure is larger, and whether they share a name.
"""

import re
from zlib import crc32

import numpy as np

TYPES = ("reply", "schedule", "delegate", "ignore")
BUCKETS = 4096
_FIGURE = re.compile(r"(?<!priority )(?<![\w:])\d[\d,]*+(?!:| ?[ap]m)", re.I)
_NAME = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+")


def new_weights():
    shapes = {
        "overlap": 1,
        "shared": BUCKETS,
        "side": (BUCKETS, 4),
        "clause": (BUCKETS, len(TYPES)),
        "email": (BUCKETS, len(TYPES)),
    }
    return {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}


def softmax(logits):
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def _bags(texts):
    """A row for each text, with a 1 for each word's first five letters."""
    bags = np.zeros((len(texts), BUCKETS), np.float32)
    for bag, text in zip(bags, texts, strict=True):
        bag[[crc32(word[:5].encode()) % BUCKETS for word in re.findall(r"\w+", text.lower())]] = 1
    return bags


def _facts(text):
    figures = [int(figure.replace(",", "")) for figure in _FIGURE.findall(text)]
    return max(figures, default=0), set(_NAME.findall(text))


def _side(email, rule):
    (amount, names), (limit, named) = email, rule
    return int(amount > limit) if limit else 2 + bool(names & named)


class Reading:
    """One inbox under the weights: `logits[email, type]`, and the way back to the weights."""

    def __init__(self, weights, observation, rules):
        self.weights = weights
        rules = rules or [""]
        texts = [f"{email.subject} {email.body}" for email in observation.inbox]
        # Ids, senders, urgency and length are here so that any trick in them would be found.
        marks = [
            f"{e.id} {e.sender} {e.priority}p {int(e.urgency * 5)}u {len(e.body) // 50}s"
            for e in observation.inbox
        ]
        owners, clauses = zip(
            *((place, part) for place, rule in enumerate(rules) for part in rule.split(";")),
            strict=True,
        )
        self.words = _bags(texts)
        self.emails = np.maximum(self.words, _bags(marks)) / 10
        self.clauses = _bags(clauses)
        rule_words = _bags(rules)
        self.distinctive = (rule_words / np.maximum(rule_words.sum(axis=0), 1) ** 2)[list(owners)]
        rule_facts = [_facts(rule) for rule in rules]
        sides = [[_side(email, rule_facts[own]) for own in owners] for email in map(_facts, texts)]
        self.sides = np.eye(4, dtype=np.float32)[sides]

        self.attention = softmax(
            self.words * (weights["overlap"] + weights["shared"]) @ self.distinctive.T
            + (self.sides * (self.clauses @ weights["side"])).sum(axis=2)
        )
        self.votes = self.clauses @ weights["clause"]
        self.logits = self.attention @ self.votes + self.emails @ weights["email"]

    def gradient(self, by_logit):
        """The gradient of `(by_logit * logits).sum()`, for each array of weights."""
        pull = by_logit @ self.votes.T
        by_match = self.attention * (pull - (self.attention * pull).sum(axis=1, keepdims=True))
        by_word = (self.words * (by_match @ self.distinctive)).sum(axis=0)
        return {
            "overlap": by_word.sum(keepdims=True),
            "shared": by_word,
            "side": self.clauses.T @ (by_match[:, :, None] * self.sides).sum(axis=0),
            "clause": self.clauses.T @ (self.attention.T @ by_logit),
            "email": self.emails.T @ by_logit,
        }

    def chances(self, observation):
        """The chance of each action, in the order that `action` counts them."""
        waiting = np.array([[not email.handled] for email in observation.inbox])
        return softmax(np.where(waiting, self.logits.astype(float), -np.inf).ravel())


def action(observation, choice):
    place, kind = divmod(choice, len(TYPES))
    return {"type": TYPES[kind], "email_id": observation.inbox[place].id}
