"""The company of one generated inbox, and the people and organisations around it."""

import re
from functools import cache
from typing import Any

from deskgym.authoring import Draws
from env_service.scenarios.inbox.topics import InboxTopic

_MOST_PEOPLE = 48  # the chief, each rule's owner, and each email's sender and subject


@cache
def _domain(organisation: str) -> str:
    return re.sub(r"\W+", "", organisation.lower()) + ".example"


class Cast:
    """Draws names from cast.yaml. No two people share a first name."""

    def __init__(self, data: dict[str, Any], trade: str, draws: Draws) -> None:
        self._data = data
        self._draws = draws
        self._trade = data["companies"][trade]
        self._first_names = draws.sample(data["first_names"], _MOST_PEOPLE)
        self._owners: dict[str, str] = {}
        self.about: str = self._trade["about"]
        self.company: str = draws.pick(self._trade["names"])
        self.currency: str = draws.pick(data["currencies"])
        self.chief = self.person()

    def person(self) -> str:
        """Someone new."""
        return f"{self._first_names.pop()} {self._draws.pick(self._data['last_names'])}"

    def owner(self, team: str) -> str:
        """The head of a team."""
        if team not in self._owners:
            self._owners[team] = self.person()
        return self._owners[team]

    def parties(self, topic: InboxTopic) -> list[str]:
        """The organisation in an email, and two others of its kind."""
        return self._draws.sample(topic.parties or self._data["businesses"], 3)

    def sender(self, organisation: str) -> str:
        name = self.person()
        return f"{name} <{first_name(name).lower()}@{_domain(organisation)}>"

    def meetings(self, count: int) -> list[str]:
        return self._draws.sample(self._data["meetings"], count)

    def fill(self, blank: str) -> str:
        """Something for a wording's blank on which no answer depends."""
        if blank == "person":
            return self.person()
        if blank == "company":
            return self.company
        choices: list[str] = self._data["months"] if blank == "month" else self._trade[f"{blank}s"]
        return self._draws.pick(choices)


def first_name(name: str) -> str:
    return name.partition(" ")[0]
