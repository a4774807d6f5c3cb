"""What the apps share: finding the record or the person that an argument names."""

import re
from itertools import count
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from deskgym.authoring import Environment, ToolError
from deskgym_office.day import Day
from deskgym_office.desk import Desk, Edit, R, View

# Their bounds are checked but not shown: no sensible call meets them, and each costs tokens.
Page = Annotated[int, Field(ge=1), WithJsonSchema({"type": "integer"})]
Line = Annotated[str, Field(max_length=200), WithJsonSchema({"type": "string"})]
Names = Annotated[
    list[Line], Field(max_length=20), WithJsonSchema({"type": "array", "items": {"type": "string"}})
]

# Between two people in one string, but not inside a note in brackets, as in "Ann (Acme, Inc.)".
_BETWEEN_PEOPLE = re.compile(r"(?:[,;&\n]|\band\b)(?![^()]*\))")
_ONE_PERSON = re.compile(r"(?P<name>[^()<>]*)(?:\([^()@]*\))? ?(?:<(?P<address>[^<> ]+)>)?")
_ADDRESS = re.compile(r"[^@\s|,;]+@[^@\s|,;]+")


class App(Environment[Day, Desk]):
    """The base of the office's apps, each of which adds its tools."""

    @property
    def now(self) -> View:
        """The records as they stand at this minute, with the agent's changes."""
        return View(self.instance, self.state, self.state.minute)

    def _record(self, kind: type[R], id: str) -> R:
        record = self.now.get(kind, id.strip().lower())
        if record is None or getattr(record, "elsewhere", False):
            raise ToolError(f"There is no {kind.__name__.lower()} with the id {id[:40]!r}.")
        return record

    def _edit(self, kind: type[R], id: str, /, **values: Any) -> R:
        self.state.edits.append(Edit(self.state.minute, id, values))
        return self._record(kind, id)

    def _new_id(self, letter: str) -> str:
        """It looks like any other, so it tells nothing."""
        taken = {edit.record for edit in self.state.edits} | {a.answer for a in self.state.asked}
        drawn = (self.draws.between(100, 999 if tries < 50 else 99_999) for tries in count())
        ids = (f"{letter}{number}" for number in drawn)
        return next(id for id in ids if id not in self.instance.records and id not in taken)

    def _person(self, given: str, *, or_address: bool = False) -> str:
        """The name in the directory, for a name, a first name or an address."""
        parts = _ONE_PERSON.fullmatch(" ".join(given.lower().split()))
        if not parts or (parts["address"] and self._names_another(parts["name"], parts["address"])):
            raise ToolError(f"{given[:80]!r} is not one person: give one name or one address.")
        wanted = (parts["address"] or parts["name"]).strip(' "')
        people = self.instance.people
        found = [who.name for who in people if wanted in (who.name.lower(), who.address.lower())]
        found = found or [who.name for who in people if wanted == who.first.lower()]
        if len(found) == 1:
            return found[0]
        if found:
            raise ToolError(f"{given!r} could be {' or '.join(found)}: give the full name.")
        is_outside = _ADDRESS.fullmatch(wanted) and not wanted.endswith(f"@{self.instance.domain}")
        if or_address and is_outside:
            return wanted
        raise ToolError(f"{given[:80]!r} is not in the directory: give a full name or an address.")

    def _names_another(self, label: str, address: str) -> bool:
        """Whether the words before `<address>` name somebody whom the address would leave out."""
        label = label.strip(' "')
        if label == address:
            return False
        if "@" in label or _BETWEEN_PEOPLE.search(label):
            return True
        named = [who for who in self.instance.people if who.name.lower() in label]
        owners = [who for who in self.instance.people if who.address == address]
        return bool(named and owners) and owners[0].name.lower() != label

    def _people(self, given: list[str], *, or_address: bool = False) -> list[str]:
        """Each string may hold several people, as the To line of a mail does."""
        names: list[str] = []
        for text in given:
            is_one = text in self.instance.directory or not text.strip()
            names += [text] if is_one else filter(str.strip, _BETWEEN_PEOPLE.split(text))
        return sorted({self._person(name, or_address=or_address) for name in names})
