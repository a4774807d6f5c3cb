"""Shows that `deskgym view` answers quickly, in flat memory, on a run of any size.

python -m checks.viewing [--episodes 100000]
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import httpx
import psutil

from deskgym_tools.evaluation.folder import EPISODES, MANIFEST, Run

_DESKGYM = [sys.executable, "-m", "deskgym_tools"]
_DAYS = 1000
_EPISODES_IN_A_STEP = 100


def play_days(count: int, out: Path) -> Run:
    flags = ["--agent", "optimal", "--scenario", "office/level-3", "--seeds", f"1-{count}"]
    subprocess.run([*_DESKGYM, "eval", *flags, "--out", str(out)], check=True, capture_output=True)
    return Run(out)


def write_training_run(days: Run, count: int, out: Path) -> None:
    """A collected run, which has the played days over and over, each time under a new id."""
    out.mkdir()
    manifest = days.manifest.model_copy(update={"settings": None})
    (out / MANIFEST).write_text(manifest.model_dump_json())
    with (out / EPISODES).open("wb") as lines:
        for number, record in zip(range(count), cycle(days.records())):
            record.episode_id = f"episode-{number}"
            record.labels = {"step": str(number // _EPISODES_IN_A_STEP)}
            lines.write(record.line())


@contextmanager
def _viewing(run: Path) -> Iterator[tuple[psutil.Process, str]]:
    command = [*_DESKGYM, "view", str(run), "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as view:
        try:
            assert view.stdout
            url = next(word for word in view.stdout.readline().split() if word.startswith("http"))
            yield psutil.Process(view.pid), url
        finally:
            view.terminate()


def measure(run: Path, count: int) -> None:
    """Prints the CPU time and the waiting time of each thing that the page asks for."""
    # Each with the number of episodes that it must find.
    questions = {
        "the first page": ("episodes", count),
        "the last page, by score": (f"episodes?sort=score&page={-(-count // 50)}", count),
        "one training step": ("episodes?label=step&value=0", min(count, _EPISODES_IN_A_STEP)),
        "a search of all text": ("episodes?text=you+LEAVE", count),
        "the curve": ("curve?by=step", None),
        "one episode": (f"episode?id=episode-{count - 1}", None),
    }
    size = (run / EPISODES).stat().st_size
    print(f"{count:,} episodes, {size / 1e6:,.0f} MB")
    began = time.monotonic()
    with _viewing(run) as (view, url):
        spent = _report("opening", view, 0, began)
        for name, (path, expected) in questions.items():
            began = time.monotonic()
            answer = httpx.get(f"{url}/web/api/{path}", timeout=600).raise_for_status().json()
            spent = _report(name, view, spent, began)
            if answer.get("total") != expected:
                sys.exit(f"{name}: found {answer['total']} episodes, not {expected}")
        print(f"  {'peak memory':24}{_peak_megabytes(view):6.0f} MB", flush=True)


def _report(name: str, view: psutil.Process, spent: float, began: float) -> float:
    """Prints what was used since `spent` and `began`, and gives the CPU time so far."""
    total = sum(view.cpu_times()[:2])
    print(f"  {name:24}{total - spent:6.2f} s of CPU {time.monotonic() - began:6.2f} s in all")
    return float(total)


def _peak_megabytes(process: psutil.Process) -> float:
    """On Linux. psutil gives only the memory that is in use now."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=100_000)
    most = parser.parse_args().episodes
    with tempfile.TemporaryDirectory() as scratch:
        days = play_days(min(_DAYS, max(1, most // 100)), Path(scratch, "days"))
        for count in (most // 10, most):
            run = Path(scratch, str(count))
            write_training_run(days, count, run)
            measure(run, count)


if __name__ == "__main__":
    main()
