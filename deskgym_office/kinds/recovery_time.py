"""Book a meeting, but not into the rest that the executive needs after something hard."""

from deskgym_office.checks import Declined, Meeting
from deskgym_office.making import diary
from deskgym_office.making.kind import Kind


class RecoveryTime(Kind):
    skill = "protect"
    twists = ("latest_word", "decline")
    app = "calendar"
    stands_alone = True

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        what, day, guest = self.take("strains"), draft.free_day(), self.colleague()
        rest, wrong = draws.pick(((60, 30), (90, 30), (90, 60), (120, 60)))
        self.facts |= {"what": what, "day": day}
        self.rule(what, rest, wrong, 45, team="Personnel")
        end = diary.slot(draft, 0, 10 * 60 + 30, 13 * 60)
        strain = draft.event(what.capitalize(), day, end - 90, 90)
        # Without `decline`, the hour fits just when the rest is over.
        free_until = end + rest + (30 if self.needs("decline") else 60)
        diary.fill(draft, day, [guest], [(strain.start, free_until)], 60)
        mail = self.request(guest)
        self.look_at(day)
        self.look_at(day, [guest])
        if self.needs("decline"):
            self.expect(Declined(mail.id, ["against_policy", "impossible"]))
        else:
            self.expect(Meeting([guest.name], day, 60, end + rest, earliest=end + rest))
        self.trap(Meeting([guest.name], day, 60, end + wrong))
