"""`deskgym eval`, from its settings to its table."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from agent_client import AsyncClient, NotAllowed
from deskgym.extras import needs_extra
from deskgym_tools.agents.choice import AgentChoice
from deskgym_tools.evaluation.assignment import Assignment
from deskgym_tools.evaluation.command import fill
from deskgym_tools.evaluation.folder import default_path, writing
from deskgym_tools.evaluation.local_ray import private_variables
from deskgym_tools.evaluation.manifest import Settings
from deskgym_tools.evaluation.plan import is_glob, matching
from deskgym_tools.evaluation.runner import survey


async def evaluate(
    connection: Mapping[str, Any],
    settings: Settings,
    patterns: Sequence[str],
    agent: AgentChoice,
    *,
    out: Path | None,
    concurrency: int,
    log_steps: bool,
    ray: str | None,
) -> int:
    async with AsyncClient(**connection) as client:
        scenarios = list(dict.fromkeys(patterns))
        if any(map(is_glob, patterns)):  # Listing makes the service load every family.
            scenarios = matching(patterns, [each.name for each in await client.scenarios()])
        manifest = await survey(client, settings, scenarios)
    if agent.name == "optimal" and not manifest.has_optimum:
        raise NotAllowed("--agent optimal needs an operator's token", "permission_denied")

    assignment = Assignment(connection, manifest, agent, min(concurrency, manifest.plan.size))
    if ray:
        if ray == "local":
            os.environ.update(private_variables())
        with needs_extra("ray", "--ray"):
            from deskgym_tools.evaluation.ray_workers import playing_on_ray
        playing = playing_on_ray(ray, assignment)
    else:
        playing = assignment.playing()
    async with playing as play:
        with writing(out or default_path(manifest), manifest) as writer:
            jobs = filter(writer.lacks, manifest.plan)
            return await fill(writer, jobs, play, assignment.concurrency, log_steps)
