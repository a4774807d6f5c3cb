"""A run as one HTML page. Its size does not grow with the run, and it holds no script."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from jinja2 import Environment, PackageLoader, StrictUndefined

from deskgym_tools.evaluation import tables
from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.log_lines import action_text
from deskgym_tools.evaluation.record import SUCCESS_SHARE, Record
from deskgym_tools.evaluation.summary import Figures, summarise

_WORST_OF_A_SCENARIO = 3
_WORST_IN_ALL = 24
_UNSCORED_OF_A_CAUSE = 5
_VISIBLE = 0.0005


class _Examples:
    """The few episodes that the page shows whole, picked as the run streams past."""

    def __init__(self, scenarios: int) -> None:
        self._each = max(_WORST_OF_A_SCENARIO, 12 // scenarios)
        self._worst: dict[str, list[Record]] = {}
        self.unscored: dict[str, list[Record]] = {}

    def watch(self, records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            if record.fault:
                some = self.unscored.setdefault(record.fault.cause, [])
                some += [record] * (len(some) < _UNSCORED_OF_A_CAUSE)
            elif _gap(record) > _VISIBLE:
                self._consider(record, self._worst.setdefault(record.scenario, []))
            yield record

    def _consider(self, record: Record, worst: list[Record]) -> None:
        if len(worst) == self._each and _rank(record) > _rank(worst[-1]):
            return
        plays: dict[object, Record] = {}
        for each in sorted([*worst, record], key=_rank):  # The same play twice shows nothing new.
            plays.setdefault((each.instance_hash, repr(each.actions)), each)
        worst[:] = list(plays.values())[: self._each]

    def worst(self) -> list[Record]:
        """Every scenario's worst comes in before any scenario's second worst."""
        rounds = zip_longest(*self._worst.values())
        fairly = [each for turn in rounds for each in sorted(filter(None, turn), key=_rank)]
        return sorted(fairly[:_WORST_IN_ALL], key=_rank)


def _gap(record: Record) -> float:
    return (1.0 if record.optimum is None else record.optimum) - (record.score or 0.0)


def _rank(record: Record) -> tuple[float, str, int, int]:
    return -_gap(record), record.scenario, record.seed, record.repeat


def _losses(figures: Figures) -> list[tuple[str, float | None, float]]:
    """Each component's loss, if the best play is known, and what it earned. The worst is first."""
    lost, earned = figures.reward_lost, figures.components
    names = sorted(lost | earned, key=lambda name: (-lost.get(name, 0), earned.get(name, 0)))
    return [(name, lost.get(name), earned.get(name, 0)) for name in names]


def report_page(run: Run) -> str:
    examples = _Examples(len(run.manifest.scenarios))
    summary = summarise(run.manifest, examples.watch(run.records()))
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
        "losses": _losses,
    }
    played = {name: figures for name, figures in summary.scenarios.items() if figures.scored}
    heading, *rows = tables.score_table(summary, run.manifest.settings.repeats)
    return pages.get_template("page.html").render(
        name=run.path.resolve().name,
        manifest=run.manifest,
        settings=run.manifest.settings,
        summary=summary,
        overall=summary.overall,
        played=played,
        weakest_first=sorted(played.items(), key=lambda item: item[1].share_of_optimum or 0),
        largest_loss=max(
            [0.1, *(x for each in played.values() for x in each.reward_lost.values())]
        ),
        heading=heading,
        rows=zip(rows, [*summary.scenarios.values(), summary.overall], strict=True),
        warnings=list(tables.warnings(summary.overall)),
        remarks=list(tables.remarks(summary)),
        worst=examples.worst(),
        unscored=examples.unscored,
        success_share=SUCCESS_SHARE,
        visible=_VISIBLE,
    )
