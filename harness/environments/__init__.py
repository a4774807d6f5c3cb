"""Environments that the tests play. `plugin_address` serves all of these, and the refund shop."""

from pathlib import Path

FOLDER = Path(__file__).parent
EXAMPLES = FOLDER.parents[1] / "examples" / "environments"
REFUNDS = EXAMPLES / "refunds.py"
ENVIRONMENTS = f"{REFUNDS},{FOLDER}"
