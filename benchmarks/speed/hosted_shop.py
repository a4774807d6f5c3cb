"""The OpenEnv class of `openenv_live.py`, unchanged, on Deskgym."""

from benchmarks.speed.openenv_live import Reprice, Shop
from deskgym.hosting import OpenEnvHost


class HostedShop(OpenEnvHost):
    """Price twelve products."""

    name = "bench/shop"
    environment = Shop
    action = Reprice
