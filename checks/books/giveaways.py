"""Nothing in an entry's own row tells whether it was paid.

A forest learns that from the row's place, id, number, date and amount on the train split, and is
tried on the test split. As a control, it is also told whether any bank line has the entry's amount.
"""

import re

from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

from checks.books.months import LEVELS, months, seeds_for

_STANDARD_ERRORS = 3.5


def _examples(level, seeds, split):
    features, labels = [], []
    for month in months(level, seeds_for(level, seeds), [split]):
        in_bank = {abs(row["amount"]) for row in month.tables["bank"]}
        register = sorted(month.tables["invoices"], key=lambda row: row["entry"])
        for place, row in enumerate(register):
            ids = re.findall(r"\d+", f"{row['entry']} {row['number']} {row.get('order', 0)}")
            age, amount = (month.close - row["date"]).days, row["amount"]
            own = [place, *ids, len(row["number"]), len(row["supplier"]), age, amount, amount % 1]
            features.append([*map(float, own), amount in in_bank])
            labels.append(month.key[row["entry"]].status == "matched")
    return features, labels


def _area_under_curve(train, test, columns):
    forest = RandomForestClassifier(30, min_samples_leaf=20, random_state=0)
    forest.fit([row[columns] for row in train[0]], train[1])
    return roc_auc_score(test[1], forest.predict_proba([row[columns] for row in test[0]])[:, 1])


def run(seeds):
    rows, faults = [], []
    for level in LEVELS:
        train, test = _examples(level, seeds, "train"), _examples(level, seeds, "test")
        blind = _area_under_curve(train, test, slice(-1))
        control = _area_under_curve(train, test, slice(None))
        count, matched = len(test[1]), sum(test[1])
        chance = 0.5 + _STANDARD_ERRORS * ((count + 1) / (12 * matched * (count - matched))) ** 0.5
        rows.append([level.name, count, f"{blind:.3f}", f"{chance:.3f}", f"{control:.3f}"])
        if not blind < chance < control:
            faults.append(f"{level.name}: the forest beats chance, or its control does not")
    return ["scenario", "entries", "area under the curve", "limit", "control"], rows, faults
