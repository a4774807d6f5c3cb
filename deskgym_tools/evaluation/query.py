"""A run's episodes as a DuckDB table, to be asked in SQL. docs/querying.md lists the columns."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, Self

from pydantic_core import to_json

from deskgym.errors import SetupError
from deskgym.extras import needs_extra
from deskgym_tools.evaluation.folder import Line, Run
from deskgym_tools.evaluation.log_lines import action_text

with needs_extra("query", "querying a run"):
    import duckdb

Row = dict[str, Any]

SHORT_COLUMNS = {
    "id": "VARCHAR",
    "scenario": "VARCHAR",
    "seed": "UBIGINT",
    "repeat": "INTEGER",
    "split": "VARCHAR",
    "family": "VARCHAR",
    "task": "VARCHAR",
    "status": "VARCHAR",
    "score": "DOUBLE",
    "trained_reward": "DOUBLE",
    "optimum": "DOUBLE",
    "range_low": "DOUBLE",
    "range_high": "DOUBLE",
    "success": "BOOLEAN",
    "ending": "VARCHAR",
    "cause": "VARCHAR",
    "steps": "INTEGER",
    "best_steps": "INTEGER",
    "refusals": "INTEGER",
    "crashes": "INTEGER",
    "tool_errors": "INTEGER",
    "input_tokens": "BIGINT",
    "output_tokens": "BIGINT",
    "instance_hash": "VARCHAR",
    "rules_version": "VARCHAR",
    "grader": "VARCHAR",
    "forked_from": "VARCHAR",
    "labels": "MAP(VARCHAR, VARCHAR)",
    "fields": "MAP(VARCHAR, VARCHAR)",
    "models": "MAP(VARCHAR, VARCHAR)",
    "components": "MAP(VARCHAR, DOUBLE)",
    "byte_offset": "BIGINT",
}
LONG_COLUMNS = {
    "actions": "VARCHAR[]",
    "rewards": "DOUBLE[]",
    "observations": "VARCHAR[]",
    "feedback": "VARCHAR[]",
    "fault": "VARCHAR",
    "replies": "VARCHAR[]",
    "trainer": "VARCHAR",
    "answers": "VARCHAR[]",
    "images": "VARCHAR[]",
}
# `text` is worked out when it is asked for, so that it is not stored a second time.
_TEXTS = "observations, actions, feedback, replies, answers, map_values(fields), [fault]"
_TEXT = f"array_to_string(flatten([{_TEXTS}]), chr(10))"
_SETTINGS: dict[str, Any] = {
    "threads": 2,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}
# DuckDB works on 2,048 rows at a time, however long they are. So the rows are kept in Parquet
# files of a bounded size, which keeps memory flat for long episodes too.
_BATCH_BYTES = 8 * 2**20
_ROWS_AT_ONCE = 256


class RunTable:
    """The episodes that a run had when it was opened, as the table `episodes`.

    Opening it copies the run into a temporary folder, which `close` removes. A query can reach
    neither the network nor any file outside that folder. Several threads may ask at once.

    Raises:
        SetupError: The run is damaged, or there is no room for the copy.
    """

    def __init__(self, run: Run) -> None:
        self.run = run
        with ExitStack() as cleanup, _explained():
            self._folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="deskgym-query-")))
            settings = _SETTINGS | {"temp_directory": str(self._folder / "spilled")}
            self._database = cleanup.enter_context(duckdb.connect(config=settings))
            self._database.execute("SET allowed_directories = ?", [[str(self._folder)]])
            self._database.execute("SET enable_external_access = false")
            self._database.execute("SET enable_external_file_cache = false")
            self._database.execute("SET lock_configuration = true")
            self._load()
            self._cleanup = cleanup.pop_all()

    def select(self, sql: str, parameters: Sequence[object] = ()) -> Iterator[Row]:
        """Gives the rows of any query, each as a dict.

        Args:
            sql: A query of the table `episodes`.
            parameters: The values for its `?` marks.

        Raises:
            SetupError: DuckDB refused the query. The message is DuckDB's own.
        """
        with _explained(), self._database.cursor() as cursor:
            cursor.execute(sql, parameters)
            names = [column[0] for column in cursor.description]
            while batch := cursor.fetchmany(_ROWS_AT_ONCE):
                for values in batch:
                    yield dict(zip(names, values, strict=True))

    def rows(
        self,
        where: str | None = None,
        parameters: Sequence[object] = (),
        order: str | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> Iterator[Row]:
        """Gives the `SHORT_COLUMNS` of some episodes. `run.record_at(byte_offset)` has the rest.

        Args:
            where: A condition in SQL. Without it, every episode is given.
            parameters: The values for the `?` marks in `where`.
            order: An ORDER BY list. Episodes that tie stay in the order in which they were saved.
            limit: How many to give at most.
            offset: How many to skip first.

        Raises:
            SetupError: DuckDB refused the SQL.
        """
        # The line breaks end any comment in the SQL that was given.
        sql = (
            f"SELECT {', '.join(SHORT_COLUMNS)} FROM episodes\nWHERE ({where or 'true'}\n)"
            f" ORDER BY\n{order or 'byte_offset'}\n, byte_offset LIMIT ? OFFSET ?"
        )
        return self.select(sql, [*parameters, limit, offset])

    def count(self, where: str | None = None, parameters: Sequence[object] = ()) -> int:
        """How many episodes meet a condition. The arguments are those of `rows`."""
        sql = f"SELECT count(*) AS episodes FROM episodes\nWHERE ({where or 'true'}\n)"
        [row] = self.select(sql, parameters)
        return int(row["episodes"])

    def write_parquet(
        self, sql: str, parameters: Sequence[object], file: BinaryIO, features: Row
    ) -> None:
        """Writes the rows of a query to a file, as Parquet.

        Args:
            sql: As for `select`.
            parameters: As for `select`.
            file: Where to write.
            features: For a column that is more than its plain type, what `datasets` reads it as.
        """
        draft = self._folder / "result"
        with _explained(), self._database.cursor() as cursor:
            options = "FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 2048"
            if features:
                described = _literal(json.dumps({"info": {"features": features}}))
                options += f", KV_METADATA {{huggingface: {described}}}"
            cursor.execute(f"COPY ({sql}) TO {_literal(draft)} ({options})", parameters)
        with draft.open("rb") as result:
            shutil.copyfileobj(result, file)

    def close(self) -> None:
        """Removes the temporary folder."""
        self._cleanup.close()

    def _load(self) -> None:
        """Goes by way of `Run.lines`, which checks each line and reads every format."""
        lines = self._folder / "batch.jsonl"
        read = "FROM read_json(?, format = 'nd', columns = ?, maximum_object_size = ?)"
        for number, batch in enumerate(_batches(self.run)):
            lines.write_bytes(batch)
            part = _literal(self._folder / f"{number:09}.parquet")
            given = [str(lines), SHORT_COLUMNS | LONG_COLUMNS, len(batch)]
            self._database.execute(f"COPY ({read}) TO {part}", given)
        parts = _literal(self._folder / "*.parquet")
        self._database.execute(f"CREATE VIEW episodes AS SELECT *, {_TEXT} AS text FROM {parts}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        raise SetupError(str(error)) from None


def _literal(text: Path | str) -> str:
    return str(duckdb.ConstantExpression(str(text)))


def _batches(run: Run) -> Iterator[bytearray]:
    """Rows as JSON lines. Even a run with no episode gives one batch, which gives the columns."""
    batch = bytearray()
    for line in run.lines():
        if len(batch) >= _BATCH_BYTES:
            yield batch
            batch = bytearray()
        batch += to_json(_row(run, line)) + b"\n"
    yield batch


def _row(run: Run, line: Line) -> Row:
    record = line.record
    transcript, fault = record.transcript, record.fault
    range_low, range_high = record.score_range.as_json()
    return {
        "id": record.id,
        "scenario": record.scenario,
        "seed": record.seed,
        "repeat": record.repeat,
        "split": record.split,
        "family": record.family,
        "task": run.manifest.task_of(record),
        "status": record.status,
        "score": record.score,
        "trained_reward": record.trainers_account().reward,
        "optimum": record.optimum,
        "range_low": range_low,
        "range_high": range_high,
        "success": record.success,
        "ending": record.end,
        "cause": fault.cause if fault else None,
        "steps": len(record.actions),
        "best_steps": len(record.best.actions) if record.best else None,
        "refusals": len(record.refusals),
        "crashes": len(record.crashes),
        "tool_errors": len(record.tool_errors or ()),
        "input_tokens": transcript.input_tokens if transcript else None,
        "output_tokens": transcript.output_tokens if transcript else None,
        "instance_hash": record.instance_hash,
        "rules_version": record.rules_version,
        "grader": record.grader,
        "forked_from": record.forked_from,
        "labels": record.labels,
        "fields": record.field_texts(),
        "models": record.models,
        "components": record.component_totals(),
        "byte_offset": line.offset,
        "actions": [action_text(action) for action in record.actions],
        "rewards": record.rewards,
        "observations": record.observations,
        "feedback": record.feedback,
        "fault": fault.message if fault else None,
        "trainer": to_json(record.trainer).decode() if record.trainer else None,
        "answers": [answer.text for answer in record.answers or ()],
        "images": [image.file for image in record.images],
        "replies": [json.dumps(reply, ensure_ascii=False) for reply in record.replies],
    }
