"""The manual's settings and limits are the code's."""

import re
from pathlib import Path

from deskgym import limits
from deskgym.settings import EnvSettings, GraderSettings

DOCS = Path(__file__).parents[2] / "docs"


def test_every_setting_is_listed_with_its_default():
    rows = dict(re.findall(r"^\| `--([\w-]+)` \|([^|]*)", (DOCS / "settings.md").read_text(), re.M))
    fields = [*EnvSettings.model_fields.items(), *GraderSettings.model_fields.items()]
    assert rows.keys() == {name.replace("_", "-") for name, _ in fields}
    for name, field in fields:
        if field.default:
            assert f"`{field.default}`" in rows[name.replace("_", "-")]


def test_every_limit_is_stated():
    def size(count):
        return f"{count >> 20} MiB" if count >> 20 else f"{count >> 10} KiB"

    table = (DOCS / "operations.md").read_text().partition("## Limits")[2].partition("\n## ")[0]
    rows = {
        "MAX_TEXT": "free text",
        "MAX_LABEL": "other label",
        "MAX_LIST": "A list in",
        "MAX_STEPS": "scenario file",
        "MAX_INSTANCE_BYTES": "scenario file",
        "MAX_LISTED_EPISODES": "one listing",
        "MAX_FORK_BYTES": "a fork copies",
        "MAX_EPISODE_LABELS": "episode's labels",
        "MAX_EPISODE_LABEL": "episode's labels",
        "MAX_CLOSING_ERROR": "on closing",
        "MAX_CLOSING_RECORD_BYTES": "on closing",
        "MAX_TOOL_STEPS": "An environment",
        "MAX_TOOLS": "An environment",
        "MAX_TOOL_INSTANCE_BYTES": "Its instance",
        "MAX_BRIEFING_BYTES": "Its instance",
        "MAX_STATE_BYTES": "Its state",
        "MAX_RESULT_BYTES": "Its state",
        "MAX_HISTORY_BYTES": "Its state",
        "MAX_ARGUMENTS_BYTES": "call's arguments",
        "MAX_COMPONENTS": "components",
        "MAX_IMAGES": "The images",
        "MAX_IMAGES_BYTES": "The images",
        "MAX_ANSWERS_BYTES": "models say",
        "MAX_FIELDS_BYTES": "The fields",
        "MAX_WORKSPACE_MB": "workspace's folder",
        "MAX_WORKSPACE_FILES": "workspace's folder",
        "MAX_COMMAND_OUTPUT_KB": "workspace's command",
        "MAX_BATCH_CALLS": "One batch",
        "MAX_REQUEST_BYTES": "One batch",
        "MAX_BATCH_BYTES": "batch of replies",
        "MAX_GRADER_REQUEST_BYTES": "to the grader",
        "MAX_RESPONSE_BYTES": "One reply to",
    }
    assert {*rows, "MAX_TIMEOUT"} == {name for name in vars(limits) if name.startswith("MAX_")}
    for name, row in rows.items():
        value = getattr(limits, name)
        stated = size(value) if name.endswith("_BYTES") else f"{value:,}"
        assert re.search(rf"^\|[^|]*{row}[^|]*\|[^|]* {stated}\b", table, re.M), name
    hours = limits.MAX_TIMEOUT / 3600
    assert f"{limits.DEFAULT_TIMEOUT:g} s if it has none, and at most {hours:g} h" in table
