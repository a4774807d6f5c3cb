"""What the services do when Python isn't the client: the Go example drives them."""

import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.speed.against_openenv import CROWD, TUNED, best_tuning, print_comparison
from benchmarks.speed.measure import INBOX, measure, scripts_of
from benchmarks.speed.systems import deskgym
from harness.go_driver import drive
from harness.measuring import Sample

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


def _build(folder: Path) -> Path:
    if not (shutil.which("go") and shutil.which("buf")):
        sys.exit("error: this needs go and buf on PATH")
    for command in (["generate"], ["build", "-o", str(folder), "./cmd/load"]):
        subprocess.run(["go", *command], cwd=_EXAMPLE, check=True)
    return folder / "load"
