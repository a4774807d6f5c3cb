"""What a service counts. docs/monitoring.md lists the series."""

from deskgym.rpc.address import Address

_SECONDS = (0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)
_SIZES = (1, 2, 4, 8, 16, 32, 64, 128, 256, 1024, 4096)


class Metrics:
    """Prometheus metrics. A service without `--metrics` has none, and pays nothing for them."""

    def __init__(self, address: Address) -> None:
        from prometheus_client import Counter, Gauge, Histogram, start_http_server

        self.steps = Counter("deskgym_steps", "Steps stored, or graded by a grader")
        self.errors = Counter("deskgym_errors", "Failed calls", ["method", "reason"])
        self.call_seconds = Histogram(
            "deskgym_call_seconds", "Time to answer a call", ["method"], buckets=_SECONDS
        )
        self.hop_seconds = Histogram(
            "deskgym_hop_seconds", "Time waiting for the next hop", ["hop"], buckets=_SECONDS
        )
        self.batch_size = Histogram(
            "deskgym_batch_size", "Calls in a batch, writes in a commit", ["of"], buckets=_SIZES
        )
        self.in_flight = Gauge("deskgym_calls_in_flight", "Calls being worked on")
        self.live_episodes = Gauge("deskgym_live_episodes", "Episodes in the store, not closed")
        address.claim()
        start_http_server(address.port or 0, address.host)
