"""A small learner that picks one of several candidates, and how far it is above guessing."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

import numpy as np

_DEPTH, _LEAST_IN_A_LEAF, _MOST_FEATURES = 3, 20, 60


class Question(NamedTuple):
    candidates: list[dict[str, float]]
    """What can be seen of each plausible answer."""
    right: list[bool]


class Result(NamedTuple):
    questions: int
    learned: float
    """The share that the learner got right."""
    guessed: float
    """The share that guessing gets right."""
    error: float
    """The standard error of a guesser's share."""


def learn(train, test):
    """Grows a decision tree on some questions, and tries it on others."""
    train, test = ([_compared(question) for question in some] for some in (train, test))
    seen = Counter(name for question in train for each in question.candidates for name in each)
    names = [name for name, _ in seen.most_common(_MOST_FEATURES)]

    def matrix(questions):
        rows = (each for question in questions for each in question.candidates)
        return np.array([[row.get(name, 0) for name in names] for row in rows], float)

    # Less what a guess would earn, so that the number of candidates is not what it learns.
    gains = [right - np.mean(question.right) for question in train for right in question.right]
    scores = iter(_predict(matrix(train), np.array(gains), matrix(test), _DEPTH))
    hits, chances = [], []
    for question in test:
        own, right = np.array([next(scores) for _ in question.right]), np.array(question.right)
        hits.append(right[own == own.max()].mean())
        chances.append(right.mean())
    spread = sqrt(sum(chance * (1 - chance) for chance in chances))
    return Result(len(test), np.mean(hits), np.mean(chances), spread / len(test))


def _compared(question):
    """Adds how each number ranks among the candidates. Names with a colon are mere flags."""
    candidates = [dict(each) for each in question.candidates]
    for name in [name for name in candidates[0] if ":" not in name]:
        values = [each.get(name, 0) for each in candidates]
        for each, value in zip(candidates, values, strict=True):
            each[f"{name} rank"] = sum(other < value for other in values) / (len(values) - 1)
    return Question(candidates, question.right)


def _predict(rows, gains, new_rows, depth):
    """The mean gain in each new row's leaf of a regression tree."""
    predicted = np.full(len(new_rows), gains.mean())
    if not depth or len(rows) < 2 * _LEAST_IN_A_LEAF:
        return predicted
    order = rows.argsort(axis=0, kind="stable")
    values, sums = np.take_along_axis(rows, order, 0), (gains - gains.mean())[order].cumsum(0)[:-1]
    left = np.arange(1, len(rows))[:, None]
    right = len(rows) - left
    can_split = (values[:-1] < values[1:]) & (np.minimum(left, right) >= _LEAST_IN_A_LEAF)
    merit = can_split * sums**2 / (left * right)
    if not merit.any():
        return predicted
    place, column = np.unravel_index(merit.argmax(), merit.shape)
    edge = values[place : place + 2, column].mean()
    for side in (np.less, np.greater_equal):
        old, new = side(rows[:, column], edge), side(new_rows[:, column], edge)
        predicted[new] = _predict(rows[old], gains[old], new_rows[new], depth - 1)
    return predicted
