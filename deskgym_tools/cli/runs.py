"""`deskgym report`, `compare`, `rescore` and `collect`: the other commands on runs."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from deskgym.errors import SetupError, quoted
from deskgym_tools.cli.evaluate import LogSteps, check_out
from deskgym_tools.cli.options import Target, with_target

RunFolder = Annotated[Path, typer.Argument(help="A folder that deskgym eval or collect wrote.")]


def report(
    run: RunFolder,
    form: Annotated[
        Literal["html", "csv", "parquet", "chat", "chat-hf", "pairs", "pairs-hf"],
        typer.Option(
            "--format",
            case_sensitive=False,
            help="One page, a row for each episode, conversations, or preference pairs."
            " Those with -hf are for Hugging Face's chat templates, and the others for OpenAI.",
        ),
    ] = "html",
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", show_default="in RUN", help="Where to write it.")
    ] = None,
    successful: Annotated[
        bool, typer.Option("--successful", help="For exports: only episodes that succeeded.")
    ] = False,
    one_turn: Annotated[
        bool,
        typer.Option("--one-turn", help="For pairs: only the first reply in which they differ."),
    ] = False,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="LABEL",
            show_default="step",
            help="The numeric label to plot the score against.",
        ),
    ] = None,
) -> None:
    """Write a run as one HTML page, as a table or as JSONL for training, and print the path."""
    from deskgym_tools.evaluation.folder import Run
    from deskgym_tools.evaluation.publish import Wanted, publish

    print(publish(Run(run), out, Wanted(form, successful, one_turn, by)))


def compare(
    a: Annotated[Path, typer.Argument(help="The run to compare against.")],
    b: Annotated[Path, typer.Argument(help="The new run.")],
    allow_unscored: Annotated[
        bool,
        typer.Option("--allow-unscored", help="Leave out episodes that are unscored or missing."),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Say whether run B is better than run A, on the tasks that both played.

    For a run and its rescored copy, list the episodes whose scores changed.
    """
    from deskgym_tools.evaluation import comparison, regrading
    from deskgym_tools.evaluation.comparison_text import comparison_lines
    from deskgym_tools.evaluation.folder import Run

    runs = Run(a), Run(b)
    if regrading.is_regrading(*runs):
        result = regrading.compare_gradings(*runs)
    else:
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
    if out.resolve() == source.path.resolve():
        raise SetupError("--out: name another folder, so that the first scores are kept")
    check_out(out)
    with target.running() as endpoint:
        work = rescoring.rescore(endpoint.arguments, source, out, concurrency, log_steps)
        raise typer.Exit(run_to_the_end(work))


@with_target
def collect(
    target: Target,
    out: Annotated[Path, typer.Option(metavar="RUN", help="The run's folder, new or to add to.")],
    label: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="Only episodes with this label. Repeatable."),
    ] = None,
    follow: Annotated[
        bool, typer.Option("--follow", help="Go on until Ctrl-C, and keep the report up to date.")
    ] = False,
) -> None:
    """Save the episodes that have ended or were closed on a stack, each once. For operators.

    It exits with 1 if the stack no longer has some of them.
    """
    from deskgym.labels import checked_labels
    from deskgym_tools.evaluation import collect as collecting
    from deskgym_tools.evaluation.command import run_to_the_end

    if not (target.address or target.services.get("store") or os.getenv("DESKGYM_STORE")):
        raise SetupError(
            "name where the episodes were played: a running stack with --address, or the store of"
            " one that has stopped with --store"
        )
    labels: dict[str, str] = {}
    for pair in label or ():
        key, has_value, value = pair.partition("=")
        if not has_value or labels.setdefault(key, value) != value:
            raise SetupError(f"--label: use KEY=VALUE with each key once, not {quoted(pair)}")
    checked_labels(labels)
    check_out(out)
    with target.running() as endpoint:
        work = collecting.collect(endpoint.arguments, out, labels, follow)
        raise typer.Exit(run_to_the_end(work, "The same command collects what is missing."))
