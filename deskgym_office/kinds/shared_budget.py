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
        what = self.facts["what"] = self.facts["project"] = draft.project()
        one_comes_later = self.setting.shared and draws.chance(0.6)
        spent, *amounts = (
            1000 * draws.between(40, 250) for _ in range(5 if one_comes_later else 4)
        )
        budget, wrong, other = draws.sample(self._budgets(spent, amounts), 3)
        self.rule(what, budget, wrong, other, team="Finance")
        fits = _fits(budget - spent, amounts)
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
        if one_comes_later:
            buyer = self.colleague()
            mail = self.later(buyer, "another")
            item = draft.item(titles.pop(), buyer, amounts[3], day=draft.today, comes_with=mail.id)
            self.look_up(what, item)
            self.expect(_verdict(item, fits[3]))

    def _budgets(self, spent: int, amounts: list[int]) -> list[int]:
        """A round budget for each way in which the purchases could be decided."""
        sums = [spent]
        for cents in amounts:
            sums += [total + cents for total in sums]
        rounded = (10_000 * (total // 10_000 + self.draws.between(1, 2)) for total in sums)
        return list({tuple(_fits(budget - spent, amounts)): budget for budget in rounded}.values())


def _fits(left: int, amounts: list[int]) -> list[bool]:
    fits = []
    for cents in amounts:
        fits.append(cents <= left)
        left -= cents * fits[-1]
    return fits


def _verdict(item: Item, fits: bool) -> Has:
    return approved(item) if fits else rejected(item, "over_limit")
