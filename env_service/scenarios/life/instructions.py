"""What the agent is told, for each kind and rule set."""

from functools import cache
from importlib.resources import files

import yaml


@cache
def instructions(kind: str, rules: str) -> str:
    source = files(__package__).joinpath("instructions.yaml").read_bytes()
    parts = yaml.load(source, yaml.CSafeLoader)
    modes = [] if kind == "week" else [parts["modes"]]
    return " ".join([parts["role"], parts[rules][kind], *modes])
