"""The reference solution. Its argument maps each column heading that offices use to a field."""

import csv
import json
import re
import sys
from collections import Counter, defaultdict
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Any

import openpyxl

FIELDS = json.loads(sys.argv[1])
MARKS = ("entry", "transaction", "credit", "order", "hold", "USD")  # The first one names a table.
FIGURES = dict(re.findall(r"^- ([\w -]+): (.+)$", Path("policy.md").read_text("utf-8"), re.M))


def pages(path: Path) -> list[list[Any]]:
    if path.suffix == ".xlsx":
        return [list(sheet.values) for sheet in openpyxl.load_workbook(path, read_only=True)]
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except UnicodeDecodeError:
        lines = path.read_text("cp1252").splitlines()
    return [list(csv.reader(lines, delimiter=max(",;|", key=lines[3].count)))]


def day(cell: Any, slashed: str) -> datetime:
    if isinstance(cell, datetime):
        return cell
    forms = {"/": slashed, ".": "%d.%m.%Y", " ": "%d %b %Y", "-": "%Y-%m-%d"}
    return datetime.strptime(cell, next(form for mark, form in forms.items() if mark in cell))


def number(cell: Any) -> Decimal:
    if not cell or not isinstance(cell, str):
        return Decimal(str(cell or 0))
    *whole, fraction = re.findall(r"\d+", cell)
    return Decimal(f"{'-' if re.search('[-(]', cell) else ''}{''.join(whole)}.{fraction}")


def plain(name: str | None) -> str:
    return re.sub(r"\W", "", name or "").casefold()


def invoices_in(name: str, text: str) -> list[tuple[str, str]]:
    supplier = main_names.get(plain(name), plain(name))
    return [(supplier, "".join(each)) for each in re.findall(r"([A-Z]+)\W?0*(\d+)", text.upper())]


tables: dict[str, list[dict[str, Any]]] = defaultdict(list)
for path in sorted(Path("exports").iterdir()):
    for page in pages(path):
        if "draft" in page[1][0].lower():
            continue
        slashed = "%m/%d/%Y" if re.search(r" \d\d/[23]\d/", page[1][0]) else "%d/%m/%Y"
        fields = [FIELDS[heading] for heading in page[3]]
        table = tables[next(mark for mark in MARKS if mark in fields)]
        for cells in page[4:]:
            if any(cells[1:]) and cells != page[3]:
                row = dict(zip(fields, cells, strict=False))
                days = {name: day(row[name], slashed) for name in {"date", "delivered"} & set(row)}
                table.append(row | days)

main_names = {plain(row["other_name"]): plain(row["supplier"]) for row in tables["hold"]}
on_hold = {plain(row["supplier"]) for row in tables["hold"] if row["hold"] == "yes"}
orders = {row["order"]: number(row["amount"]) for row in tables["order"]}
credits: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
for row in tables["credit"]:
    credits[invoices_in(row["supplier"], row["number"])[0]] += number(row["amount"])

balances = {}
for row in tables["entry"]:
    row["invoice"] = invoices_in(row["supplier"], row["number"])[0]
    owed = number(row["amount"]) - credits[row["invoice"]]
    if row.get("currency", "EUR") != "EUR":
        rate_day = row["date" if FIGURES["Rate day"] == "invoice date" else "delivered"]
        known = [rates for rates in tables["USD"] if rates["date"] <= rate_day]
        owed /= number(max(known, key=lambda rates: rates["date"])[row["currency"]])
    balances[row["invoice"]] = owed.quantize(Decimal("0.01"), ROUND_HALF_UP)

close = datetime.fromisoformat(FIGURES["Close date"])
for row in {row["transaction"]: row for row in tables["transaction"]}.values():
    quoted = [each for each in invoices_in(row["party"], row["reference"]) if each in balances]
    if quoted and row["date"] <= close and row.get("state", "booked") == "booked":
        paid = number(row.get("out")) - number(row.get("in")) - number(row.get("amount"))
        for invoice in quoted:
            share = paid if invoice == quoted[-1] else min(paid, balances[invoice])
            balances[invoice] -= share
            paid -= share

book = openpyxl.Workbook(write_only=True)
sheet = book.create_sheet("Close")
sheet.append(["Entry", "Status", "To pay", "Reason"])
counts = Counter(row["invoice"] for row in tables["entry"])
most = 1 + Decimal(FIGURES.get("Order tolerance", "0").rstrip("%")) / 100
for row in tables["entry"]:
    balance, order = balances[row["invoice"]], row.get("order")
    rules = {
        "duplicate": counts[row["invoice"]] > 1,
        "matched": abs(balance) <= number(FIGURES["Write-off limit"]),
        "overpaid": balance < 0,
        "on_hold": row["invoice"][0] in on_hold,
        "no_order": order and order not in orders,
        "over_order": order in orders and number(row["amount"]) > orders[order] * most,
    }
    verdict = next((name for name, fits in rules.items() if fits), "payable")
    if verdict in ("matched", "payable"):
        sheet.append([row["entry"], verdict, balance if verdict == "payable" else None])
    else:
        sheet.append([row["entry"], "query", None, verdict])
book.save("close.xlsx")
print(f"Wrote {len(tables['entry'])} entries to close.xlsx.")
