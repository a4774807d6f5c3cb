"""Plays a recorded episode again, with what models said to it, and finds where it differs."""

from typing import NamedTuple

from deskgym.v1.tools_pb2 import ModelAnswers
from deskgym_tools.checking.player import Point


class Answers(NamedTuple):
    """What models said at one step. None asks them anew."""

    to_call: ModelAnswers | None = None
    to_grade: ModelAnswers | None = None


def first_answers(played: Point) -> ModelAnswers:
    """What models said to the episode's `start`."""
    return ModelAnswers(answers=played.made.answers)


def answers_at(played: Point, index: int) -> Answers:
    """What models said at the step with that index, from 0."""
    to_call = ModelAnswers(answers=played.effects[index].answers)
    return Answers(to_call, ModelAnswers.FromString(played.grades[index].answers))


def first_difference(replayed: Point, played: Point) -> int:
    """The number of the first step that differs, or 0. The replay may have been cut short."""
    for index in range(len(replayed.past)):
        if _seen_at(replayed, index) != _seen_at(played, index):
            return index + 1
    is_whole = replayed.done or len(replayed.past) == len(played.past)
    is_same_end = (replayed.state, replayed.done) == (played.state, played.done)
    return len(replayed.past) if is_whole and not is_same_end else 0


def _seen_at(point: Point, index: int) -> object:
    """In a live episode, the trail stands for the state after each step as well."""
    effect = point.effects[index]
    return point.past[index], point.grades[index].score, list(effect.images), effect.trail
