"""What the generator's mail is made of: topics, their situations, and those in wordings."""

from collections.abc import Sequence
from functools import cache, cached_property
from importlib.resources import files
from string import Formatter
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import Field, StringConstraints, field_validator, model_validator

from deskgym.errors import quoted
from deskgym.families.spelling import any_case, folded
from env_service.scenarios.inbox.fields import Line, Prose, Whole
from env_service.scenarios.source import FileModel, SplitName

Trade = Literal["software", "retail", "clinics", "logistics", "manufacturing", "agency", "hotels"]
_Sender = Literal["colleague", "outsider"]

DATA = files(__package__) / "situations"
_MAX_AMOUNT = 1_000_000_000
# Blanks multiply a wording's length. These two keep an inbox within MAX_INSTANCE_BYTES.
_MAX_BLANKS = 20
_Party = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
_BLANKS = ("amount", "party", "person", "company", "product", "site", "month")


def read_data(name: str) -> Any:
    return yaml.load(DATA.joinpath(name).read_bytes(), yaml.CSafeLoader)


class InboxAmount(FileModel):
    """The figure in a topic's emails, on which the policy may set a threshold."""

    low: Whole = Field(ge=5, le=_MAX_AMOUNT)
    """About the least that a threshold may be. Amounts lie on both sides of the threshold."""
    high: Whole = Field(ge=5, le=_MAX_AMOUNT)
    """About the most that a threshold may be."""
    unit: str = Field(default="", max_length=40)
    """A plural such as days, or %. By default the amount is money."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.low > self.high:
            raise ValueError(f"low is {self.low} and high is {self.high}: put the smaller first")
        return self


class InboxTopic(FileModel):
    """A heading of the policy. Its rule and its priority are drawn anew for each instance."""

    name: Line
    """The heading, such as Refunds. Use its words in its emails, and in no other topic's."""
    team: Line
    """The team whose head it may be delegated to, such as Finance."""
    amount: InboxAmount | None = None
    """The figure that {amount} stands for."""
    parties: list[_Party] = Field(default=[], max_length=200)
    """Three or more organisations that {party} may stand for. By default, ordinary businesses."""
    minor: bool = False
    """Whether its priority is 1 or 2. Otherwise it is 2 to 5."""
    may_ignore: bool = False
    """Whether a policy could reasonably say to ignore it."""

    @field_validator("parties")
    @classmethod
    def _enough(cls, parties: list[str]) -> list[str]:
        if parties and len(set(parties)) < max(3, len(parties)):
            raise ValueError("too few, or one is repeated: give three or more different names")
        return parties


class InboxWording(FileModel):
    """One way to write a situation, without greeting, deadline or signature.

    Subject and body may hold {amount}, {party}, {person}, {company}, {product}, {site} and {month}.
    """

    subject: str = Field(min_length=1, max_length=200)
    """The subject line."""
    body: Prose = Field(max_length=3000)
    """The text. It must not say who should deal with it, since the policy decides that."""

    @field_validator("subject", "body")
    @classmethod
    def _known_blanks(cls, text: str) -> str:
        try:
            parts = list(Formatter().parse(text))
        except ValueError:
            raise ValueError("a brace has no partner: write {{ or }} for a plain one") from None
        for _, name, form, conversion in parts:
            if name is not None and (name not in _BLANKS or form or conversion):
                known = ", ".join(f"{{{blank}}}" for blank in _BLANKS)
                raise ValueError(f"unknown or formatted blank {quoted(name)}: use {known}")
        return text

    @model_validator(mode="after")
    def _few_blanks(self) -> Self:
        if (count := len(self._each_blank())) > _MAX_BLANKS:
            raise ValueError(f"{count} blanks in the subject and body: use at most {_MAX_BLANKS}")
        return self

    def _each_blank(self) -> list[str]:
        return [name for _, name, _, _ in Formatter().parse(f"{self.subject} {self.body}") if name]

    @cached_property
    def blanks(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._each_blank()))


class InboxSituation(FileModel):
    """A reason to write to the chief executive."""

    name: Line
    """What it is, in a few words. Agents never see it."""
    topic: Line
    """The name of a built-in topic, or of one in this file."""
    split: Annotated[SplitName, any_case(SplitName)] = "train"
    """The pool that it joins."""
    sender: Annotated[_Sender, any_case(_Sender)] = "colleague"
    """An outsider writes from {party}."""
    companies: list[Annotated[Trade, any_case(Trade)]] = Field(default=[], max_length=20)
    """The kinds of company in which it can happen. By default, all."""
    wordings: list[InboxWording] = Field(min_length=1, max_length=50)
    """Ways to write it."""


@cache
def built_in_topics() -> list[InboxTopic]:
    return [InboxTopic.model_validate(topic) for topic in read_data("topics.yaml")]


def topics_by_name(added: Sequence[InboxTopic]) -> dict[str, InboxTopic]:
    """The built-in topics and these, by their folded names."""
    topics: dict[str, InboxTopic] = {}
    for topic in (*built_in_topics(), *added):
        if topics.setdefault(folded(topic.name), topic) != topic:
            raise ValueError(f"topics: {quoted(topic.name)} is already defined: use another name")
    return topics


def check_situations(added: Sequence[InboxTopic], situations: Sequence[InboxSituation]) -> None:
    topics = topics_by_name(added)
    for place, situation in enumerate(situations):
        topic = topics.get(folded(situation.topic))
        if topic is None:
            raise ValueError(
                f"situations[{place}].topic: unknown topic {quoted(situation.topic)}: define it "
                f"under topics, or use one of {', '.join(t.name for t in built_in_topics())}"
            )
        if not topic.amount and any("amount" in wording.blanks for wording in situation.wordings):
            raise ValueError(
                f"situations[{place}].wordings: the topic {quoted(topic.name)} has no amount: "
                "leave {amount} out, or use a topic that has one"
            )
