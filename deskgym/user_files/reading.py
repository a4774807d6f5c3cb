"""From a file's path to a checked model."""

from functools import partial
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from deskgym.user_files.documents import Document, Fault
from deskgym.user_files.faults import faults_in, report
from deskgym.user_files.fields import has_free_names

Model = TypeVar("Model", bound=BaseModel)

_MAX_DATA_FILE_BYTES = 16 * 1024 * 1024


def read_data_file(path: str | Path, model: type[Model]) -> Model:
    """Reads a YAML or JSON file that a person wrote, as scenario files are read.

    Each value stays the text that was typed until its field gives it a type, so `no` and `0175`
    mean what they seem to. Empty fields are left out, and a field that is given twice is refused.
    Fields may be spelled `Max Steps` or `maxSteps`, but the keys of a `dict` stay as they are.

    Args:
        path: A file of up to 16 MB. It is JSON if its name ends in `.json`, and otherwise YAML.
        model: The pydantic model of the file's fields.

    Returns:
        The model, filled in.

    Raises:
        ValueError: With the file, the line and the field of each fault, and what would be right.
    """
    path = Path(path)
    try:
        document = Document(
            file_bytes(path, _MAX_DATA_FILE_BYTES, "make it smaller"),
            is_json=path.suffix.lower() == ".json",
            keeps_names=partial(has_free_names, model.model_json_schema()),
        )
        if document.value is None:
            raise Fault(f"the file is empty: write its fields, {', '.join(model.model_fields)}")
    except Fault as fault:
        raise ValueError(report(path, [fault])) from None
    try:
        return model.model_validate(document.value)
    except ValidationError as error:
        faults = faults_in(error, model, document)
        raise ValueError(report(path, faults, error.error_count())) from None


def file_bytes(path: Path, most: int, advice: str) -> bytes:
    """Raises `Fault` if the file can't be read, or with `advice` if it is over `most` bytes."""
    try:
        if not path.is_file():  # opening a pipe would wait for ever
            raise Fault("no such file")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise Fault(str(error.strerror)) from None
    if len(data) > most:
        raise Fault(f"more than {most:,} bytes: {advice}")
    return data
