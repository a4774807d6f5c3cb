"""Makes up a month of invoices and payments, as clean tables, with each entry's right answer."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import product
from typing import Any

from deskgym.authoring import Draws
from deskgym_books.content import content, of_split
from deskgym_books.grading import Answer

Row = dict[str, Any]


@dataclass
class Supplier:
    """A firm that sends invoices, under any of its `names`."""

    names: list[str]
    prefix: str
    currency: str
    is_on_hold: bool
    unused_numbers: list[int]
    last_cents: int = 0


class Month:
    """Fills `tables` and `key`. Sums are in cents, and become `Decimal` euros in a table.

    All that the register shows of an invoice is drawn without regard to the invoice's story, so
    no id, date, amount or spelling there tells the answer.
    """

    def __init__(self, level: int, entries: int, split: str, draws: Draws) -> None:
        self.level, self.split, self.draws = level, split, draws
        self.words = {name: of_split(words, split) for name, words in content().words.items()}
        self.tables: dict[str, list[Row]] = defaultdict(list)
        self.key: dict[str, Answer] = {}
        self.close = date(draws.between(2025, 2028), draws.between(1, 12), 1) - timedelta(1)
        self.write_off = draws.pick([50, 100, 200, 500])
        self.tolerance = draws.pick([2, 3, 5, 10])
        self.rate_day = draws.pick(["invoice date", "delivery date"])
        self.company = f"{self.word('families')} {self.word('businesses')}"
        self._ids = iter(draws.sample(range(10_000, 100_000), 6 * entries))
        self._rates = self._make_rates()
        suppliers = self._make_suppliers(6 + entries // 40)
        deck = [story for start, cards in content().stories if start <= level for story in cards]
        stories = draws.shuffled(deck * (entries // len(deck) + 1))
        while len(self.key) < entries:
            story = stories.pop()
            is_last = len(self.key) == entries - 1
            if not (is_last and story in ("duplicate", "paid_together")):
                self._make_invoice(story, draws.pick(suppliers))
        for _ in range(entries // 6):
            self._make_other_line(draws.pick(suppliers))

    def word(self, name: str, **values: object) -> str:
        """One of this split's wordings of `name`, with the values filled in."""
        return self.draws.pick(self.words[name]).format(**values)

    def _make_rates(self) -> dict[tuple[str, date], Decimal]:
        """The rate in force on each day. Weekends and holidays have none of their own."""
        in_force: dict[tuple[str, date], Decimal] = {}
        points = content().rates
        for days_ago in range(70, -1, -1):
            day = self.close - timedelta(days_ago)
            if not in_force or (day.weekday() < 5 and self.draws.chance(0.95)):
                points = {name: old + self.draws.between(-60, 60) for name, old in points.items()}
                rates = {name: Decimal(value).scaleb(-4) for name, value in points.items()}
                self.tables["rates"].append({"date": day, **rates})
            in_force |= {(name, day): rate for name, rate in rates.items()}
            in_force["EUR", day] = Decimal(1)
        return in_force

    def _make_suppliers(self, count: int) -> list[Supplier]:
        draws, suppliers = self.draws, []
        pairs = draws.shuffled(list(product(self.words["families"], self.words["trades"])))
        # Suppliers share a narrow range of numbers, so a number alone names no invoice.
        first = draws.between(100, 9000)
        for _ in range(count):
            name_count = 2 if self.level >= 4 and draws.chance(0.25) else 1
            names = [" ".join([*pairs.pop(), self.word("forms")]) for _ in range(name_count)]
            is_foreign = self.level >= 3 and draws.chance(0.35)
            currency = draws.pick(list(content().rates)) if is_foreign else "EUR"
            is_on_hold = self.level >= 4 and draws.chance(0.08)
            numbers = draws.shuffled(range(first, first + 150))
            suppliers.append(Supplier(names, self.word("prefixes"), currency, is_on_hold, numbers))
            row = {"supplier": names[0], "other_name": "".join(names[1:])}
            self.tables["suppliers"].append(row | {"hold": "yes" if is_on_hold else "no"})
        return suppliers

    def _make_invoice(self, story: str, supplier: Supplier) -> None:
        draws, digits = self.draws, supplier.unused_numbers.pop()
        row, owed, objection = self._bill(supplier, digits)
        day, quoted = row["date"], self._spelled(supplier, digits)
        part = owed * draws.between(20, 80) // 100
        hair = draws.pick([-1, 1]) * draws.between(1, 2 * self.write_off)
        payments = {
            "paid": [owed],
            "part_paid": [part],
            "overpaid": draws.pick([[owed + part], [owed, owed]]),
            "nearly": [owed + hair],
            "split": draws.pick([[part, owed - part], [owed // 2, owed - owed // 2]]),
            "refunded": draws.pick([[owed, -part], [owed, -owed], [owed + part, -part]]),
            "duplicate": draws.pick([[], [owed]]),
            "rejected": draws.pick([[], [owed]]),
            "paid_late": draws.pick([[], [part]]),
        }.get(story, [])
        paid_on = day
        for cents in payments:
            paid_on = min(self.close, paid_on + timedelta(draws.between(0, 12)))
            self._pay(supplier, quoted, cents, paid_on)
        balance = owed - sum(payments)
        if story == "rejected":
            self._pay(supplier, quoted, owed, day)["state"] = self.word("failed")
        if story == "paid_late":
            self._pay(supplier, quoted, balance, self.close + timedelta(draws.between(1, 5)))
        if story == "paid_together":
            other_digits = supplier.unused_numbers.pop()
            other, other_owed, other_objection = self._bill(supplier, other_digits)
            both = f"{quoted}, {self._spelled(supplier, other_digits)}"
            short = draws.pick([0, other_owed // 3])
            self._pay(supplier, both, owed + other_owed - short, max(day, other["date"]))
            self._enter(other, self._answer(story, short, other_objection))
            balance = 0
        answer = self._answer(story, balance, objection)
        self._enter(row, answer)
        if story == "duplicate":
            name, number = draws.pick(supplier.names), self._spelled(supplier, digits)
            self._enter(row | {"supplier": name, "number": number}, answer)

    def _bill(self, supplier: Supplier, digits: int) -> tuple[Row, int, str]:
        """An invoice's row, the euro cents that it comes to, and any reason not to pay it."""
        draws = self.draws
        if not supplier.last_cents or draws.chance(0.85):  # The rest only look like duplicates.
            supplier.last_cents = draws.between(6_000, draws.pick([50_000, 300_000, 2_000_000]))
        cents = supplier.last_cents
        day = self.close - timedelta(draws.between(0, 45))
        delivered = day - timedelta(draws.between(0, 12))
        name = {"supplier": draws.pick(supplier.names)}
        row: Row = name | {"number": self._spelled(supplier, digits)}
        row |= {"date": day, "amount": _euros(cents)}
        objection = ""
        if self.level >= 2:
            row["order"] = f"PO-{next(self._ids)}"
            excess = self.tolerance * draws.pick([0] * 12 + [-2, -1, 0.5, 0.9, 1.1, 3])
            if draws.chance(0.08):
                objection = "no_order"
            else:
                ordered = _euros(round(cents / (1 + excess / 100)))
                self.tables["orders"].append({"order": row["order"], **name, "amount": ordered})
                objection = "over_order" if excess > self.tolerance else ""
        if self.level >= 3:
            row |= {"currency": supplier.currency, "delivered": delivered}
            for _ in range(draws.pick([0] * 16 + [1, 1, 2])):
                credit = cents * draws.between(5, 25) // 100
                cents -= credit
                note = {"credit": f"CN-{next(self._ids)}", **name, "amount": _euros(credit)}
                self.tables["credits"].append(note | {"number": self._spelled(supplier, digits)})
        rate = self._rates[supplier.currency, day if self.rate_day == "invoice date" else delivered]
        owed = int(cents / rate + Decimal("0.5"))
        return row, owed, "on_hold" if supplier.is_on_hold else objection

    def _answer(self, story: str, balance: int, objection: str) -> Answer:
        if story == "duplicate":
            return Answer("query", "duplicate", story)
        if abs(balance) <= self.write_off:
            return Answer("matched", "", story)
        if balance < 0 or objection:
            return Answer("query", "overpaid" if balance < 0 else objection, story)
        return Answer("payable", str(_euros(balance)), story)

    def _enter(self, row: Row, answer: Answer) -> None:
        entry = f"AP-{next(self._ids)}"
        self.tables["invoices"].append({"entry": entry, **row})
        self.key[entry] = answer

    def _spelled(self, supplier: Supplier, digits: int) -> str:
        spelling = self.draws.pick(content().words["spellings"]) if self.level >= 2 else "{}-{}"
        return spelling.format(supplier.prefix, digits, lower=supplier.prefix.lower())

    def _pay(self, supplier: Supplier, quoted: str, cents: int, day: date) -> Row:
        """Adds a bank line. Negative cents are a refund."""
        name = self.draws.pick(supplier.names)
        row: Row = {"transaction": f"T{next(self._ids)}", "date": day}
        row["party"] = name.upper().replace(".", "") if self.level >= 2 else name
        row["reference"] = self.word("payments" if cents > 0 else "refunds", number=quoted)
        row |= {"amount": _euros(-cents), "out": "", "in": ""}
        row["out" if cents > 0 else "in"] = _euros(abs(cents))
        if self.level >= 4:
            row["state"] = "booked"
        self.tables["bank"].append(row)
        return row

    def _make_other_line(self, supplier: Supplier) -> None:
        """A bank line that settles nothing here: an earlier month's invoice, or other business."""
        day = self.close - timedelta(self.draws.between(0, 45))
        quoted = self._spelled(supplier, supplier.unused_numbers.pop())
        row = self._pay(supplier, quoted, self.draws.between(6_000, 300_000), day)
        if self.draws.chance(0.4):
            row["party"], row["reference"] = self.word("other_lines").split(": ")


def _euros(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)
