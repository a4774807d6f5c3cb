"""For TRL's `GRPOTrainer`. docs/trl.md shows each part. Nothing here imports TRL or torch."""

from agent_client.adapters.trl._dataset import build_dataset, dataset_rows
from agent_client.adapters.trl._environments import ToolEnvironment, environment_factory, log_counts
from agent_client.adapters.trl._one_step import reward_function

__all__ = [
    "ToolEnvironment",
    "build_dataset",
    "dataset_rows",
    "environment_factory",
    "log_counts",
    "reward_function",
]
