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
    manual = (DOCS / "operations.md").read_text()
    for stated in (
        f"| {limits.MAX_TEXT:,} characters",
        f"| {limits.MAX_LABEL} characters",
        f"| {limits.MAX_LIST} entries",
        f"| {limits.MAX_STEPS} steps, and {limits.MAX_INSTANCE_BYTES >> 10} KiB",
        f"| {limits.MAX_LISTED_EPISODES:,} |",
        f"| {limits.MAX_BATCH_CALLS:,} |",
        f"| {limits.MAX_REQUEST_BYTES >> 20} MiB",
        f"| {limits.MAX_BATCH_BYTES >> 20} MiB",
        f"| {limits.MAX_RESPONSE_BYTES >> 20} MiB",
        f"{limits.DEFAULT_TIMEOUT:g} s if it has none, and at most {limits.MAX_TIMEOUT / 3600:g} h",
    ):
        assert stated in manual
