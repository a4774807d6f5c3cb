"""Forward a client's mail to the owner of the account or, if they are away, to their cover."""

from deskgym_office.checks import Delivered
from deskgym_office.making.kind import Kind


class RouteEnquiry(Kind):
    skill = "look_up"
    twists = ("latest_word", "distrust")

    def write(self) -> None:
        draft, client = self.draft, self.draft.contact()
        owner, wrong, other = (draft.newcomer("Sales") for _ in range(3))
        self.facts |= {"firm": client.firm, "matter": self.say("matters")}
        self.rule(client.firm, owner, wrong, other, team="Sales")
        self.look_up(owner.name, owner)
        for person in (owner, wrong, other):
            if self.draws.chance(0.4):
                person.back = draft.day(self.draws.between(2, 8))
                person.cover = draft.newcomer("Sales").name
        mail = self.request(client)
        self.expect(Delivered(mail.id, [owner.cover or owner.name]))
        self.trap(Delivered(mail.id, [wrong.cover or wrong.name]))
