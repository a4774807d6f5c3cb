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
        recipient = owner
        if self.draws.chance(0.5):
            recipient = draft.newcomer("Sales")
            owner.back, owner.cover = draft.day(self.draws.between(2, 8)), recipient.name
        mail = self.request(client)
        self.expect(Delivered(mail.id, [recipient.name]))
        self.trap(Delivered(mail.id, [wrong.name]))
