"""`deskgym export`, `deskgym check` and `deskgym schema`. They need no running service."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from deskgym.errors import SetupError
from deskgym_tools.cli.options import SplitOption


def export(
    scenario: Annotated[str, typer.Argument(help="Such as gen/inbox-hard.")],
    seed: Annotated[int, typer.Option(min=0, max=2**64 - 1, help="The instance's seed.")] = 0,
    split: SplitOption = "train",
    out: Annotated[
        Path | None, typer.Option(help="A new .yaml or .json file. Without it, YAML is printed.")
    ] = None,
    scenario_dir: Annotated[
        Path | None, typer.Option(envvar="DESKGYM_SCENARIO_DIR", help="A folder of your own files.")
    ] = None,
    split_secret: Annotated[
        str, typer.Option(envvar="DESKGYM_SPLIT_SECRET", help="The secret of a private set.")
    ] = "",
    own_situations: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            envvar="DESKGYM_OWN_SITUATIONS",
            help="The share of gen/* that your situations files make.",
        ),
    ] = None,
) -> None:
    """Write one instance, with its answers, as a scenario file to start from."""
    from deskgym.v1.episode_pb2 import Instance
    from env_service.families import scenario_file_of
    from env_service.scenarios.catalog import Catalog
    from env_service.scenarios.export import as_json, as_yaml
    from env_service.scenarios.files import SUFFIXES

    found = Catalog(scenario_dir, split_secret, own_situations).get(scenario)
    instance = Instance.FromString(found.draw(seed, split).data)
    file = scenario_file_of(found.family).from_instance(instance, found.description)
    if out is None:
        sys.stdout.buffer.write(as_yaml(file).encode())
        return
    if out.suffix.lower() not in SUFFIXES:
        raise SetupError(f"{out}: end the name with .yaml, .yml or .json")
    try:
        with out.open("x", encoding="utf-8") as target:
            target.write(as_json(file) if out.suffix.lower() == ".json" else as_yaml(file))
    except OSError as error:
        advice = "give a new file's name, in a folder that exists"
        raise SetupError(f"{out}: {error.strerror}: {advice}") from None


def check(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE", help="Files, or folders.")],
) -> None:
    """Try out an environment's .py file. Name a scenario file's faults, or print its optimum."""
    from env_service.scenarios.files import files_in, is_scenario_file

    is_sound = True
    waiting = paths[::-1]
    while waiting:
        path = waiting.pop()
        try:
            if path.is_dir() and path in paths:
                has_code = any(map(_is_environment, path.glob("*.py")))
                if not has_code or any(map(is_scenario_file, path.iterdir())):
                    waiting += reversed(files_in(path).values())
                if has_code:
                    is_sound &= _check_code(path)
            elif path.suffix.lower() == ".py":
                is_sound &= _check_code(path)
            else:
                print(f"{path}: {_verdict(path)}")
        except SetupError as error:
            print(error, file=sys.stderr)
            is_sound = False
    if not is_sound:
        raise typer.Exit(1)


def schema() -> None:
    """Print the JSON Schema of scenario files."""
    from env_service.scenarios.schema import file_schema

    print(json.dumps(file_schema(), indent=2))


def _is_environment(file: Path) -> bool:
    """A script that merely lies among scenario files must not be run."""
    return bool(re.search(rb"deskgym(\.| import )authoring|deskgym_office", file.read_bytes()))


def _check_code(path: Path) -> bool:
    from deskgym_tools.checking import check_environments

    return check_environments(path)


def _verdict(path: Path) -> str:
    from agent_client.families import ACTIONS
    from env_service.scenarios.files import read_file
    from env_service.scenarios.source import SituationsFile
    from grader_service.families import solver_of

    file = read_file(path)
    fields = dict(file)
    family = fields["family"]
    if isinstance(file, SituationsFile):
        return f"situations for gen/{family}-*: {len(fields['situations'])}"
    best = solver_of(family)(file.to_instance())
    lines = [f"{family}, {file.rules} rules, optimum {best.score:.4f}"]
    for number, action in enumerate(best.actions, 1):
        played = ACTIONS[family]._from_wire(getattr(action, family))
        lines.append(f"  {number}. {played.model_dump_json(exclude_defaults=True)}")
    return "\n".join(lines)
