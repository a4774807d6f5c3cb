"""A run's episodes as Parquet."""

from typing import BinaryIO

from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.query import RunTable

# Not every reader of Parquet has maps, so each key gets a column of its own, as in the CSV.
_MAPS = {"components": "component", "labels": "label", "fields": "field", "models": "model"}
# The form in which `datasets` keeps a list of pictures that are files. The `?` is their folder.
_IMAGES = "[{bytes: NULL::BLOB, path: ? || file} FOR file IN images] AS images"
_FEATURES = {"images": [{"_type": "Image"}]}


def write_parquet(run: Run, only_successful: bool, file: BinaryIO) -> int:
    """Writes a row for each episode, with the columns that a query has, and gives their number."""
    where = "success" if only_successful else "true"
    columns = [f"* EXCLUDE ({', '.join(_MAPS)}, byte_offset, text, images)"]
    parameters, features = [], {}
    with RunTable(run) as table:
        if table.count("len(images) > 0"):
            columns.append(_IMAGES)
            parameters.append(f"{run.path.resolve().as_posix()}/")
            features = _FEATURES
        for name, prefix in _MAPS.items():
            query = f"SELECT DISTINCT unnest(map_keys({name})) AS key FROM episodes ORDER BY key"
            for row in table.select(query):
                columns.append(f"{name}[?] AS {_identifier(prefix + '_' + row['key'])}")
                parameters.append(row["key"])
        query = f"SELECT {', '.join(columns)} FROM episodes WHERE {where}"
        table.write_parquet(query, parameters, file, features)
        return table.count(where)


def _identifier(name: str) -> str:
    escaped = name.replace('"', '""').replace("\0", " ")
    return f'"{escaped}"'
