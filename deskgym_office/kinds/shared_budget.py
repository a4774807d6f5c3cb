"""Purchases draw on one budget, in the order in which they came."""

from deskgym_office.checks import Has, approved, rejected
from deskgym_office.making.kind import Kind
from deskgym_office.records import Item


class SharedBudget(Kind):
    skill = "fit"
    twists = ("latest_word",)
    app = "approvals"
    stands_alone = True

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        what = self.facts["what"] = draft.project()
        budget, wrong = self.amount(what, 200_000, 900_000, 10_000)
        while True:
            spent, *amounts = (budget // 1000 * draws.between(9, 45) * 10 for _ in range(5))
            fits = _fits(budget - spent, amounts)
            if not all(fits[:3]) and fits[:3] != _fits(wrong - spent, amounts[:3]):
                break
        titles = [f"{what}: {thing}" for thing in self.some("purchases", 5)]
        paid = draft.item(
            titles.pop(), self.colleague(), spent, status="approved", day=draft.past(12, 20)
        )
        items = [
            draft.item(titles.pop(), self.colleague(), cents, day=draft.day(number - 4))
            for number, cents in enumerate(amounts[:3])
        ]
        self.request(self.boss)
        self.look_up(what, paid, *items)
        self.expect(*map(_verdict, items, fits))
        self.trap(*map(_verdict, items, _fits(wrong - spent, amounts)))
        if self.setting.shared and draws.chance(0.6):
            buyer = self.colleague()
            mail = self.later(buyer, "another")
            item = draft.item(titles.pop(), buyer, amounts[3], day=draft.today, comes_with=mail.id)
            self.look_up(what, item)
            self.expect(_verdict(item, fits[3]))


def _fits(left: int, amounts: list[int]) -> list[bool]:
    fits = []
    for cents in amounts:
        fits.append(cents <= left)
        left -= cents * fits[-1]
    return fits


def _verdict(item: Item, fits: bool) -> Has:
    return approved(item) if fits else rejected(item, "over_limit")
