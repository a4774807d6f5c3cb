"""`make chaos`, or `python -m benchmarks.chaos --help`"""

import gc
import shutil
import signal
import sys
from typing import Annotated, Literal

import typer
import uvloop

from agent_client import local_stack
from benchmarks.chaos import layouts
from benchmarks.chaos.plays import record_plays
from benchmarks.chaos.trial import Outcome, run_trial


def main(
    store: Annotated[
        Literal["valkey", "sqlite"] | None, typer.Option(help="Only the stack on this store.")
    ] = None,
    agents: Annotated[int, typer.Option(min=1)] = 256,
    steps: Annotated[int, typer.Option(min=1, help="The least for each stack.")] = 100_000,
    faults: Annotated[int, typer.Option(min=0, help="For each stack.")] = 100,
    plays: Annotated[int, typer.Option(min=1, help="Different episodes to record.")] = 1000,
    seed: int = 0,
    broken: Annotated[
        Literal["early", "twice"] | None,
        typer.Option(help="Break the commit: answer before writing, or let a retry act again."),
    ] = None,
) -> None:
    """Exit with 1 if any episode goes otherwise under faults than it did undisturbed."""
    stores = [store] if store else list(layouts.REPLICAS)
    if "valkey" in stores and not (shutil.which("valkey-server") or shutil.which("redis-server")):
        sys.exit("error: put valkey-server or redis-server on PATH, or pass --store sqlite")
    with local_stack() as address:
        recorded = uvloop.run(record_plays(address, plays, seed))
    gc.freeze()
    print(f"Recorded {plays:,} undisturbed episodes. Replaying them with {agents} agents.")
    passed = True
    for name in stores:
        with layouts.running(name, broken) as layout:
            outcome = uvloop.run(
                run_trial(layout, recorded, agents=agents, steps=steps, faults=faults, seed=seed)
            )
        print(_report(name, outcome), flush=True)
        passed &= outcome.violation is None
    sys.exit(0 if passed else 1)


def _report(store: str, outcome: Outcome) -> str:
    tally = outcome.tally
    kinds = ", ".join(f"{count} {name}" for name, count in sorted(outcome.faults.items()))
    return (
        f"\n{store}, {layouts.REPLICAS[store]} of each service, {outcome.seconds:.0f} s\n"
        f"  {outcome.faults.total()} faults: {kinds or 'none'}\n"
        f"  {tally.steps:,} steps, {tally.episodes:,} episodes, {tally.forks:,} forks,"
        f" {tally.repeats:,} calls repeated after a timeout\n"
        + (
            f"  FAILED: {outcome.violation}"
            if outcome.violation
            else "  passed: no step lost, doubled or invented"
        )
    )


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the parts stop too
    typer.run(main)
