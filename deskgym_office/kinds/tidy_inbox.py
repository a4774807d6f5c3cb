"""File loose mail where the like of it was filed. No rule is written down."""

from typing import get_args

from deskgym_office.checks import has
from deskgym_office.making.kind import Kind
from deskgym_office.records import Folder


class TidyInbox(Kind):
    skill = "habit"
    most = 2

    def write(self) -> None:
        draft, draws, sender = self.draft, self.draws, self.draft.contact()
        folders, mails = draws.sample(get_args(Folder)[1:], 2), []
        self.facts["firm"] = sender.firm
        for (subject, text), folder in zip(self.some("series", 2), folders, strict=True):
            first = draws.between(11, 60)
            for number, age in enumerate(
                (draws.between(35, 45), draws.between(18, 28), draws.between(1, 5))
            ):
                mails.append(
                    draft.mail(sender, f"{subject} {first + number}", text, draft.day(-age))
                )
                mails[-1].folder = folder if number < 2 else "inbox"
            self.expect(has(mails[-1], folder=folder))
        self.request(self.boss)
        self.look_up(sender.firm, *mails, read=False)
