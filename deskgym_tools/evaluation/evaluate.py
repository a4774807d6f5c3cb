"""`deskgym eval`, from its flags to its table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_client import AsyncClient, NotAllowed, Scenario, SetupError
from deskgym_tools.agents.baselines import has_rules
from deskgym_tools.agents.choice import AgentChoice
from deskgym_tools.evaluation.assignment import Assignment
from deskgym_tools.evaluation.command import fill
from deskgym_tools.evaluation.log_lines import one_line
from deskgym_tools.evaluation.manifest import STAND_IN, Manifest, Settings
from deskgym_tools.evaluation.plan import Seeds
from deskgym_tools.evaluation.progress import tell
from deskgym_tools.evaluation.ray_workers import playing_on_ray
from deskgym_tools.evaluation.remarks import repeated_instances
from deskgym_tools.evaluation.selection import matching, named, needs_extras, pins_in, users_own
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
    """Plays the episodes that the run lacks, prints its table, and gives the exit code.

    Raises:
        SetupError: The flags don't fit the stack, or the folder holds a run with other settings.
    """
    settings, agent = request.settings, request.agent
    async with AsyncClient(**connection) as client:
        listed = await client.scenarios()
        scenarios = _chosen(listed, request)
        has_optimum = await is_operator(client)
        _check_agent(request, scenarios, has_optimum)
        _check_models_are_bound(scenarios)
        seed, pins = next(iter(Seeds(settings.seeds))), pins_in(request.patterns, listed)
        facts = await survey(client, scenarios, seed, settings.split, pins)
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
    async with playing as play, AsyncClient(**connection) as client:
        with writing(request.out or default_path(manifest), manifest) as writer:
            jobs = filter(writer.lacks, plan)
            return await fill(
                client,
                writer,
                jobs,
                play,
                plan.size,
                concurrency=concurrency,
                log_steps=request.log_steps,
            )


def _chosen(listed: list[Scenario], request: Request) -> list[Scenario]:
    """What the globs match, whatever the agent. With none, all that the agent can play."""
    if request.patterns:
        globs = [pattern.partition("@")[0] for pattern in request.patterns]
        found = (each for glob in globs for each in matching(glob, listed))
        return list({each.name: each for each in found}.values())
    offered = (request.has_environments and users_own(listed)) or _ready(listed)
    if request.agent.name == "optimal":
        playable, why = [each for each in offered if each.reference != "none"], "no `solve`"
    elif request.agent.name == "scripted" and request.is_agent_named:
        playable = [each for each in offered if has_rules(each.family)]
        why = "scripted has no rules for them"
    else:
        return offered
    if 0 < len(playable) < len(offered):
        tell(f"Left out {named([each.name for each in offered if each not in playable])}: {why}.")
    return playable or offered


def _ready(listed: list[Scenario]) -> list[Scenario]:
    """Leaving out those that need extras makes the command play the same on every machine."""
    if names := [each.name for each in listed if needs_extras(each)]:
        tell(f"Left out {named(names)}, which need extras: ask for them with --scenario.")
    wanted = [each for each in listed if not needs_extras(each)]
    for each in wanted:
        if each.refused:
            tell(f"Left out: {one_line(each.refused)}")
    return [each for each in wanted if not each.refused]


def _check_models_are_bound(scenarios: list[Scenario]) -> None:
    for scenario in scenarios:
        for role, model in sorted(scenario.models.items()):
            if not model:
                raise SetupError(
                    f"{scenario.name} asks a model as its `{role}`, and none is bound: start the"
                    f" stack with --models {role}=MODEL@URL"
                )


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
