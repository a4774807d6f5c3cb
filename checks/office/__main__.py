"""Runs one of the office's checks, prints its table, and fails if it finds a fault."""

import argparse
import sys
from importlib import import_module

# How many seeds of each split a check plays, unless told.
CHECKS = {
    "fairness": 1000,
    "slips": 5,
    "alternatives": 50,
    "blind": 30,
    "flawed": 50,
    "giveaways": 500,
    "word_counter": 3000,
    "speed": 50,
    "tokens": 10,
}


def main():
    parser = argparse.ArgumentParser("python -m checks.office", description=__doc__)
    parser.add_argument("check", choices=CHECKS)
    parser.add_argument("--seeds", type=int)
    arguments = parser.parse_args()
    seeds = range(arguments.seeds or CHECKS[arguments.check])
    table, faults = import_module(f"checks.office.{arguments.check}").run(seeds)
    print(table, *faults, sep="\n")
    sys.exit(bool(faults))


main()
