"""What a service and the process that started it as part of a stack say to each other."""

import asyncio
import json
import os
import shutil
import sys
import time
from dataclasses import asdict, dataclass, field
from typing import IO, Self

from deskgym.errors import SetupError
from deskgym.rpc.address import Address

_VARIABLE = "_DESKGYM_SUPERVISOR"


def require_unix() -> None:
    if sys.platform == "win32":
        raise SetupError(
            "the services need Linux or macOS: run `deskgym serve` in WSL, or the compose stack,"
            " and connect with --address or Client(address)"
        )


@dataclass(frozen=True)
class Supervisor:
    """The parent, as its services see it. They report to it in one line on stdout."""

    pid: int
    folder: str
    socket_folder: str
    shares_port: bool
    started: float = field(default_factory=time.time)

    @classmethod
    def of_this_process(cls) -> Self | None:
        return cls(**json.loads(os.environ[_VARIABLE])) if _VARIABLE in os.environ else None

    @property
    def variables(self) -> dict[str, str]:
        return {_VARIABLE: json.dumps(asdict(self))}

    @property
    def is_starting(self) -> bool:
        """Whether the other services may still be on their way up."""
        return time.time() < self.started + 30

    def socket_of(self, pid: int) -> str:
        """Where the parent reaches a service without TLS. Only this user can open the folder."""
        return f"unix:{self.socket_folder}/{pid}"

    def report_ready(self, address: Address) -> None:
        print(json.dumps({"address": str(address)}), flush=True)

    def report_failure(self, error: SetupError) -> None:
        print(json.dumps({"error": str(error)}), flush=True)

    @staticmethod
    def read_report(stdout: IO[bytes], service: str) -> str:
        """The address at which a service listens. Raises `SetupError` if it could not start."""
        report = json.loads(stdout.readline() or "{}")
        if "address" not in report:
            raise SetupError(report.get("error", f"{service} ended before it listened"))
        return str(report["address"])

    async def stop_when_orphaned(self, stop: asyncio.Event) -> None:
        # A pipe's end would not do as the sign: the parent's forked workers hold it open too.
        while os.getppid() == self.pid:
            await asyncio.sleep(0.2)
        for folder in (self.folder, self.socket_folder):
            shutil.rmtree(folder, ignore_errors=True)
        stop.set()
