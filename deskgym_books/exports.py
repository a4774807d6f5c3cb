"""Turns a month's clean tables into files as accounting programs and banks export them."""

import csv
import io
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from deskgym_books.content import Style, content, of_split
from deskgym_books.month import Month, Row


@dataclass
class Export:
    """One file. Each page is CSV text: a sheet of a workbook, or a stretch of a CSV file."""

    name: str
    pages: dict[str, str]
    encoding: str = "utf-8"

    def to_bytes(self) -> bytes:
        """The file, which is the same whenever it is written."""
        if self.name.endswith(".xlsx"):
            return _workbook(self.pages)
        return "".join(self.pages.values()).encode(self.encoding)


def exports_of(month: Month, files: Mapping[str, int]) -> list[Export]:
    """Spreads each table over as many files as `files` says. Level 1 has one workbook for all."""
    styles = [style for style in content().styles if style.level <= month.level]
    if month.level == 1:
        style, banner = styles[0], month.word("banners")
        tables = {name: _parts(month, name, 1)[0] for name in files}
        pages = {name: _page(month, name, tables[name], style, banner) for name in files}
        return [Export("books.xlsx", pages)]
    exports = []
    for table, count in files.items():
        parts = [(part, "banners") for part in _parts(month, table, count)]
        if table == "invoices" and month.level >= 5:
            draft = [row | {"amount": row["amount"] + 100} for row in parts[0][0][::2]]
            parts = month.draws.shuffled([*parts, (draft, "drafts")])
        for number, (rows, banners) in enumerate(parts, 1):
            style, banner = month.draws.pick(styles), month.word(banners)
            page_count = month.draws.between(1, 3) if month.level >= 3 else 1
            pages = {
                f"Page {index}": _page(month, table, page, style, banner)
                for index, page in enumerate(_cut(rows, page_count), 1)
            }
            stem = f"{table}_{number}" if len(parts) > 1 else table
            exports.append(Export(f"{stem}.{style.suffix}", pages, style.encoding))
    return exports


def _parts(month: Month, table: str, count: int) -> list[list[Row]]:
    # The first cell is a random id, so the order in which the rows were made is lost.
    rows = sorted(month.tables[table], key=lambda row: str(next(iter(row.values()))))
    if table != "bank":
        return _cut(rows, count)
    rows.sort(key=lambda row: row["date"])
    return _cut(rows, count, overlap=len(rows) // 20)


def _cut(rows: list[Row], count: int, overlap: int = 0) -> list[list[Row]]:
    size = len(rows) // count + 1
    return [rows[start : start + size + overlap] for start in range(0, len(rows), size)]


def _page(month: Month, table: str, rows: list[Row], style: Style, banner: str) -> str:
    fields = [field for field in rows[0] if table != "bank" or field not in style.bank_lacks]
    # One style has the same headings on every page.
    choice = content().styles.index(style) + month.close.month
    wordings = [of_split(content().headings[field], month.split) for field in fields]
    title = content().titles[table][choice % len(content().titles[table])]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=style.delimiter)
    writer.writerow([f"{month.company}: {title}"])
    writer.writerows([[f"{banner} {month.close.strftime(style.dates[0])}"], []])
    writer.writerow(each[choice % len(each)] for each in wordings)
    writer.writerows([_cell(month, row[field], style) for field in fields] for row in rows)
    writer.writerows([[f"Lines on this page: {len(rows)}"], []])
    return text.getvalue()


def _cell(month: Month, value: object, style: Style) -> str:
    if isinstance(value, date):
        return value.strftime(month.draws.pick(style.dates))
    if not isinstance(value, Decimal):
        return str(value)
    sample = month.draws.pick(style.amounts)
    thousands, point = sample[1:-6], sample[-3]
    text = f"{abs(value):,}".translate({ord(","): thousands, ord("."): point})
    return style.negative.format(text) if value < 0 else text


def _workbook(pages: Mapping[str, str]) -> bytes:
    from openpyxl import Workbook  # An extra, which a stack that never plays the books may lack.
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook(write_only=True)
    book.properties.created = book.properties.modified = datetime(2025, 1, 1)
    for name, text in pages.items():
        sheet = book.create_sheet(name)
        for row in csv.reader(io.StringIO(text)):
            sheet.append([_typed(cell) for cell in row])
    # `Workbook.save` would stamp the time on the workbook, and a zip file does so on each part.
    stamped, fixed = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(stamped, "w")).save()
    with zipfile.ZipFile(stamped) as source, zipfile.ZipFile(fixed, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return fixed.getvalue()


def _typed(cell: str) -> date | float | str | None:
    """Plain dates and numbers get cells of their type. Any other spelling stays text."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
        return date.fromisoformat(cell)
    return float(cell) if re.fullmatch(r"-?\d+(\.\d+)?", cell) else cell or None
