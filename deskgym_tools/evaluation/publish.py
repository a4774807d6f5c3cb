"""`deskgym report`: which file a run is written to, and in which form."""

from io import TextIOWrapper
from pathlib import Path

from deskgym.errors import SetupError
from deskgym_tools.evaluation.exports import write_chats, write_csv
from deskgym_tools.evaluation.folder import EPISODES, MANIFEST, SUMMARY, Run
from deskgym_tools.evaluation.progress import tell
from deskgym_tools.evaluation.report import report_page
from deskgym_tools.evaluation.tables import counted
from deskgym_tools.evaluation.whole_files import replacing

_NAMES = {"html": "report.html", "csv": "episodes.csv", "chat": "chat.jsonl"}


def publish(run: Run, form: str, out: Path | None, only_successful: bool) -> Path:
    out = out or run.path
    if out.is_dir():
        out /= _NAMES[form]
    if out.name in (MANIFEST, EPISODES, SUMMARY) and out.with_name(MANIFEST).exists():
        raise SetupError(f"--out: {out} is part of a run: name another file")
    if only_successful and form == "html":
        raise SetupError("--successful is for --format csv and chat")
    if only_successful and not run.manifest.has_optimum:
        raise SetupError("--successful needs the optimum, and this run had no operator's token")

    records = (record for record in run.records() if record.success or not only_successful)
    out.parent.mkdir(parents=True, exist_ok=True)
    with replacing(out) as raw:
        file = TextIOWrapper(raw, encoding="utf-8", newline="")
        if form == "html":
            file.write(report_page(run))
        elif form == "csv":
            tell(f"Wrote {counted(write_csv(records, _component_names(run), file), 'row')}.")
        else:
            llm = run.manifest.settings.llm
            count = write_chats(records, llm.reply_format if llm else "tools", file)
            tell(f"Wrote {counted(count, 'conversation')}.")
        file.detach()
    return out


def _component_names(run: Run) -> list[str]:
    return sorted({name for record in run.records() for step in record.components for name in step})
