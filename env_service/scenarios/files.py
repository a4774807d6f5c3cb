"""Reads scenario files and situations files, ours and users' alike."""

from pathlib import Path

from pydantic import ValidationError

from deskgym.errors import SetupError, quoted
from deskgym.limits import MAX_INSTANCE_BYTES
from deskgym.user_files.documents import Document, Fault
from deskgym.user_files.faults import faults_in, report
from deskgym.user_files.reading import file_bytes
from env_service.families import FAMILIES, scenario_file_of, situations_file_of
from env_service.scenarios.source import ScenarioFile, SituationsFile

MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_FILES = 2000
SUFFIXES = (".yaml", ".yml", ".json")

File = ScenarioFile | SituationsFile


def read_file(path: Path) -> File:
    """Raises `SetupError`, which names the file, the field and the fault."""
    try:
        document = Document(_bytes_of(path), is_json=path.suffix.lower() == ".json")
        model = _model_for(document)
        try:
            file = model.model_validate(document.value)
        except ValidationError as error:
            faults = faults_in(error, model, document)
            raise SetupError(report(path, faults, error.error_count())) from None
        if isinstance(file, ScenarioFile):
            size = file.to_instance().ByteSize()
            if size > MAX_INSTANCE_BYTES:
                raise Fault(
                    f"the scenario holds {size:,} bytes: use {MAX_INSTANCE_BYTES:,} at most"
                )
    except Fault as fault:
        raise SetupError(report(path, [fault])) from None
    return file


def read_folder(folder: Path) -> dict[str, File]:
    """Every YAML and JSON file in the folder, by its name without the ending."""
    return {name: read_file(path) for name, path in files_in(folder).items()}


def files_in(folder: Path) -> dict[str, Path]:
    try:
        # Sorted as text, since the order of situations decides what a seed draws.
        paths = sorted(filter(is_scenario_file, folder.iterdir()), key=lambda path: path.name)
    except OSError as error:
        fault = Fault(f"{error.strerror}: give a folder of scenario files")
        raise SetupError(report(folder, [fault])) from None
    if not 0 < len(paths) <= MAX_FILES:
        fault = Fault(f"{len(paths)} .yaml, .yml or .json files: use 1 to {MAX_FILES:,}")
        raise SetupError(report(folder, [fault]))
    named: dict[str, Path] = {}
    for path in paths:
        if not path.stem.isprintable():
            raise SetupError(report(path, [Fault("its name is not plain text: rename it")]))
        if (first := named.setdefault(path.stem, path)) != path:
            fault = Fault(f"{first.name} has the same name but for its ending: rename one")
            raise SetupError(report(path, [fault]))
    return named


def is_scenario_file(path: Path) -> bool:
    """Not the files that editors and archives leave behind, nor a copy of the schema."""
    name = path.name.lower()
    return (
        name.endswith(SUFFIXES) and not name.startswith(".") and not name.endswith(".schema.json")
    )


def _bytes_of(path: Path) -> bytes:
    if path.suffix.lower() not in SUFFIXES:
        raise Fault("not a scenario file's name: end it with .yaml, .yml or .json")
    return file_bytes(path, MAX_FILE_BYTES, "split it into several files")


def _model_for(document: Document) -> type[File]:
    """Also settles the two fields that choose the model and the schema."""
    fields = document.value
    if not isinstance(fields, dict):
        found = "the file is empty" if fields is None else f"found {quoted(fields)}"
        raise Fault(f"{found}: write one scenario's fields, starting with `family`")
    fields.pop("$schema", None)
    family = str(fields.get("family", "")).lower()
    if family not in FAMILIES:
        found = f"unknown value {quoted(fields['family'])}" if family else "missing"
        text = f"{found}: use {', '.join(FAMILIES[:-1])} or {FAMILIES[-1]}"
        raise Fault(text, ("family",), document.line_of(("family",)))
    fields["family"] = family
    return situations_file_of(family) if "situations" in fields else scenario_file_of(family)
