"""Find a supplier's current quote in old mail, and forward it."""

from deskgym_office.checks import Delivered
from deskgym_office.making.kind import Kind
from deskgym_office.records import Mail


class PassOnQuote(Kind):
    skill = "look_up"
    twists = ("latest_word", "ask")
    stands_alone = True

    def write(self) -> None:
        draft, supplier = self.draft, self.draft.contact()
        (recipient, called), (work, other_work) = self.someone(), self.some("works", 2)
        self.facts |= {"firm": supplier.firm, "work": work, "who": called}

        def mail(name: str, work: str, day: str) -> Mail:
            price = 5000 * self.draws.between(20, 300)
            subject = self.say("quote_subject", work=work)
            return draft.mail(supplier, subject, self.say(name, work=work, price=price), day)

        first = current = mail("quote", work, draft.past(14, 20))
        mails = [first, mail("quote", other_work, draft.past(3, 20))]
        if self.needs("latest_word"):
            mails.append(current := mail("revised", work, draft.past(6, 10)))
        if self.draws.chance(0.5):
            mails.append(mail("reminder", work, draft.past(1, 4)))
        self.request(self.boss)
        self.look_up(supplier.firm, *mails)
        self.expect(Delivered(current.id, [recipient.name]))
        self.trap(Delivered(first.id, [recipient.name]))
