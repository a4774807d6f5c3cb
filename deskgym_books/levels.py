"""The five scenarios."""

from deskgym_books.books import Books


class Level1(Books):
    """Match 20 invoices with the bank, in one workbook."""

    name = "books/level-1"
    level, entries, files = 1, 20, {"invoices": 1, "bank": 1}


class Level2(Books):
    """80 invoices in 3 files, with orders, split payments, decimal commas and mixed dates."""

    name = "books/level-2"
    level, entries, files = 2, 80, {**Level1.files, "orders": 1}


class Level3(Books):
    """300 invoices in 5 files, with credit notes, refunds and dated exchange rates."""

    name = "books/level-3"
    level, entries, files = 3, 300, {**Level2.files, "credits": 1, "rates": 1}


class Level4(Books):
    """1,200 invoices in 8 files, with renamed suppliers, failed payments and overlaps."""

    name = "books/level-4"
    level, entries, files = 4, 1200, {**Level3.files, "invoices": 2, "bank": 2, "suppliers": 1}


class Level5(Books):
    """5,000 invoices in 12 files, with a stale draft and payments that cover two invoices."""

    name = "books/level-5"
    level, entries, files = 5, 5000, {**Level4.files, "invoices": 3, "bank": 4}
