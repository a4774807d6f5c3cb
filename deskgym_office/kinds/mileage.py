"""Work out a claim from its distance and the rate."""

from deskgym_office.checks import approved
from deskgym_office.making.kind import Kind


class Mileage(Kind):
    skill = "work_out"
    twists = ("latest_word", "ask", "distrust")
    app = "approvals"
    stands_alone = True

    def write(self) -> None:
        what, low, high = self.take("limits")
        driver, distance = self.colleague(), self.draws.between(24, 190)
        self.facts |= {"what": what, "distance": distance}
        self.facts["other_what"] = self.idle("limits")[0]
        rate, wrong = self.amount(what, low, high, 1)
        is_return = not self.needs("ask") and self.draws.chance(0.5)
        note = self.say("each_way" if is_return else "in_all")
        if self.needs("ask"):
            note = "distance not filled in"
            self.leave_out("amount", self.say("answer"))
        claim = self.draft.item(f"Mileage by {what}", driver, None, note=note, needs_amount=True)
        self.look_up(what, claim)
        self.request(driver)
        distance *= 1 + is_return
        self.expect(approved(claim, distance * rate))
        self.trap(approved(claim, distance * wrong))
