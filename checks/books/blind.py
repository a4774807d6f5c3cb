"""Strategies that never match an invoice with the bank score under 10%."""

from statistics import mean

from checks.books.months import LEVELS, months, seeds_for
from deskgym.authoring import Draws
from deskgym_books.grading import score_of

LIMIT = 0.1


def _at_face_value(row):
    return f"payable {row['amount']}"


def _at_random(row):
    return Draws(row["entry"]).pick(["matched", "query duplicate", _at_face_value(row)])


def _by_age(row):
    return "matched" if row["date"].day < 15 else _at_face_value(row)


# Each gives its answer for one row of the register, or nothing.
STRATEGIES = {
    "all matched": lambda row: "matched",
    "all payable": _at_face_value,
    "all duplicates": lambda row: "query duplicate",
    "all overpaid": lambda row: "query overpaid",
    "at random": _at_random,
    "by date": _by_age,
    "a fifth matched": lambda row: "matched" if row["entry"][-1] in "01" else "",
}


def _score(month, strategy):
    answers = {row["entry"]: strategy(row) for row in month.tables["invoices"]}
    return score_of({entry: said for entry, said in answers.items() if said}, month.key).value


def run(seeds):
    rows, faults = [], []
    for level in LEVELS:
        made = months(level, seeds_for(level, seeds))
        scores = {
            name: mean(_score(month, strategy) for month in made)
            for name, strategy in STRATEGIES.items()
        }
        rows.append([level.name, *(f"{score:.1%}" for score in scores.values())])
        faults += [f"{level.name}: {name}" for name, score in scores.items() if score >= LIMIT]
    return ["scenario", *STRATEGIES], rows, faults
