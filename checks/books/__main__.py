"""Runs one of the books' checks, prints its table, and fails if it finds a fault."""

import argparse
import sys
from importlib import import_module

from checks.office.playing import table

# How many seeds of each split a check plays on levels 1 to 3, unless told.
CHECKS = {"solvable": 5, "blind": 100, "giveaways": 100}

parser = argparse.ArgumentParser("python -m checks.books", description=__doc__)
parser.add_argument("check", choices=CHECKS)
parser.add_argument("--seeds", type=int)
arguments = parser.parse_args()
seeds = range(arguments.seeds or CHECKS[arguments.check])
head, rows, faults = import_module(f"checks.books.{arguments.check}").run(seeds)
print(table(head, rows), *faults, sep="\n")
sys.exit(bool(faults))
