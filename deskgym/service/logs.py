"""Logs go to stderr: JSON lines, or coloured text on a terminal."""

import logging
import sys
from contextlib import suppress

import structlog


class _Stderr:
    """Drops a line that can't be written. A full disk must not fail the call that logs it."""

    def msg(self, line: str) -> None:
        with suppress(OSError):
            sys.stderr.write(line + "\n")

    debug = info = warning = error = critical = msg


def configure_logs(service: str, level: str) -> None:
    # Neither shows a frame's variables, which could hold a token.
    renderer: structlog.typing.Processor = (
        structlog.dev.ConsoleRenderer(
            exception_formatter=structlog.dev.plain_traceback, repr_native_str=True
        )
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    structlog.configure(
        processors=[
            lambda _logger, _method, event: {**event, "service": service},
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.format_exc_info,
            renderer,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(getattr(logging, level.upper())),
        logger_factory=lambda *_: _Stderr(),
        cache_logger_on_first_use=True,
    )
