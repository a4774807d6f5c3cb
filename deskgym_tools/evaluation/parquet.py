"""A run's episodes as Parquet."""

from typing import BinaryIO

from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.query import RunTable

# Not every reader of Parquet has maps, so each key gets a column of its own, as in the CSV.
_MAPS = {"components": "component", "labels": "label"}


def write_parquet(run: Run, only_successful: bool, file: BinaryIO) -> int:
    """Writes a row for each episode, with the columns that a query has, and gives their number."""
    where = "success" if only_successful else "true"
    columns = [f"* EXCLUDE ({', '.join(_MAPS)}, byte_offset, text)"]
    keys = []
    with RunTable(run) as table:
        for name, prefix in _MAPS.items():
            query = f"SELECT DISTINCT unnest(map_keys({name})) AS key FROM episodes ORDER BY key"
            for row in table.select(query):
                columns.append(f"{name}[?] AS {_identifier(prefix + '_' + row['key'])}")
                keys.append(row["key"])
        table.write_parquet(f"SELECT {', '.join(columns)} FROM episodes WHERE {where}", keys, file)
        return table.count(where)


def _identifier(name: str) -> str:
    escaped = name.replace('"', '""').replace("\0", " ")
    return f'"{escaped}"'
