"""The books: a month-end close, done with a shell and spreadsheets. docs/books.md is the guide."""

from deskgym_books.books import Books
from deskgym_books.levels import Level1, Level2, Level3, Level4, Level5

__all__ = ["Books", "Level1", "Level2", "Level3", "Level4", "Level5"]
