"""`deskgym report`: which file a run is written to, and in which form."""

import json
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from deskgym.errors import SetupError
from deskgym_tools.evaluation.conversations import chats, for_chat_templates, pairs
from deskgym_tools.evaluation.folder import EPISODES, EXPORTS, MANIFEST, REPORT, SUMMARY, Run
from deskgym_tools.evaluation.progress import tell
from deskgym_tools.evaluation.report import report_page
from deskgym_tools.evaluation.spreadsheet import write_csv
from deskgym_tools.evaluation.tables import counted
from deskgym_tools.evaluation.whole_files import replacing


@dataclass(frozen=True)
class Wanted:
    """The flags that say what to write."""

    form: str
    only_successful: bool
    one_turn: bool
    by: str | None


def publish(run: Run, out: Path | None, wanted: Wanted) -> Path:
    """Writes the run in a form, and gives the file's path."""
    form, out = wanted.form, out or run.path
    if out.is_dir():
        out /= EXPORTS.get(form, REPORT)
    if out.name in (MANIFEST, EPISODES, SUMMARY) and out.with_name(MANIFEST).exists():
        raise SetupError(f"--out: {out} is part of a run: name another file")
    if wanted.by is not None and form != "html":
        raise SetupError("--by is for --format html")
    if wanted.one_turn and not form.startswith("pairs"):
        raise SetupError("--one-turn is for --format pairs and pairs-hf")
    if wanted.only_successful:
        _check_success_is_known(run, form)

    out.parent.mkdir(parents=True, exist_ok=True)
    with replacing(out, is_shared=True) as file:
        if form == "html":
            file.write(report_page(run, wanted.by)[1].encode())
        elif form == "csv":
            tell(f"Wrote {counted(write_csv(run, wanted.only_successful, file), 'row')}.")
        elif form == "parquet":
            from deskgym_tools.evaluation.parquet import write_parquet  # It needs an extra.

            tell(f"Wrote {counted(write_parquet(run, wanted.only_successful, file), 'row')}.")
        else:
            _write_examples(run, wanted, file)
    return out


def _write_examples(run: Run, wanted: Wanted, file: BinaryIO) -> None:
    if wanted.form.startswith("pairs"):
        noun, examples = "pair", pairs(run, wanted.only_successful, wanted.one_turn)
    else:
        noun, examples = "conversation", chats(run, wanted.only_successful)
    if wanted.form.endswith("-hf"):
        examples = (for_chat_templates(example, run) for example in examples)
    count = 0
    for example in examples:
        file.write(json.dumps(example).encode() + b"\n")
        count += 1
    tell(f"Wrote {counted(count, noun)}.")
    for code in run.manifest.refused:
        tell(f"Any episode of {code} is left out, since that code changed shared data.")
    if noun == "pair" and not count:
        tell("A pair needs two plays of one task with different scores: see --repeats.")


def _check_success_is_known(run: Run, form: str) -> None:
    if form == "html":
        raise SetupError("--successful is for the exports, not for --format html")
    scored = (record for record in run.records() if record.status == "scored")
    if (first := next(scored, None)) and not any(r.tells_success for r in chain([first], scored)):
        raise SetupError(
            "--successful: no episode of this run says whether it succeeded. That takes an"
            " environment's own `success`, or the optimum, which `deskgym rescore` adds if it has"
            " an operator's token"
        )
