"""`deskgym load`"""

import json
from dataclasses import asdict
from functools import partial
from typing import Annotated, Any

import typer

from deskgym.errors import SetupError
from deskgym_tools.cli.evaluate import has_environments
from deskgym_tools.cli.options import Target, with_target


@with_target
def load(
    target: Target,
    scenario: Annotated[
        list[str] | None,
        typer.Option(
            help="A name or a glob. Give several for a mix, and one twice to double its share.",
            show_default="those of --environments, or gen/*",
        ),
    ] = None,
    agents: Annotated[
        int, typer.Option(min=1, max=1_000_000, help="Agents that play at once.")
    ] = 256,
    rate: Annotated[
        float | None,
        typer.Option(min=0.01, help="Start this many steps a second, in place of a closed loop."),
    ] = None,
    think: Annotated[float, typer.Option(min=0, help="Mean seconds before each step.")] = 0,
    seconds: Annotated[float, typer.Option(min=0.1, max=86_400, help="How long to measure.")] = 10,
    warm_up: Annotated[float, typer.Option(min=0, max=3600, help="Seconds before that.")] = 1,
    drivers: Annotated[int, typer.Option(min=1, max=256, help="Processes for the agents.")] = 1,
    open_episodes: Annotated[
        int, typer.Option(min=0, help="Episodes that the agents take turns at, if over one each.")
    ] = 0,
    instances: Annotated[
        int, typer.Option(min=1, max=100_000, help="Seeds of each scenario to cycle through.")
    ] = 200,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Measure a stack under load, and check its rewards. Exits with 1 after any error."""
    import asyncio

    from agent_client import AsyncClient
    from deskgym_tools.evaluation.selection import matching, patterns_in, users_own
    from deskgym_tools.load.driver import Plan
    from deskgym_tools.load.players import client_players
    from deskgym_tools.load.run import run_load
    from deskgym_tools.load.scripts import Script, record

    if rate and think:
        raise SetupError("--rate sets when each step starts, so it can't go with --think")
    plan = Plan(agents, seconds, warm_up, think, rate, open_episodes, min(drivers, agents))

    async def recorded(arguments: dict[str, Any]) -> list[Script]:
        async with AsyncClient(**arguments) as client:
            listed = await client.scenarios()
            mix = [each for flag in patterns_in(scenario or []) for each in matching(flag, listed)]
            if not mix:
                mix = (has_environments(target) and users_own(listed)) or matching("gen/*", listed)
            return await record(client, [each.name for each in mix], instances)

    with target.running() as endpoint:
        scripts = asyncio.run(recorded(endpoint.arguments))
        tally = run_load(plan, scripts, partial(client_players, **endpoint.arguments))
    result = {"format_version": 1, "plan": asdict(plan), **tally.summary(seconds)}
    if as_json:
        print(json.dumps(result, indent=2))
    else:
        _print_table(result)
    if tally.errors or tally.wrong_rewards:
        raise typer.Exit(1)


def _print_table(result: dict[str, Any]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    plan = result["plan"]
    table = Table("measure", Column("value", justify="right"), box=None)
    if plan["rate"]:
        table.add_row("steps/s planned", f"{plan['rate']:,.0f}")
    table.add_row("steps/s", f"{result['steps_per_second']:,.0f}")
    table.add_row("episodes/s", f"{result['episodes'] / plan['seconds']:,.0f}")
    for name, value in result["latency_ms"].items():
        table.add_row(f"step latency {name}", "-" if value is None else f"{value:,.2f} ms")
    # Near 100%, the drivers are the limit, and the stack could take more.
    busy = result["driver_cpu_seconds"] / plan["seconds"] / plan["drivers"]
    table.add_row("drivers' CPU", f"{busy:.0%}")
    table.add_row("rewards checked", f"{result['rewards_checked']:,}")
    table.add_row("wrong rewards", f"{result['wrong_rewards']:,}")
    table.add_row("errors", f"{sum(result['errors'].values()):,}")
    for reason, count in sorted(result["errors"].items()):
        table.add_row(f"  {reason}", f"{count:,}")
    Console(highlight=False).print(table)
