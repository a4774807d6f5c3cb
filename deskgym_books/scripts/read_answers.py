"""Prints what a workbook says of each entry, as JSON, or exits with why it can't be read.

The agent made the workbook, so this runs in the sandbox, and never sees the key.
"""

import json
import re
import sys
import zipfile
from collections.abc import Iterator, Mapping, Sequence

import openpyxl

MAX_UNPACKED_BYTES = 32_000_000
MAX_CELLS = 2_000_000
MAX_ENTRIES = 10_000
HEADINGS = ("entry", "status", "to pay", "reason")
STATUSES = {"matched": "match(ed)?", "payable": "payables?|to pay", "query": "quer(y|ies|ied)"}
REASONS = {"duplicate": "duplicate", "overpaid": "over ?paid", "on_hold": "on ?hold"}
REASONS |= {"no_order": "no ?order", "over_order": "over ?order"}


def words(cell: object) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", str(cell or "")[:500].lower()))


def named(cell: object, forms: dict[str, str]) -> str:
    """The one status or reason that a cell names. `not matched` or `payable/query` names none."""
    text = words(cell)
    found = [name for name, form in forms.items() if re.search(rf"\b({form})\b", text)]
    is_denied = forms is STATUSES and re.search(r"\b(not?|non|un|partly|partially)\b", text)
    return found[0] if len(found) == 1 and not is_denied else ""


def columns_for(heading: str, row: tuple[object, ...]) -> list[int]:
    """`Status` wins over `Bank status`, which counts only where there is no better."""
    near = [i for i, cell in enumerate(row) if re.search(rf"\b{heading}\b", words(cell))]
    return [i for i in near if re.fullmatch(heading, words(row[i]))] or near


def euros(cell: object) -> str:
    """A number, or text such as `EUR 1.234,50`. `1.234` could mean two things, and gives none."""
    if type(cell) is int or type(cell) is float:
        return f"{cell:.2f}"
    text = re.sub(r"EUR|€|[\s'’](?=\d{3}\b)", "", str(cell).upper()).strip()
    found = re.fullmatch(r"(\d{1,9}|\d{1,3}(?:[.,]\d{3})+(?=[.,]))(?:[.,](\d\d?|\d{4,20}))?", text)
    return f"{float(re.sub('[.,]', '', found[1]) + '.' + (found[2] or '0')):.2f}" if found else ""


def answer_in(cells: Mapping[str, Sequence[object]], status_of_table: str) -> str:
    statuses = {named(cell, STATUSES) for cell in cells["status"]} - {""}
    if not any(cells["status"]) and status_of_table:
        statuses = {status_of_table}
    if len(statuses) != 1:
        return "unclear: Status must be one of matched, payable and query"
    if statuses == {"matched"}:
        return "matched"
    if statuses == {"payable"}:
        details = {euros(cell) for cell in cells["to pay"]} - {""}
        fault = "To pay must be one number, such as 1234.50, and no formula without a saved value"
    else:
        details = {named(cell, REASONS) for cell in cells["reason"]} - {""}
        fault = "Reason must be one of the policy's reasons"
    return f"{statuses.pop()} {details.pop()}" if len(details) == 1 else f"unclear: {fault}"


def answers_in(path: str) -> Iterator[tuple[str, str]]:
    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to more than {MAX_UNPACKED_BYTES:,} bytes")
    cell_count = 0
    for sheet in openpyxl.load_workbook(path, read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # A sheet's stated size may be wrong.
        columns: dict[str, list[int]] = {}
        status_of_table = named(sheet.title, STATUSES)
        for row in sheet.iter_rows(values_only=True):
            cell_count += len(row) + 1
            if cell_count > MAX_CELLS:
                raise ValueError(f"it has more than {MAX_CELLS:,} cells")
            cells = {name: [row[i] for i in columns[name] if i < len(row)] for name in columns}
            entries = " ".join(words(cell) for cell in cells.get("entry", []))
            filled = [cell for cell in row if cell is not None]
            if entry := re.match(r"(?:ap ?)?(\d{5})\b", entries):
                if columns["status"] or status_of_table:
                    yield f"AP-{entry[1]}", answer_in(cells, status_of_table)
            elif len(filled) == 1 and words(filled[0]) != "entry":  # a title or a remark
                status_of_table = named(filled[0], STATUSES) or status_of_table
            elif columns_for("entry", row):
                columns = {name: columns_for(name.replace(" ", " ?"), row) for name in HEADINGS}


def read(path: str) -> dict[str, str]:
    """An entry may be listed twice, as in a summary, if the clear answers agree."""
    answers: dict[str, set[str]] = {}
    for entry, answer in answers_in(path):
        answers.setdefault(entry, set()).add(answer)
    if not 0 < len(answers) <= MAX_ENTRIES:
        raise ValueError(f"it needs 1 to {MAX_ENTRIES:,} rows under the headings Entry and Status")
    verdicts = {}
    for entry, found in answers.items():
        clear = {answer for answer in found if not answer.startswith("unclear")}
        verdicts[entry] = min(clear or found) if len(clear) < 2 else "unclear: it has two answers"
    return verdicts


if __name__ == "__main__":
    try:
        print(json.dumps(read(sys.argv[1])))
    except Exception as error:  # A broken workbook can raise almost anything.
        sys.exit(f"{type(error).__name__}: {error}"[:300])
