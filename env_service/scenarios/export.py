"""Writes an instance as a file for someone to edit."""

import json

import yaml

from env_service.scenarios.source import ScenarioFile

_WIDTH = 96
_FIRST = ("format_version", "family")


class _Dumper(yaml.SafeDumper):
    """Lays text out as a person would."""

    def represent_str(self, data: str) -> yaml.ScalarNode:
        style = "|" if "\n" in data else ">" if len(data) > _WIDTH - 20 else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


_Dumper.add_representer(str, _Dumper.represent_str)


def as_yaml(file: ScenarioFile) -> str:
    return yaml.dump(
        _fields(file), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_WIDTH
    )


def as_json(file: ScenarioFile) -> str:
    return json.dumps(_fields(file), ensure_ascii=False, indent=2) + "\n"


def _fields(file: ScenarioFile) -> dict[str, object]:
    fields = _filled(file.model_dump(mode="json"))
    assert isinstance(fields, dict)
    return {name: fields[name] for name in _FIRST} | fields


def _filled(value: object) -> object:
    """Without the empty fields. Other defaults stay, to show what can be changed."""
    if isinstance(value, dict):
        return {
            name: _filled(field) for name, field in value.items() if field not in (None, "", [])
        }
    return [_filled(entry) for entry in value] if isinstance(value, list) else value
