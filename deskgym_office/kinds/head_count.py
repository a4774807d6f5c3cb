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
        self.facts["other_party"] = self.idle("parties")
        people, total = [self.colleague() for _ in range(4)], draws.between(3, 12)
        heads = [0] * len(people)
        keen = draws.sample(range(len(people)), draws.between(3, 4))
        for _ in range(total):
            heads[draws.pick([number for number in keen if heads[number] < 5])] += 1

        def answer(person: Person, count: int, day: str, lead: str = "") -> Mail:
            text = self.say(
                ("no", "alone", "with_one", "with_more")[min(count, 3)], guests=count - 1
            )
            return draft.mail(person, self.say("answer_subject"), lead + text, day)

        first_heads, changer = list(heads), draws.between(0, len(people) - 1)
        if self.needs("latest_word"):
            first_heads[changer] = draws.pick([n for n in range(4) if n != heads[changer]])
        mails = [
            answer(person, count, draft.past(5, 9))
            for person, count in zip(people, first_heads, strict=True)
        ]
        if self.needs("latest_word"):
            lead = self.say("rethink") + " "
            mails.append(answer(people[changer], heads[changer], draft.past(1, 3), lead))
        mail = self.request(self.boss)
        self.look_up(party, *mails)
        self.expect(Figure(mail.id, total))
        self.trap(Figure(mail.id, sum(first_heads)))
