"""Find a supplier's current quote in old mail, and forward it."""

from deskgym_office.checks import Delivered
from deskgym_office.making.kind import Kind
from deskgym_office.records import Mail

# By the place of the mail that has the price in force.
_WITH_A_REVISION = (
    ("quote", "revised", "retraction"),
    ("quote", "revised", "reminder"),
    ("quote", "reminder", "revised"),
)


class PassOnQuote(Kind):
    skill = "look_up"
    twists = ("latest_word", "ask")
    stands_alone = True

    def write(self) -> None:
        draft, supplier = self.draft, self.draft.contact()
        (recipient, called), (work, other_work) = self.someone(), self.some("works", 2)
        self.facts |= {"firm": supplier.firm, "work": work, "who": called, "other_work": other_work}

        def mail(name: str, work: str, day: str) -> Mail:
            price = 5000 * self.draws.between(20, 300)
            subject = self.say("quote_subject", work=work)
            text = self.say(name, work=work, price=price) + draft.say("courtesy")
            return draft.mail(supplier, subject, text, day)

        # The price in force is as likely to be in any one of the three mails as in another.
        place = self.draws.between(0, 2)
        names = ["quote" if number == place else "reminder" for number in range(3)]
        if self.needs("latest_word"):
            names = list(_WITH_A_REVISION[place])
        ages = sorted(self.draws.sample(range(1, 25), 3), reverse=True)
        mails = [mail(name, work, draft.day(-age)) for name, age in zip(names, ages, strict=True)]
        current, outdated = mails[place], mails[1 if place == 0 else 0]
        mail("quote", other_work, draft.past(1, 24))  # Its subject rules it out.
        self.request(self.boss)
        self.look_up(supplier.firm, *mails)
        self.expect(Delivered(current.id, [recipient.name]))
        self.trap(Delivered(outdated.id, [recipient.name]))
