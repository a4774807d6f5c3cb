"""Plays test episodes from a shell, through the client, and shows only what a model would see.

    python model_play.py ADDRESS FOLDER start office/level-5 7
    python model_play.py ADDRESS FOLDER call level-5-7 'list_mail' 'read_mail {"mail": "m123"}'
    python model_play.py ADDRESS FOLDER start books/level-2 7
    python model_play.py ADDRESS FOLDER shell level-2-7 < commands.sh

`shell` sends its input to the tool of that name, so a script needs no quoting. FOLDER keeps each
episode's calls. `replay` plays them all again, and prints their scores and misses.
"""

import argparse
import json
import sys
from pathlib import Path

from agent_client import Client
from agent_client.tools import call_tool, tool_definitions


def start(client, folder, scenario, seed):
    name = f"{scenario.rpartition('/')[2]}-{seed}"
    path = folder / f"{name}.jsonl"
    if path.exists():
        raise SystemExit(f"{name} has been started already")
    episode = client.reset(scenario, seed=int(seed), split="test")
    path.write_text(json.dumps({"scenario": scenario, "seed": int(seed), "id": episode.id}) + "\n")
    print(f"This episode is called {name}.\n\n{episode.observation.instructions}\n\nTools:")
    for definition in tool_definitions(episode):
        print(json.dumps(definition["function"]))


def call(client, folder, name, *calls):
    path = folder / f"{name}.jsonl"
    episode = client.episode(json.loads(path.read_text().partition("\n")[0])["id"])
    for text in calls:
        if episode.done:
            break
        tool, _, arguments = text.strip().partition(" ")
        print(f"> {text[:100]}\n{call_tool(episode, tool, arguments or '{}').text}")
        with path.open("a") as file:
            print(json.dumps([tool, arguments or "{}"]), file=file)
    if episode.done:
        print("The episode has ended.")


def shell(client, folder, name):
    call(client, folder, name, f"shell {json.dumps({'command': sys.stdin.read()})}")


def replay(client, folder):
    for path in sorted(folder.glob("*.jsonl")):
        head, *calls = map(json.loads, path.read_text().splitlines())
        with client.reset(head["scenario"], seed=head["seed"], split="test") as episode:
            steps = [call_tool(episode, *each).step for each in calls if not episode.done]
            last = episode.finish() or steps[-1]
        best = client.solve(head["scenario"], head["seed"], split="test")
        print(
            f"{path.stem}: {last.score:.3f} in {len(calls)} calls"
            f" (the reference: {best.score:.3f} in {len(best.actions)})"
        )
        for line in last.feedback.splitlines():
            if not line.startswith(("done", "record")):
                print(f"  {line}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = {command.__name__: command for command in (start, call, shell, replay)}
    parser.add_argument("address")
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", choices=commands)
    parser.add_argument("words", nargs="*")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with Client(arguments.address) as client:
        commands[arguments.command](client, arguments.folder, *arguments.words)


if __name__ == "__main__":
    main()
