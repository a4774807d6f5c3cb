"""What it takes to run as a service: dispatch, access, logs, metrics, start and stop."""

import sys

# structlog loads Rich if it can, for a traceback that we never show. That is a sixth of a start.
if "rich" not in sys.modules:
    sys.modules["rich"] = None  # type: ignore[assignment]
    import structlog  # noqa: F401

    del sys.modules["rich"]
