"""Count who is coming, from the answers in old mail."""

from deskgym_office.checks import Figure
from deskgym_office.making.kind import Kind
from deskgym_office.records import Mail, Person


class HeadCount(Kind):
    skill = "work_out"
    twists = ("latest_word",)
    stands_alone = True

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        party = self.facts["party"] = self.take("parties")
        people = [self.colleague() for _ in range(draws.between(3, 4))]
        heads = [0, draws.between(2, 5), *(draws.between(1, 4) for _ in people[2:])]

        def answer(person: Person, count: int, day: str, lead: str = "") -> Mail:
            text = self.say(
                ("no", "alone", "with_one", "with_more")[min(count, 3)], guests=count - 1
            )
            return draft.mail(person, self.say("answer_subject"), lead + text, day)

        mails = [
            answer(person, n, draft.past(5, 9)) for person, n in zip(people, heads, strict=True)
        ]
        first_total = sum(heads)
        if self.needs("latest_word"):
            number = draws.between(0, 2)
            heads[number] = draws.pick([count for count in range(4) if count != heads[number]])
            mails.append(
                answer(people[number], heads[number], draft.past(1, 3), self.say("rethink") + " ")
            )
        mail = self.request(self.boss)
        self.look_up(party, *mails)
        self.expect(Figure(mail.id, sum(heads)))
        self.trap(Figure(mail.id, first_total))
