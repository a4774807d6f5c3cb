"""Plays a real small model beside the baselines, and prints the table of docs/agents.md.

    .venv-models/bin/python -m checks.evaluation.real_model

The runs stay under runs/real-model, so the same command resumes them.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from harness.small_model import MODEL, serving

BASELINES = ("random", "scripted", "optimal")
_PORT = 50981  # A run records its server's URL, so a resume needs the same one.


def play(out: Path, *flags: str) -> dict:
    command = [sys.executable, "-m", "deskgym_tools", "eval", "--out", str(out), *flags]
    subprocess.run(command, check=True, stdout=sys.stderr)
    summary = json.loads((out / "summary.json").read_bytes())
    return summary["scenarios"] | {"overall": summary["overall"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="*-easy,*-crisis")
    parser.add_argument("--seeds", default="0")
    parser.add_argument("--reply-format", default="schema")
    parser.add_argument("--out", type=Path, default=Path("runs/real-model"))
    given = parser.parse_args()
    which = ("--scenario", given.scenario, "--seeds", given.seeds)

    columns = {name: play(given.out / name, "--agent", name, *which) for name in BASELINES}
    with serving(port=_PORT) as server:
        model = play(
            given.out / given.reply_format,
            *("--agent", "llm", "--base-url", server.url, "--model", MODEL, "--api-key", "none"),
            *("--reply-format", given.reply_format, "--temperature", "0", "--max-tokens", "160"),
            *("--concurrency", "2", "--model-timeout", "1800", *which),
        )
    print("| scenario | SmolLM2-135M | unparsed | tokens |", " | ".join(BASELINES), "|")
    print("|---" + "|--:" * 6 + "|")
    for name, figures in model.items():
        cells = [
            f"{figures['score']:.3f}",
            f"{figures['ends'].get('unparsed', 0)} of {figures['scored']}",
            f"{figures['input_tokens'] + figures['output_tokens']:,.0f}",
            *(f"{column[name]['score']:.3f}" for column in columns.values()),
        ]
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
