"""Book the first hour after the rest that the executive needs after something hard."""

from deskgym_office.checks import Declined, Hold, Meeting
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
        # The free time after it is the same whatever the rule says.
        longest = draws.pick((90, 120))
        fitting, too_long = list(range(30, longest + 1, 30)), [longest + 30, longest + 60]
        rest = draws.pick(too_long if self.needs("decline") else fitting)
        wrong = draws.pick([each for each in fitting if each != rest])
        other = draws.pick([each for each in fitting + too_long if each not in (rest, wrong)])
        self.facts |= {"what": what, "day": day, "minutes": 60}
        self.rule(what, rest, wrong, other, team="Personnel")
        end = diary.slot(draft, 0, 10 * 60 + 30, 13 * 60)
        strain = draft.event(what.capitalize(), day, end - 90, 90)
        diary.fill(draft, day, [guest], [(strain.start, end + longest + 60)], 60)
        self.allow(Hold(day, strain.start, end + rest))
        mail = self.request(guest)
        self.look_at(day)
        self.look_at(day, [guest])
        if self.needs("decline"):
            self.expect(Declined(mail.id, ["against_policy", "impossible"]))
        else:
            start = end + rest
            self.expect(Meeting([guest.name], day, 60, start, start, start + 60))
        self.trap(Meeting([guest.name], day, 60, end + wrong))
