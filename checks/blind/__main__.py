"""Prints the table of blind agents. Fails if one of them is over the limit."""

import argparse
import asyncio
import re
import sys
from pathlib import Path

from agent_client import AsyncClient, local_stack
from checks.blind.table import Figures, as_markdown, measure, over_the_limit
from env_service.families import FAMILIES

_PAGE = Path(__file__).parents[2] / "docs" / "rewards.md"
_TABLE = re.compile(r"(?<=<!-- make rewards -->\n).*(?=<!-- end -->)", re.DOTALL)


async def _measure_all(address: str, arguments: argparse.Namespace) -> Figures:
    figures: Figures = {}
    async with AsyncClient(address, timeout=600) as client:
        for family in arguments.family or FAMILIES:
            figures |= await measure(client, family, arguments.seeds, arguments.training_seeds)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser("python -m checks.blind", description=__doc__)
    parser.add_argument("--seeds", type=int, default=300, help="to play, for each scenario")
    parser.add_argument("--training-seeds", type=int, default=1000, help="others, to learn from")
    scope = parser.add_mutually_exclusive_group()
    scope.add_argument("--family", action="append", choices=FAMILIES, help="only this one")
    scope.add_argument("--write", action="store_true", help="put the table in docs/rewards.md")
    arguments = parser.parse_args()
    with local_stack() as address:
        figures = asyncio.run(_measure_all(address, arguments))
    table = as_markdown(figures)
    print(table, end="")
    if arguments.write:
        text = f"\nSeeds 0–{arguments.seeds - 1}, after learning from up to "
        text += f"{arguments.training_seeds:,} others.\n\n{table}\n"
        _PAGE.write_text(_TABLE.sub(lambda _: text, _PAGE.read_text("utf-8")), "utf-8")
    if faults := over_the_limit(figures):
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
