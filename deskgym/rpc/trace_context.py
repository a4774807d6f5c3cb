"""Carries an OpenTelemetry trace across a batch, where calls have no metadata of their own."""

import sys


def current_traceparent() -> str | None:
    """The W3C context of the current span. A program that has no spans never loads the library."""
    trace = sys.modules.get("opentelemetry.sdk.trace") and sys.modules["opentelemetry.trace"]
    if not trace:
        return None
    span = trace.get_current_span().get_span_context()
    if not span.is_valid:
        return None
    return f"00-{span.trace_id:032x}-{span.span_id:016x}-{span.trace_flags:02x}"
