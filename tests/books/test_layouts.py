"""How a workbook's answers are read, in the layouts that agents and people use."""

import openpyxl
import pytest

from deskgym_books.grading import Answer, score_of
from deskgym_books.scripts import read_answers

HEAD = ["Entry", "Status", "To pay", "Reason"]
MATCHED, PAYABLE, QUERY = ROWS = [
    ["AP-10001", "matched"],
    ["AP-10002", "payable", 1234.5],
    ["AP-10003", "query", None, "no_order"],
]
ANSWERS = {"AP-10001": "matched", "AP-10002": "payable 1234.50", "AP-10003": "query no_order"}
LAYOUTS = {
    "plain": {"Close": [HEAD, *ROWS]},
    "titles, remarks and a total": {
        "Close": [["Close"], [], HEAD, ["Each entry is below."], *ROWS, ["Total", None, 1234.5]]
    },
    "moved to the right": {"Close": [[None, *row] for row in (HEAD, *ROWS)]},
    "other order and further columns": {
        "Close": [
            ["Reason", "Amount", "Bank status", "To pay", "Status", "Entry"],
            ["paid in full", 5, "payable", 0, "matched", "AP-10001"],
            [None, 9, "matched", 1234.5, "payable", "AP-10002"],
            ["no_order", 7, None, 7, "query", "AP-10003"],
        ]
    },
    "other spellings": {
        "Close": [
            ["ENTRY NO.", " status ", "Amount to pay (EUR)", "Query_reason"],
            [" ap10001", "Matched"],
            [10002, "PAYABLE ", 1234.4999999],
            ["AP 10003", "Queried", "-", "No order: PO-1 is not in the list"],
        ]
    },
    "a sheet for each status": {
        "Queries": [["Entry", "Reason"], ["AP-10003", "no_order"]],
        "Payable": [["Entry", "ToPay"], ["AP-10002", 1234.5]],
        "Matched": [["Entry"], ["AP-10001"]],
    },
    "a section for each status": {
        "Close": [
            *(["Matched invoices"], ["Entry", "Supplier"], ["AP-10001", "Holt"], []),
            *(["Payable"], ["To pay", "Entry"], [1234.5, "AP-10002"], []),
            *(["To be queried"], ["Entry", "Reason"], ["AP-10003", "no order"]),
        ]
    },
    "a summary, a copy and workings": {
        "Summary": [["Status", "Count"], ["matched", 1]],
        "Workings": [["Entry", "Bank status"], ["AP-10001", "booked"]],
        "Register": [["Entry", "Amount"], ["AP-10001", 5]],
        "Payable": [HEAD, PAYABLE],
        "All": [HEAD, *ROWS],
    },
}


@pytest.fixture
def read(tmp_path):
    def read(sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "close.xlsx")
        return read_answers.read(str(tmp_path / "close.xlsx"))

    return read


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_reasonable_layout_gives_the_same_answers(read, layout):
    assert read(LAYOUTS[layout]) == ANSWERS


@pytest.mark.parametrize(
    "text", ["1234.50", "1234,5", "1,234.50", "1.234,50 €", "EUR 1 234,50", "1'234.5", "1234.5000"]
)
def test_a_number_may_be_text(read, text):
    answers = read({"Close": [HEAD, ["AP-10002", "payable", text]]})
    assert answers == {"AP-10002": "payable 1234.50"}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["AP-10002", "payable", "1.234"]], "To pay must be one number"),
        ([["AP-10002", "payable", "12.50 or 13.50"]], "To pay must be one number"),
        ([["AP-10002", "payable", "12 13"]], "To pay must be one number"),
        ([["AP-10002", "payable", "=1000+234.5"]], "no formula without a saved value"),
        ([["AP-10002", "payable", True]], "To pay must be one number"),
        ([["AP-10002", "matched or payable", 5]], "Status must be one of"),
        ([["AP-10002", "not matched"]], "Status must be one of"),
        ([["AP-10002", "unmatched"]], "Status must be one of"),
        ([["AP-10002", "query", None, "duplicate, overpaid"]], "Reason must be one of"),
        ([PAYABLE, ["AP-10002", "matched"]], "two answers"),
        ([PAYABLE, ["AP-10002", "payable", 1234.51]], "two answers"),
    ],
)
def test_a_hedged_or_ambiguous_answer_is_unclear_and_says_why(read, rows, cause):
    (answer,) = read({"Close": [HEAD, *rows]}).values()
    assert answer.startswith("unclear: ")
    assert cause in answer


def test_a_second_column_of_answers_is_no_second_chance(read):
    rows = [[*HEAD, "Status", "To pay"], [*PAYABLE, None, "matched"], [*QUERY[:1], "payable", 1]]
    rows[2] += [None, None, 2]
    assert all(answer.startswith("unclear") for answer in read({"Close": rows}).values())


def test_a_wrong_or_invented_row_cancels_a_right_one_and_a_missing_row_does_not():
    key = {f"AP-1000{n}": Answer("matched", "", "paid") for n in range(4)}
    key["AP-10004"] = Answer("payable", "9.99", "unpaid")
    right = dict.fromkeys(key, "matched") | {"AP-10004": "payable 9.99"}
    assert (score_of(right, key).value, score_of(right, key).success) == (1, True)
    assert score_of(right | {"AP-99999": "matched"}, key).value == 0.8
    assert score_of(dict(list(right.items())[:4]), key).value == 0.8
    wrong = score_of(right | {"AP-10004": "payable 10.00"}, key)
    assert (wrong.value, wrong.success) == (0.6, False)
    assert wrong.components == {"paid": 1, "unpaid": 0}
    assert "AP-10004 | given: payable 10.00 | right: payable 9.99 (unpaid)" in wrong.feedback
