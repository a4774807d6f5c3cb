"""The day itself: time passes, mail arrives, and people answer."""

from typing import Annotated, ClassVar

from pydantic import Field

from deskgym.authoring import ToolError, tool
from deskgym_office.apps.app import App, Line
from deskgym_office.desk import Asking, Declining
from deskgym_office.records import Mail, Missing, Refusal
from deskgym_office.rows import mail_row
from deskgym_office.units import clock

OPENS, CLOSES = 8 * 60, 18 * 60
ANSWER_MINUTES = 8, 25


class ClockApp(App):
    """The day's clock, and the tools that belong to no app, such as `ask` and `wait`."""

    minutes_per_call: ClassVar[int] = 1

    @tool
    def ask(self, person: Line, mail: str, missing: Missing) -> str:
        """Asks someone for what a mail leaves open, or to confirm it. The answer comes by mail."""
        name, thread = self._person(person), self._record(Mail, mail).thread
        if back := self.instance.directory[name].back:
            raise ToolError(f"{name} is away, and back on {back}.")
        now = self.state.minute
        answered = now + max(self.minutes_per_call, self.draws.between(*ANSWER_MINUTES))
        self.state.asked.append(Asking(now, name, thread, missing, self._new_id("m"), answered))
        return f"Asked {name}."

    @tool
    def decline(self, mail: str, reason: Refusal) -> str:
        """Turns down the request in a mail, for good."""
        found = self._record(Mail, mail)
        if found.thread in self.now.declined:
            raise ToolError("You have declined that already.")
        self.state.declined.append(Declining(self.state.minute, found.thread, reason))
        return f"Declined {found.id}."

    @tool
    def wait(self, minutes: Annotated[int, Field(ge=1)] | None = None) -> str:
        """Waits until the next mail comes, `minutes` have passed, or the day is over."""
        desk = self.state
        until = desk.minute + self.minutes_per_call
        # Only once for each mail, so that one which is left unread on purpose blocks nothing.
        if unread := [mail.id for mail in self.now.unread if mail.minute > desk.waited]:
            desk.waited = until
            return f"You have unread mail: {', '.join(unread)}."
        coming = [mail.minute for mail in self.instance.todays_mail]
        coming += [ask.answered for ask in desk.asked]
        limit = CLOSES if minutes is None else min(CLOSES, desk.minute + minutes)
        desk.waited = max(until, min([limit, *(at for at in coming if at > desk.minute)]))
        desk.minute = desk.waited - self.minutes_per_call
        return "You wait."

    @tool
    def finish(self) -> str:
        """Ends your day. Whatever is still to come goes undone."""
        self.end()
        return "You leave."

    def after_step(self) -> str:
        """Moves the clock on, and ends the day at closing time. Gives the time and any new mail."""
        desk = self.state
        desk.minute = min(CLOSES, desk.minute + self.minutes_per_call)
        unread, lines = self.now.unread, []
        if new := [mail for mail in unread if mail.minute > desk.announced]:
            lines = ["New mail:", *(mail_row(mail, self.instance, True) for mail in new)]
        desk.announced = desk.minute
        if desk.minute == CLOSES:
            self.end()
            lines.append("The day is over.")
        count = f", {len(unread)} unread" if unread else ""
        return "\n".join((*lines, f"[{clock(desk.minute)}{count}]"))
