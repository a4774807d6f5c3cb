"""Runs the Go example's load driver."""

import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import psutil
from google.protobuf.json_format import MessageToDict

from deskgym_tools.load.driver import Plan
from deskgym_tools.load.scripts import Script
from harness.measuring import Sample, System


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
