"""OpenTelemetry spans, one for each call. Needs the `otel` extra."""

from contextlib import AbstractContextManager

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace import Span, SpanKind
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator


class Tracing:
    """The provider sends what it still holds when the process exits."""

    def __init__(self, service: str, endpoint: str) -> None:
        provider = TracerProvider(resource=Resource.create({"service.name": f"deskgym-{service}"}))
        url = endpoint.rstrip("/").removesuffix("/v1/traces") + "/v1/traces"
        provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(url)))
        self._tracer = provider.get_tracer("deskgym")
        self._propagator = TraceContextTextMapPropagator()

    def span(self, name: str, traceparent: str) -> AbstractContextManager[Span]:
        parent = self._propagator.extract({"traceparent": traceparent})
        return self._tracer.start_as_current_span(name, parent, SpanKind.SERVER)
