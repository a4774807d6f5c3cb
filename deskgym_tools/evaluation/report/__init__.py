"""A run as one HTML page. Its size does not grow with the run, and it holds no script."""

from collections.abc import Iterator
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from agent_client.scores import SUCCESS_SHARE
from deskgym_tools.evaluation import remarks, skills, tables
from deskgym_tools.evaluation.axes import Axis
from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.log_lines import action_text
from deskgym_tools.evaluation.record import Record, is_finish
from deskgym_tools.evaluation.report.curves import labelled_scores
from deskgym_tools.evaluation.report.examples import VISIBLE, Examples
from deskgym_tools.evaluation.report.gallery import Gallery
from deskgym_tools.evaluation.report.losses import losses
from deskgym_tools.evaluation.report.steps import steps
from deskgym_tools.evaluation.report.verdict import titled
from deskgym_tools.evaluation.report.wins import gathering_wins
from deskgym_tools.evaluation.score_parts import CLAMPING
from deskgym_tools.evaluation.summary import Figures, Summary, summarise

_MAX_CARDS = 48
_MAX_PARTS = 40


def report_page(run: Run, by: str | None = None) -> tuple[Summary, str]:
    """The run's statistics and its page, from one reading. `by` is the label to plot against."""
    manifest = run.manifest
    examples = Examples(len(manifest.scenarios))
    with labelled_scores() as labelled, gathering_wins(run) as wins:

        def watched() -> Iterator[Record]:
            for line in run.lines():
                record = line.record
                wins.add(line)
                examples.add(record)
                labelled.add(record, manifest.task_of(record))
                yield record

        summary = summarise(manifest, watched())
        curves = labelled.curves(by)
        worth_reading = wins.worth_reading()
    played = {name: figures for name, figures in summary.scenarios.items() if figures.scored}
    weakest = sorted(played, key=lambda name: _strength(played[name]))[:_MAX_CARDS]
    suites = list(skills.suites(summary, manifest))
    # An environment's own components need not add up, and have a table of their own.
    typed = [name for name in weakest if not manifest.scenarios[name].is_graded_whole]
    tables_of_losses = {name: losses(played[name]) for name in typed}
    loss_rows = [row for table in tables_of_losses.values() for row in table.rows]
    heading, *rows = tables.score_table(summary, manifest)
    return summary, _template().render(
        name=run.path.resolve().name,
        manifest=manifest,
        settings=manifest.settings,
        summary=summary,
        overall=summary.overall,
        played={name: figures for name, figures in played.items() if name in weakest},
        played_in_all=len(played),
        losses=tables_of_losses,
        parts={row.name for row in loss_rows},
        heading=heading,
        rows=zip(rows, [*summary.scenarios.values(), summary.overall], strict=True),
        warnings=list(remarks.warnings(summary, manifest)),
        remarks=list(remarks.remarks(summary, manifest)),
        suites=suites,
        curves=curves,
        wins=worth_reading,
        examples=examples,
        worst=examples.worst(),
        best=examples.best(),
        gallery=Gallery(run.path),
    )


def _strength(figures: Figures) -> float:
    """A figure from 0 to 1, by which scenarios with different ranges can be ranked."""
    if figures.share_of_optimum is not None:
        return figures.share_of_optimum
    return (figures.histogram_range or Axis()).position(figures.score or 0)


@cache
def _template() -> Template:
    pages = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {
        "shown": tables.shown,
        "span": tables.span,
        "counted": tables.counted,
        "action": action_text,
        "steps": steps,
        "titled": titled,
        "standing": skills.standing,
    }
    pages.tests["finish"] = is_finish
    pages.globals |= {
        "success_share": SUCCESS_SHARE,
        "visible": VISIBLE,
        "max_parts": _MAX_PARTS,
        "clamping": CLAMPING,
    }
    return pages.get_template("page.html")
