"""Mail, and the directory."""

import re
from typing import Annotated, Literal

from pydantic import Field, WithJsonSchema

from deskgym.authoring import ToolError, tool
from deskgym_office.apps.app import App, Line, Names, Page
from deskgym_office.desk import Sent
from deskgym_office.figures import counts_other_things, figures_in
from deskgym_office.records import Document, Folder, Mail
from deskgym_office.rows import cell, letter, mail_row, paged, person_row, row
from deskgym_office.search import Query
from deskgym_office.units import clock

Text = Annotated[str, Field(max_length=10_000), WithJsonSchema({"type": "string"})]
Number = Annotated[float, Field(allow_inf_nan=False)]

# With this much text, the state stays within its limit however the text is escaped.
_MOST_CHARACTERS_A_DAY = 250_000
_SOUNDS_LIKE_A_QUESTION = re.compile(
    r"\?|\b(?:let me know|tell me|please (?:confirm|clarify|specify|advise))\b", re.IGNORECASE
)


class MailApp(App):
    """The tools that read, send and file mail, and look people up."""

    @tool
    def list_mail(
        self, folder: Literal["unread", "sent", Folder] = "unread", page: Page = 1
    ) -> str:
        """Lists a folder, newest first."""
        if folder == "sent":
            numbered = list(enumerate(self.state.sent, 1))[::-1]
            return paged("Sent", numbered, page, 20, lambda pair: _sent_row(*pair))
        now = self.now
        unread = {mail.id for mail in now.unread}
        found = now.unread[::-1] if folder == "unread" else now.mail
        found = [mail for mail in found if folder in ("unread", mail.folder)]
        return paged("Mail", found, page, 20, lambda m: mail_row(m, now.day, m.id in unread))

    @tool
    def search_mail(self, query: Line, page: Page = 1) -> str:
        """Searches all mail received, old and new. Best matches first."""
        now, words = self.now, Query(query)
        unread = {mail.id for mail in now.unread}
        found = words.ranked(now.mail, lambda m: f"{m.sender} {m.address} {m.subject} {m.text}")

        def show(mail: Mail) -> str:
            signer = mail.sender.split()[0]
            lines = mail.text.splitlines()
            text = "\n".join(line for line in lines if signer not in line or line.endswith("."))
            return mail_row(mail, now.day, mail.id in unread, words.preview(text or mail.text))

        return paged("Mail", found, page, 8, show)

    @tool
    def read_mail(self, mail: str) -> str:
        """Shows a mail, given its id."""
        for number, sent in enumerate(self.state.sent, 1):
            if mail.strip().lower() == f"s{number}":
                return "\n".join((_sent_row(number, sent), *map(cell, sent.text.splitlines())))
        found = self._record(Mail, mail)
        if found.day == self.instance.today and found.id not in self.state.read:
            self.state.read.append(found.id)
        return letter(found)

    @tool
    def send_mail(self, to: Names, subject: Line, text: Text, attach: str = "") -> str:
        """Sends a new mail. `attach` is a document's id."""
        return self._send(to, subject, text, self._attached(attach))

    @tool
    def reply(self, mail: str, text: Text, figure: Number | None = None, attach: str = "") -> str:
        """Replies to the sender. If a number was asked for, give it as `figure`."""
        found = self._record(Mail, mail)
        subject = f"Re: {found.subject.removeprefix('Re: ')}"
        in_words = figures_in(text) if figure is None else set()
        # Once a figure was given, a number in a later reply more likely explains than replaces it.
        was_given = any(
            sent.thread == found.thread and sent.figure is not None for sent in self.state.sent
        )
        is_in_words = len(in_words) == 1 and not was_given and not counts_other_things(text)
        if is_in_words:
            (figure,) = in_words
        attached = self._attached(attach)
        result = self._send(
            [found.address], subject, text, attached, found.thread, figure, is_in_words
        )
        if in_words and not is_in_words:
            result += "\nNo figure was taken from it. If you meant one, reply with it as `figure`."
        return result

    @tool
    def forward(self, mail: str, to: Names, text: Text = "") -> str:
        """Forwards a mail."""
        found = self._record(Mail, mail)
        return self._send(to, f"Fwd: {found.subject}", text, [found.id])

    @tool
    def file_mail(self, mail: str, folder: Folder) -> str:
        """Moves a mail to a folder."""
        found = self._record(Mail, mail)
        if found.id not in self.instance.records:
            raise ToolError("Answers to your questions stay in the inbox.")
        return "Filed.\n" + mail_row(
            self._edit(Mail, found.id, folder=folder), self.instance, False
        )

    @tool
    def find_people(self, query: Line, page: Page = 1) -> str:
        """Searches the directory of colleagues and outside contacts."""
        found = Query(query).filtered(
            self.instance.people, lambda p: f"{p.name} {p.role} {p.team} {p.firm} {p.address}"
        )
        return paged("People", found, page, 10, person_row)

    def _attached(self, document: str) -> list[str]:
        return [self._record(Document, document).id] if document else []

    def _send(
        self,
        to: list[str],
        subject: str,
        text: str,
        carries: list[str],
        thread: str = "",
        figure: float | None = None,
        is_in_words: bool = False,
    ) -> str:
        names = self._people(to, or_address=True)
        if not names:
            raise ToolError("Name at least one recipient.")
        if len(text) + sum(len(mail.text) for mail in self.state.sent) > _MOST_CHARACTERS_A_DAY:
            raise ToolError(f"A day's mail may hold {_MOST_CHARACTERS_A_DAY:,} characters.")
        sent = Sent(
            self.state.minute, names, cell(subject), text, carries, thread, figure, is_in_words
        )
        self.state.sent.append(sent)
        result = "Sent.\n" + _sent_row(len(self.state.sent), sent)
        if not _SOUNDS_LIKE_A_QUESTION.search(text):
            return result
        if "ask" in (self.tools() or ()):
            return f"{result}\nMail gets no answer. To get one, call ask."
        return f"{result}\nNobody will answer today. All that you need is on record."


def _sent_row(number: int, mail: Sent) -> str:
    return row(
        f"s{number}",
        mail.subject,
        to=", ".join(mail.to),
        at=clock(mail.minute),
        attached=", ".join(mail.carries),
        figure="" if mail.figure is None else f"{mail.figure:.10g}",
    )
