"""`deskgym report`, `compare` and `rescore`: the commands that read saved runs."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from deskgym_tools.cli.evaluate import LogSteps
from deskgym_tools.cli.options import Target, with_target

RunFolder = Annotated[Path, typer.Argument(help="A folder that deskgym eval wrote.")]


def report(
    run: RunFolder,
    form: Annotated[
        Literal["html", "csv", "chat"],
        typer.Option(
            "--format",
            case_sensitive=False,
            help="One page, a row for each episode, or conversations for fine-tuning.",
        ),
    ] = "html",
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", show_default="in RUN", help="Where to write it.")
    ] = None,
    successful: Annotated[
        bool, typer.Option("--successful", help="For csv and chat: only episodes that succeeded.")
    ] = False,
) -> None:
    """Write a run as one HTML page, as CSV or as chat-format JSONL, and print the file's path."""
    from deskgym_tools.evaluation.folder import Run
    from deskgym_tools.evaluation.publish import publish

    print(publish(Run(run), form, out, successful))


def compare(
    a: Annotated[Path, typer.Argument(help="The run to compare against.")],
    b: Annotated[Path, typer.Argument(help="The new run.")],
    allow_unscored: Annotated[
        bool,
        typer.Option("--allow-unscored", help="Leave out episodes that are unscored or missing."),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Say whether run B is better than run A, on the instances that both played."""
    from deskgym_tools.evaluation import comparison
    from deskgym_tools.evaluation.comparison_text import comparison_lines
    from deskgym_tools.evaluation.folder import Run

    runs = Run(a), Run(b)
    result = comparison.compare(*runs, allow_unscored)
    if as_json:
        print(result.model_dump_json(indent=2))
    else:
        print(*comparison_lines(result, *runs), sep="\n")


@with_target
def rescore(
    target: Target,
    run: RunFolder,
    out: Annotated[
        Path | None,
        typer.Option(metavar="RUN", show_default="RUN-rescored", help="The new run's folder."),
    ] = None,
    concurrency: Annotated[
        int, typer.Option(min=1, max=10_000, help="Episodes in play at once.")
    ] = 64,
    log_steps: LogSteps = False,
) -> None:
    """Grade a saved run again, say with a judge, without its agent."""
    from deskgym_tools.evaluation import rescore as rescoring
    from deskgym_tools.evaluation.command import run_to_the_end
    from deskgym_tools.evaluation.folder import Run

    source = Run(run)
    name = source.path.resolve() if source.path.name in ("", "..") else source.path
    out = out or Path(f"{name}-rescored")
    with target.running() as endpoint:
        work = rescoring.rescore(endpoint.arguments, source, out, concurrency, log_steps)
        raise typer.Exit(run_to_the_end(work))
