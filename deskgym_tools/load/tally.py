"""What drivers count, in a form that takes the same memory however long they run."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

# Latencies are counted in buckets that are each 1% wider than the last.
_BUCKETS_PER_E = 100
_QUANTILES = {"p50": 0.5, "p99": 0.99, "p99.9": 0.999}


@dataclass
class Tally:
    latencies: Counter[int] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    episodes: int = 0
    rewards_checked: int = 0
    wrong_rewards: int = 0
    cpu_seconds: float = 0.0

    def add_step(self, seconds: float) -> None:
        self.latencies[round(math.log(max(seconds, 1e-6)) * _BUCKETS_PER_E)] += 1

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: value + getattr(other, name) for name, value in vars(self).items()})

    @property
    def steps(self) -> int:
        return self.latencies.total()

    def quantile(self, share: float) -> float | None:
        """In seconds, or None if no step was answered."""
        left = math.ceil(share * self.steps)
        for bucket, count in sorted(self.latencies.items()):
            if (left := left - count) <= 0:
                return math.exp(bucket / _BUCKETS_PER_E)
        return None

    def summary(self, seconds: float) -> dict[str, Any]:
        quantiles = {name: self.quantile(share) for name, share in _QUANTILES.items()}
        return {
            "steps": self.steps,
            "episodes": self.episodes,
            "steps_per_second": self.steps / seconds,
            "latency_ms": {name: value and value * 1000 for name, value in quantiles.items()},
            "errors": dict(self.errors),
            "rewards_checked": self.rewards_checked,
            "wrong_rewards": self.wrong_rewards,
            "driver_cpu_seconds": self.cpu_seconds,
        }
