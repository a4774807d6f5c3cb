"""Reads scenario files."""

from pathlib import Path

import yaml
from pydantic import ValidationError

from deskgym.errors import SetupError
from env_service.families import scenario_file_of, situations_file_of
from env_service.scenarios.source import ScenarioFile, SituationsFile


def read_file(path: Path) -> ScenarioFile | SituationsFile:
    """Raises `SetupError`, which names the file, the field and the fault."""
    try:
        document = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        model_of = situations_file_of if "situations" in document else scenario_file_of
        return model_of(document["family"]).model_validate(document)
    except (OSError, yaml.YAMLError, ValidationError) as error:
        raise SetupError(f"{path}: {error}") from None


def read_folder(folder: Path) -> dict[str, ScenarioFile | SituationsFile]:
    """Every YAML and JSON file in the folder, by its name without the ending."""
    paths = sorted(p for p in folder.iterdir() if p.suffix in (".yaml", ".yml", ".json"))
    return {path.stem: read_file(path) for path in paths}
