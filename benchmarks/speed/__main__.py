"""`python -m benchmarks.speed [PART]...`"""

import argparse
import os
import platform
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from benchmarks.speed import against_openenv, at_scale, latency, live, ways_in, workspaces
from benchmarks.speed.from_go import from_go

_USUAL = ["throughput", "plugins", "ways-in", "one-agent", "long-episodes", "floods"]


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "throughput": lambda: against_openenv.throughput(options.repeats),
        "plugins": lambda: against_openenv.plugins(options.repeats),
        "ways-in": ways_in.ways_in,
        "live": lambda: live.live(options.repeats),
        "workspaces": workspaces.workspaces,
        "many-days": latency.many_days,
        "large": latency.large_calls,
        "from-go": lambda: from_go(options.repeats),
        "long-episodes": latency.long_episodes,
        "floods": latency.floods,
        "untuned": lambda: against_openenv.untuned(options.repeats),
        "release": lambda: against_openenv.against_release(options.repeats, options.release),
        "one-agent": lambda: against_openenv.one_agent(options.repeats),
        "start-up": lambda: at_scale.start_up(options.repeats),
        "curves": lambda: against_openenv.curves(options.picture),
        "crowd": at_scale.crowd,
        "open-episodes": at_scale.open_episodes,
        "soak": at_scale.soak,
    }
    parser = argparse.ArgumentParser(description="Measures Deskgym, and OpenEnv beside it.")
    parser.add_argument("parts", nargs="*", help=f"all, or any of {', '.join(parts)}")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--release", default="HEAD", help="the commit for the part `release`")
    parser.add_argument("--picture", type=Path, default=Path("throughput.png"))
    options = parser.parse_args()
    chosen = list(parts) if options.parts == ["all"] else options.parts or _USUAL
    for name in set(chosen) - set(parts):
        parser.error(f"unknown part {name!r}: use {', '.join(parts)}")

    versions = ", ".join(f"{name} {version(name)}" for name in ("grpcio", "openenv"))
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, {versions}\n")
    for name in chosen:
        parts[name]()


if __name__ == "__main__":
    main()
