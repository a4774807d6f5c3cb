"""Decide leave so that no two of a small crew are off on the same day."""

from deskgym_office.checks import approved, rejected
from deskgym_office.making.kind import Kind
from deskgym_office.records import Item


class LeaveRequests(Kind):
    skill = "fit"
    app = "approvals"
    stands_alone = True

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        what = self.facts["what"] = self.take("crews")
        self.rule(what, team="Personnel")
        self.facts["other_what"] = self.idle("crews")
        # The verdicts are drawn first, or else the oldest request would be the likeliest to pass.
        verdicts = draws.shuffled([True, False, draws.chance(0.5)])
        while True:
            starts = [draws.between(50, 60) for _ in range(4)]
            spans = [range(start, start + draws.between(2, 4)) for start in starts]
            off, granted = set(spans[0]), []
            for span in spans[1:]:
                granted.append(off.isdisjoint(span))
                off.update(span if granted[-1] else ())
            if granted == verdicts:
                break

        def leave(span: range, day: str, status: str = "pending") -> Item:
            note = f"off from {draft.day(span[0])} to {draft.day(span[-1])} inclusive"
            person = draft.newcomer("Operations")
            return draft.item(f"Leave, {what}", person, None, note=note, day=day, status=status)

        booked = leave(spans[0], draft.past(10, 20), "approved")
        items = [leave(span, draft.day(number - 4)) for number, span in enumerate(spans[1:])]
        self.request(draft.head("Personnel"))
        self.look_up(what, booked, *items)
        for item, is_granted in zip(items, granted, strict=True):
            self.expect(approved(item) if is_granted else rejected(item, "clash"))
