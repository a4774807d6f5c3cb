"""`deskgym eval`, from its flags to its table."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_client import AsyncClient, NotAllowed, Scenario, SetupError
from deskgym_tools.agents.baselines import has_rules
from deskgym_tools.agents.choice import NAMES, AgentChoice
from deskgym_tools.evaluation.assignment import Assignment
from deskgym_tools.evaluation.command import fill
from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.manifest import STAND_IN, Manifest, Settings
from deskgym_tools.evaluation.plan import Seeds
from deskgym_tools.evaluation.progress import tell
from deskgym_tools.evaluation.ray_workers import playing_on_ray
from deskgym_tools.evaluation.remarks import repeated_instances
from deskgym_tools.evaluation.selection import matching, named, typed, users_own
from deskgym_tools.evaluation.survey import is_operator, survey
from deskgym_tools.evaluation.writer import default_path, writing


@dataclass(frozen=True)
class Request:
    """The command's flags, checked as far as they can be without a stack."""

    settings: Settings
    agent: AgentChoice
    is_agent_named: bool
    patterns: Sequence[str]
    has_environments: bool
    out: Path | None
    concurrency: int
    log_steps: bool
    ray: str | None


async def evaluate(connection: Mapping[str, Any], request: Request) -> int:
    settings, agent = request.settings, request.agent
    async with AsyncClient(**connection) as client:
        scenarios = _chosen(await client.scenarios(), request)
        has_optimum = await is_operator(client)
        _check_agent(request, scenarios, has_optimum)
        facts = await survey(client, scenarios, next(iter(Seeds(settings.seeds))), settings.split)
    unruled = [] if request.is_agent_named else [s for s in scenarios if not has_rules(s.family)]
    if unruled == scenarios:
        tell(f"The scripted agent has no rules for {named(list(facts))}, so {STAND_IN} plays.")
        settings, agent = settings.model_copy(update={"agent": STAND_IN}), AgentChoice(STAND_IN)
    else:
        facts |= {s.name: facts[s.name].model_copy(update={"stand_in": STAND_IN}) for s in unruled}
    manifest = Manifest.new(settings=settings, scenarios=facts, has_optimum=has_optimum)
    plan = settings.plan(facts)
    for warning in repeated_instances(manifest):
        tell(warning)

    concurrency = min(request.concurrency, plan.size)
    assignment = Assignment(connection, manifest, settings.split, agent, concurrency)
    playing = playing_on_ray(request.ray, assignment) if request.ray else assignment.playing()
    async with playing as play:
        with writing(request.out or default_path(manifest), manifest) as writer:
            jobs = filter(writer.lacks, plan)
            return await fill(
                writer, jobs, play, plan.size, concurrency=concurrency, log_steps=request.log_steps
            )


def _chosen(listed: list[Scenario], request: Request) -> list[Scenario]:
    """An agent that may know only the typed families gets no others unless they are asked for."""
    agent = request.agent.name
    may_be_narrow = agent not in NAMES or (agent == "scripted" and request.is_agent_named)
    if request.patterns:
        found = [matching(pattern, listed) for pattern in request.patterns]
    elif request.has_environments and (own := users_own(listed)):
        found, may_be_narrow = [own], False
    else:
        found = [listed]
        # A model would spend many times the tokens on them.
        may_be_narrow |= agent == "llm" or _holds_only(request.out, typed(listed))
    kept = {each.name: each for some in found for each in (may_be_narrow and typed(some)) or some}
    if left := [each.name for some in found for each in some if each.name not in kept]:
        why = (
            "scripted has no rules for them" if agent == "scripted" else "--scenario can name them"
        )
        tell(f"Left out {named(left)}: {why}.")
    solved = [each for each in kept.values() if each.reference != "none"]
    if agent == "optimal" and not request.patterns and 0 < len(solved) < len(kept):
        tell(f"Left out {named([n for n, s in kept.items() if s not in solved])}: no `solve`.")
        return solved
    return list(kept.values())


def _holds_only(out: Path | None, scenarios: list[Scenario]) -> bool:
    """Whether the run to resume has just these, as one from before there were others has."""
    with suppress(SetupError):
        return bool(out and Run(out).manifest.scenarios.keys() == {s.name for s in scenarios})
    return False


def _check_agent(request: Request, scenarios: list[Scenario], has_optimum: bool) -> None:
    agent = request.agent.name if request.is_agent_named else None
    if agent == "scripted" and (names := [s.name for s in scenarios if not has_rules(s.family)]):
        raise SetupError(
            f"--agent scripted has no rules for {named(names)}: use random, optimal, llm or"
            " your own"
        )
    if agent == "optimal" and not has_optimum:
        raise NotAllowed("--agent optimal needs an operator's token", "permission_denied")
    if agent == "optimal" and (names := [s.name for s in scenarios if s.reference == "none"]):
        raise SetupError(
            f"--agent optimal plays an environment's `solve`, and there is none for {named(names)}:"
            " write one, or use another agent"
        )
