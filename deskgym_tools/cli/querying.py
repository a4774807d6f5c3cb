"""`deskgym episodes`, `tasks` and `replay`: questions about a saved run."""

import json
import os
from collections.abc import Iterable
from typing import Annotated

import typer

from deskgym.errors import SetupError
from deskgym_tools.cli.runs import RunFolder

JsonLines = Annotated[bool, typer.Option("--json", help="Print a JSON object on each line.")]


def episodes(
    run: RunFolder,
    episode: Annotated[
        str | None, typer.Argument(help="An episode's id or seed, to show that one whole.")
    ] = None,
    where: Annotated[
        str | None,
        typer.Option(metavar="SQL", help='A condition, such as "success AND steps < 3".'),
    ] = None,
    order: Annotated[
        str | None, typer.Option(metavar="SQL", help='What to sort by, such as "score DESC".')
    ] = None,
    limit: Annotated[int | None, typer.Option(min=0, help="List at most this many.")] = None,
    as_json: JsonLines = False,
) -> None:
    """List a run's episodes, one to a line, or show one whole."""
    from deskgym_tools.evaluation.episode_text import episode_text
    from deskgym_tools.evaluation.folder import Run

    source = Run(run)
    if episode is not None:
        if where or order or limit is not None:
            raise SetupError("--where, --order and --limit are for a list: leave out the episode")
        record = source.find(episode)
        print(record.line().decode().rstrip() if as_json else episode_text(record))
        return

    from deskgym_tools.evaluation.listings import episode_table
    from deskgym_tools.evaluation.query import RunTable

    with RunTable(source) as table:
        rows = table.rows(where, order=order, limit=limit)
        _print_each(map(json.dumps, rows) if as_json else episode_table(rows))


def tasks(
    run: RunFolder,
    where: Annotated[
        str | None,
        typer.Option(metavar="SQL", help='A condition, such as "pass_rate > 0 AND pass_rate < 1".'),
    ] = None,
    order: Annotated[
        str | None, typer.Option(metavar="SQL", help='What to sort by, such as "pass_rate".')
    ] = None,
    only_seeds: Annotated[
        bool, typer.Option("--seeds", help="Print only the seeds, for eval --seeds @FILE.")
    ] = False,
    as_json: JsonLines = False,
) -> None:
    """List a run's tasks, each with its pass rate and its scores."""
    from deskgym_tools.evaluation.folder import Run
    from deskgym_tools.evaluation.listings import seed_lines, task_rows, task_table
    from deskgym_tools.evaluation.query import RunTable

    if only_seeds and as_json:
        raise SetupError("give --seeds or --json, not both")
    with RunTable(Run(run)) as table:
        rows = task_rows(table, where, order)
        if only_seeds:
            _print_each(seed_lines(rows))
        else:
            _print_each(map(json.dumps, rows) if as_json else task_table(rows))


def replay(
    run: RunFolder,
    episode: Annotated[str, typer.Argument(help="The episode's id or seed.")],
    environments: Annotated[
        list[str] | None,
        typer.Option(help="The file, folder or module that has it. Also DESKGYM_ENVIRONMENTS."),
    ] = None,
    split_secret: Annotated[
        str, typer.Option(envvar="DESKGYM_SPLIT_SECRET", help="That of the run's stack.")
    ] = "",
    debugs: Annotated[
        bool, typer.Option("--pdb", help="Open Python's debugger where a call raises.")
    ] = False,
) -> None:
    """Play a saved episode again in this process, where breakpoint() and debuggers work.

    It exits with 1 if a call raises, or if a result or the score differs from the run's.
    """
    from deskgym_tools.evaluation.folder import Run
    from deskgym_tools.evaluation.replay import Replay, environment_of

    record = Run(run).find(episode)
    sources = ",".join(environments or ()) or os.getenv("DESKGYM_ENVIRONMENTS", "")
    environment = environment_of(record, sources)
    raise typer.Exit(0 if Replay(record, debugs).play(environment, split_secret) else 1)


def _print_each(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)
