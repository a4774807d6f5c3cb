"""`deskgym report`: which file a run is written to, and in which form."""

from io import TextIOWrapper
from itertools import chain
from pathlib import Path

from deskgym.errors import SetupError
from deskgym_tools.evaluation.conversations import write_chats, write_pairs
from deskgym_tools.evaluation.folder import EPISODES, EXPORTS, MANIFEST, REPORT, SUMMARY, Run
from deskgym_tools.evaluation.progress import tell
from deskgym_tools.evaluation.report import report_page
from deskgym_tools.evaluation.spreadsheet import write_csv
from deskgym_tools.evaluation.tables import counted
from deskgym_tools.evaluation.whole_files import replacing

_WRITERS = {
    "csv": (write_csv, "row"),
    "chat": (write_chats, "conversation"),
    "pairs": (write_pairs, "pair"),
}


def publish(run: Run, form: str, out: Path | None, only_successful: bool, by: str | None) -> Path:
    out = out or run.path
    if out.is_dir():
        out /= EXPORTS.get(form, REPORT)
    if out.name in (MANIFEST, EPISODES, SUMMARY) and out.with_name(MANIFEST).exists():
        raise SetupError(f"--out: {out} is part of a run: name another file")
    if by is not None and form != "html":
        raise SetupError("--by is for --format html")
    if only_successful:
        _check_success_is_known(run, form)

    out.parent.mkdir(parents=True, exist_ok=True)
    with replacing(out, is_shared=True) as raw:
        if form == "html":
            raw.write(report_page(run, by)[1].encode())
        elif form == "parquet":
            from deskgym_tools.evaluation.parquet import write_parquet  # It needs an extra.

            tell(f"Wrote {counted(write_parquet(run, only_successful, raw), 'row')}.")
        else:
            file = TextIOWrapper(raw, encoding="utf-8", newline="")
            write, noun = _WRITERS[form]
            count = write(run, only_successful, file)
            file.detach()
            tell(f"Wrote {counted(count, noun)}.")
            if noun == "pair" and not count:
                tell("A pair needs two plays of one task with different scores: see --repeats.")
    return out


def _check_success_is_known(run: Run, form: str) -> None:
    if form == "html":
        raise SetupError("--successful is for the exports, not for --format html")
    scored = (record for record in run.records() if record.status == "scored")
    if (first := next(scored, None)) and all(r.success is None for r in chain([first], scored)):
        raise SetupError(
            "--successful: no episode of this run says whether it succeeded. That takes an"
            " environment's own `success`, or the optimum, which `deskgym rescore` adds if it has"
            " an operator's token"
        )
