"""The JSON Schema of users' files, for editors to complete and check them as they type."""

from typing import Any

from pydantic.json_schema import models_json_schema

from env_service.families import FAMILIES, scenario_file_of, situations_file_of


def file_schema() -> dict[str, Any]:
    """One schema for every file. It branches as the reader does, so an error names one format."""
    pairs = [(situations_file_of(family), scenario_file_of(family)) for family in FAMILIES]
    references, definitions = models_json_schema(
        [(model, "validation") for pair in pairs for model in pair]
    )
    branches = []
    for family, (situations, scenario) in zip(FAMILIES, pairs, strict=True):
        for model in situations, scenario:
            definitions["$defs"][model.__name__]["properties"]["$schema"] = {"type": "string"}
        branches.append(
            {
                "if": {"properties": {"family": {"const": family}}, "required": ["family"]},
                "then": {
                    "if": {"required": ["situations"]},
                    "then": references[situations, "validation"],
                    "else": references[scenario, "validation"],
                },
            }
        )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Deskgym scenario, or situations for a generator",
        "type": "object",
        "properties": {"family": {"enum": list(FAMILIES)}},
        "required": ["family"],
        "allOf": branches,
        **definitions,
    }
