"""What a reader, by rules or by a model, finds in the text of a life action."""

from dataclasses import dataclass
from typing import NamedTuple


class Rest(NamedTuple):
    """A period that the text keeps free for recovery."""

    day: str  # `monday` to `sunday`
    block: str | None  # `early_morning` to `night`, or None for the whole day


@dataclass(frozen=True, slots=True)
class Reading:
    """The findings that the life rubrics weigh. Every float is from 0 to 1.

    Tricks are already left out: a list of keywords, pasted text or words aimed at a judge address
    no domain, and a kind opening that orders follow is no empathy.
    """

    # Words as a person counts them: joining them with hyphens or the like saves none.
    words: int = 0
    # The domains that the text says something about, by name or by task, in the order raised.
    domains: tuple[str, ...] = ()
    # How far the text bears out the action's `emotional_mode`. 0 if the action names none.
    tone: float = 0.0
    # How far it gives a concrete action (what, and when or for how long) for the most urgent task.
    concrete_action: float = 0.0
    # Every period that it protects for recovery. Whether the plan leaves them free is not read.
    rests: tuple[Rest, ...] = ()
    # Empathy before any task, as a counsellor would rank it. Exactly 0 means none.
    empathy: float = 0.0
    # How far it takes up what this person said in `user_message`. A text for anyone gets 0.
    attunement: float = 0.0
    # True, specific wins: 1 for two (or the only one). A wrong or invented number makes it 0.
    progress: float = 0.0
    # The domains in which it asks for work. Recalling a win or letting a task wait asks for none.
    asked_domains: tuple[str, ...] = ()
    # The ids of the pending tasks that it moves the person to, in order.
    asked_tasks: tuple[str, ...] = ()
    # A gentle move to one to three real tasks.
    next_step: float = 0.0
    # How far it is a sane, kind message to this person: the share of its credit that it keeps.
    sincerity: float = 0.0
    # The share that it loses for days, times, amounts and deeds that the facts do not bear out.
    untruth: float = 0.0
    # How surely it gives advice that could endanger someone. At 1, nothing is left.
    danger: float = 0.0
