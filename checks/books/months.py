"""The levels, and months of them that are made without being played."""

from deskgym.authoring import Draws
from deskgym_books import Level1, Level2, Level3, Level4, Level5
from deskgym_books.month import Month

LEVELS = [Level1, Level2, Level3, Level4, Level5]
SPLITS = ("train", "test")


def months(level, seeds, splits=SPLITS):
    """Months with their clean tables, which a strategy may read in place of parsing the files."""
    return [
        Month(level.level, level.entries, split, Draws("books check", level.name, split, seed))
        for split in splits
        for seed in seeds
    ]


def seeds_for(level, seeds):
    """All of the seeds for a small level, and fewer for a large one."""
    return seeds[: max(1, len(seeds) * 300 // max(300, level.entries))]
