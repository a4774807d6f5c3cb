"""What the services do when Python isn't the client: the Go example drives them."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import psutil
from google.protobuf.json_format import MessageToDict

from benchmarks.speed.against_openenv import CROWD, TUNED, best_tuning, print_comparison
from benchmarks.speed.measure import INBOX, Sample, measure, scripts_of
from benchmarks.speed.systems import System, deskgym
from deskgym_tools.load.driver import Plan
from deskgym_tools.load.scripts import Script

_EXAMPLE = Path(__file__).parents[2] / "examples/go"


def from_go(repeats: int) -> None:
    with ExitStack() as running:
        driver = _build(Path(running.enter_context(tempfile.TemporaryDirectory())))
        scripts = scripts_of(INBOX)
        ours = {
            "Deskgym, from Go": running.enter_context(deskgym()),
            "two replicas on Valkey": running.enter_context(deskgym(valkey=True, replicas=2)),
        }
        (theirs, their_plan), best = best_tuning(running, scripts)
        samples: dict[str, list[Sample]] = {name: [] for name in (*ours, TUNED)}
        for _ in range(repeats):
            for name, system in ours.items():
                samples[name].append(drive(driver, system, scripts, CROWD))
            samples[TUNED].append(measure(theirs, scripts, their_plan))
    print_comparison(INBOX, samples, best)


def drive(driver: Path, system: System, scripts: Sequence[Script], plan: Plan) -> Sample:
    """One timed run of inbox scripts. Any error or wrong reward stops the benchmark."""
    command = [str(driver), f"-agents={plan.agents}"]
    command += [f"-warm-up={plan.warm_up}s", f"-for={plan.seconds}s"]
    # One core, as a driver in Python has.
    variables = os.environ | {"DESKGYM_ADDRESS": system.address, "GOMAXPROCS": "1"}
    with tempfile.TemporaryFile("w+") as recorded:
        json.dump([_as_json(script) for script in scripts], recorded)
        recorded.seek(0)
        with subprocess.Popen(
            command, stdin=recorded, stdout=subprocess.PIPE, env=variables
        ) as process:
            assert process.stdout
            client = {"client": [psutil.Process(process.pid)]}
            watched = replace(system, processes=client | system.processes)
            lines = [(line, watched.cpu_seconds()) for line in process.stdout]
    if process.returncode:
        raise RuntimeError("the Go driver failed")
    (_, before), (_, after), (report, _) = lines
    figures = json.loads(report)
    steps = figures["steps"]
    cpu = {name: 1e6 * (used - before[name]) / steps for name, used in after.items()}
    return Sample(steps / plan.seconds, figures["p50_ms"], figures["p99_ms"], cpu, [], [])


def _as_json(script: Script) -> dict[str, object]:
    steps = [
        {"action": {"inbox": MessageToDict(action._to_wire())}, "reward": reward}
        for action, reward in zip(script.actions, script.rewards or (), strict=True)
    ]
    return {"scenario": script.scenario, "seed": script.seed, "steps": steps}


def _build(folder: Path) -> Path:
    if not (shutil.which("go") and shutil.which("buf")):
        sys.exit("error: this needs go and buf on PATH")
    for command in (["generate"], ["build", "-o", str(folder), "./cmd/load"]):
        subprocess.run(["go", *command], cwd=_EXAMPLE, check=True)
    return folder / "load"
