"""Long checks of the books: `python -m checks.books`."""
