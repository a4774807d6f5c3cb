"""`make chaos`, or `python -m checks.chaos --help`"""

import gc
import random
import shutil
import signal
import sys
from itertools import islice
from typing import Annotated, Literal

import typer
import uvloop

from agent_client import local_stack
from checks.chaos import layouts
from checks.chaos.faults import schedule
from checks.chaos.plays import ENVIRONMENTS, HOSTED, record_plays
from checks.chaos.trial import Outcome, run_trial


def main(
    store: Annotated[
        Literal["cluster", "valkey", "sqlite"] | None,
        typer.Option(help="Only the stack on this store."),
    ] = None,
    agents: Annotated[int, typer.Option(min=1)] = 256,
    steps: Annotated[int, typer.Option(min=1, help="The least for each stack.")] = 100_000,
    faults: Annotated[int, typer.Option(min=0, help="For each stack.")] = 100,
    plays: Annotated[int, typer.Option(min=1, help="Different episodes to record.")] = 1000,
    seed: int = 0,
    only_hosted: Annotated[
        bool, typer.Option(help="Play only the live environment and the workspace.")
    ] = False,
    broken: Annotated[
        Literal["early", "twice", "nowait"] | None,
        typer.Option(
            help="Break the commit: answer before writing, let a retry act again, or wait for no"
            " replica of the cluster."
        ),
    ] = None,
) -> None:
    """Exit with 1 if any episode goes otherwise under faults than it did undisturbed."""
    if broken == "nowait" and store not in (None, "cluster"):
        sys.exit("error: --broken nowait is for --store cluster")
    stores = ["cluster"] if broken == "nowait" else [store] if store else list(layouts.REPLICAS)
    if store != "sqlite" and not (shutil.which("valkey-server") or shutil.which("redis-server")):
        sys.exit("error: put valkey-server or redis-server on PATH, or pass --store sqlite")
    with local_stack(environments=ENVIRONMENTS) as address:
        recorded = uvloop.run(record_plays(address, plays, seed, only_hosted))
    gc.freeze()
    scenarios = len({play.scenario for play in recorded})
    print(f"Recorded {plays:,} undisturbed episodes of {scenarios} scenarios.")
    print(f"Replaying them with {agents} agents.", flush=True)
    passed = True
    for name in stores:
        with layouts.running(name, broken) as layout:
            planned = list(islice(schedule(layout.parts, random.Random(seed)), faults))
            trial = run_trial(
                layout, recorded, agents=agents, steps=steps, faults=planned, seed=seed
            )
            try:
                outcome = uvloop.run(trial)
            except Exception:  # such as a part that doesn't stop, or doesn't start again
                print(layout.last_words())
                raise
            print(_report(name, outcome), flush=True)
            if outcome.violation:
                print(layout.last_words())
        passed &= outcome.violation is None
    sys.exit(0 if passed else 1)


def _report(store: str, outcome: Outcome) -> str:
    tally = outcome.tally
    kinds = ", ".join(f"{count} {name}" for name, count in sorted(outcome.faults.items()))
    hosted = ", ".join(f"{tally.steps_by_scenario[name]:,} of {name}" for name in HOSTED)
    return (
        f"\n{store}, {layouts.REPLICAS[store]} of each service, {outcome.seconds:.0f} s\n"
        f"  {outcome.faults.total()} faults: {kinds or 'none'}\n"
        f"  {tally.steps:,} steps ({hosted}), {tally.episodes:,} episodes,"
        f" {tally.forks:,} forks,"
        f" {tally.repeats:,} calls repeated after a timeout, {len(tally.shop_codes)} codes\n"
        + (
            f"  FAILED: {outcome.violation}"
            if outcome.violation
            else "  passed: no step lost, doubled or invented, and no process or folder left"
        )
    )


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the parts stop too
    typer.run(main)
