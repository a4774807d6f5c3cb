"""`deskgym rescore`: a saved run's actions, played again on a stack with other rules or graders."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from agent_client import AsyncClient, Observation, Scenario, SetupError
from agent_client.crashes import CALL_FAILED
from deskgym_tools.agents import Turn
from deskgym_tools.agents.player import Outage, ReplayPlayer
from deskgym_tools.evaluation.command import fill
from deskgym_tools.evaluation.episode import EpisodeRunner
from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.manifest import Manifest, ScenarioFacts, begins_otherwise
from deskgym_tools.evaluation.plan import Seeds
from deskgym_tools.evaluation.progress import tell
from deskgym_tools.evaluation.record import Fault, Record
from deskgym_tools.evaluation.saved_images import read_image
from deskgym_tools.evaluation.selection import matching, named
from deskgym_tools.evaluation.survey import is_operator, survey
from deskgym_tools.evaluation.writer import writing

_AGAIN = (
    "The same command grades what is missing. For what the first run lacks, give its own command"
    " with this folder as --out."
)
_SHOWN_OTHERWISE = "the agent would now be shown something else, so its saved actions don't fit"
_NOT_DETERMINISTIC = (
    "with `deterministic = False`, the saved actions may lead to other states, or act on the"
    " outside world a second time"
)
_NO_ANSWERS = "the run was played with an agent's token, which can't read what the models answered"
_AS_LISTED = ("rules_version", "sizes", "reference", "deterministic", "score_range")
_CUT_SHORT = ("unparsed", "context_overflow", "closed", "crashed", "timed_out", "program_failed")
_WHICH = ("scenario", "seed", "repeat", "split", "episode_id", "labels", "forked_from", "forked_at")


class _SavedPlayer(ReplayPlayer):
    async def act(self, observation: Observation, turn: Turn) -> object:
        if turn.refusal == CALL_FAILED:  # The agent is not here to choose what follows a crash.
            return None
        if turn.refusal:
            raise Outage("action_refused", f"the saved action is now refused: {turn.refusal}")
        return await super().act(observation, turn)


async def rescore(
    connection: Mapping[str, Any], source: Run, out: Path, concurrency: int, log_steps: bool
) -> int:
    """Plays a run's saved actions again, into a new run or one to resume, and gives the exit code.

    Raises:
        SetupError: The stack gives other instances, or none of the scenarios can be played again.
    """
    async with AsyncClient(**connection) as client:
        manifest = await _new_manifest(client, source)
        runner = EpisodeRunner(client, manifest)

        def saved_records() -> Iterator[Record]:
            return (saved for saved in source.records() if saved.scenario in manifest.scenarios)

        async def play(saved: Record) -> Record:
            # An unscored episode's agent never finished, and is not here to go on.
            record = saved
            if saved.status == "scored":
                record = await _graded_again(runner, saved, manifest)
            for file in record.image_files() - record.unsaved_images.keys():
                record.unsaved_images[file] = read_image(source.path, file)
            return record

        total = manifest.plan.size if manifest.plan else sum(1 for _ in saved_records())
        with writing(out, manifest) as writer:
            jobs = (saved for saved in saved_records() if writer.lacks(saved.key))
            return await fill(
                client,
                writer,
                jobs,
                play,
                total,
                concurrency=concurrency,
                log_steps=log_steps,
                again=_AGAIN,
            )


async def _graded_again(runner: EpisodeRunner, saved: Record, manifest: Manifest) -> Record:
    facts = manifest.scenarios[saved.scenario]
    blank = Record(**{name: getattr(saved, name) for name in _WHICH})
    record = blank.model_copy(deep=True)
    if facts.models and (facts.rules_version, facts.models) == (saved.rules_version, saved.models):
        record.optimum, record.best = saved.optimum, saved.best  # `solve` would ask the models.
    player = _SavedPlayer(saved.chosen_actions)
    await runner.play(record, lambda *_: player, earlier=saved if facts.models else None)

    is_new_code = record.is_graded_whole and record.rules_version != saved.rules_version
    # New code may keep the same instance in another form, so there only what is shown decides.
    has_other_hash = not is_new_code and record.instance_hash not in (None, saved.instance_hash)
    if has_other_hash and manifest.plan:
        instance = f"{saved.scenario} seed {saved.seed}"
        raise _other_instance(instance, saved.rules_version, record.rules_version)
    # A changed generator, tool or request to a model may still leave other episodes as they were.
    if has_other_hash or (record.is_graded_whole and not _shows_the_same(record, saved)):
        blank.fault = Fault(cause="other_instance", message=_SHOWN_OTHERWISE)
        return blank
    if facts.models and record.fault and record.fault.cause == "episode_lost":
        blank.fault = Fault(cause="other_instance", message=record.fault.message)
        return blank
    record.models = facts.models | record.replayed_models()
    _carry_over(saved, record)
    return record


def _carry_over(saved: Record, record: Record) -> None:
    """What happened to the agent between its steps is not played again, and stays as it was."""
    if record.end == "stopped" and record.crashes:
        record.end = "crashed"
    elif record.end == "stopped" and saved.end in _CUT_SHORT:
        record.end = saved.end
    # The last crash of a forfeited episode was its last grade, which has now been tried again.
    earlier = saved.crashes[:-1] if saved.end == "forfeited" else saved.crashes
    record.crashes = earlier + record.crashes
    record.refusals, record.transcript = saved.refusals, saved.transcript
    record.trainer, record.program = saved.trainer, saved.program
    record.fields = record.fields or saved.fields


async def _new_manifest(client: AsyncClient, source: Run) -> Manifest:
    then, settings = source.manifest.scenarios, source.manifest.settings
    listed = await client.scenarios()
    scenarios = _repeatable([matching(name, listed)[0] for name in then], source.manifest)
    seed, split = (next(iter(Seeds(settings.seeds))), settings.split) if settings else (0, "train")
    facts = await survey(client, [each for each in scenarios if not each.models], seed, split, {})
    for name, now in facts.items():
        is_other = settings and begins_otherwise(then[name], now)
        if is_other and (now.has_rules_of(then[name]) or not now.is_graded_whole):
            raise _other_instance(name, then[name].rules_version, now.rules_version)
        facts[name] = now.model_copy(update={"stand_in": then[name].stand_in})
    facts |= _without_a_probe([each for each in scenarios if each.models], source)
    return Manifest.new(
        settings=settings,
        labels=source.manifest.labels,
        uncollected=source.manifest.uncollected,
        scenarios={each.name: facts[each.name] for each in scenarios},
        has_optimum=await is_operator(client),
        rescored_from=source.fingerprint,
    )


def _without_a_probe(scenarios: list[Scenario], source: Run) -> dict[str, ScenarioFacts]:
    """For those that ask models, since a probe's `start` might ask one."""
    models = {each.name: dict(each.models) for each in scenarios}
    for record in source.records() if scenarios else ():
        if record.scenario in models:
            models[record.scenario] |= record.replayed_models()
    facts = {}
    for each in scenarios:
        now = {name: getattr(each, name) for name in _AS_LISTED}
        now |= {"models": models[each.name], "former_rules_version": None}
        facts[each.name] = source.manifest.scenarios[each.name].model_copy(update=now)
    return facts


def _shows_the_same(now: Record, then: Record) -> bool:
    # What stopping shows may differ, since the agent may now stop elsewhere, at a crash.
    shown = min(len(now.chosen_actions) + 1, len(now.observations), len(then.observations))
    return all(now.shown(step) == then.shown(step) for step in range(shown))


def _repeatable(scenarios: list[Scenario], saved: Manifest) -> list[Scenario]:
    """Says which are left out, and why, before anything is played."""
    left_out: defaultdict[str, list[str]] = defaultdict(list)
    kept = []
    for each in scenarios:
        if not each.can_replay:
            left_out[_NOT_DETERMINISTIC].append(each.name)
        elif saved.scenarios[each.name].models and not saved.has_answers:
            left_out[_NO_ANSWERS].append(each.name)
        else:
            kept.append(each)
    reasons = [f"can't grade {named(names)} again: {why}" for why, names in left_out.items()]
    if reasons and not kept:
        raise SetupError("; ".join(reasons))
    for reason in reasons:
        tell(f"Left out: {reason}.")
    return kept


def _other_instance(instance: str, rules_then: str | None, rules_now: str | None) -> SetupError:
    return SetupError(
        f"{instance} is another instance on this stack than in the run (rules version {rules_then}"
        f" then, {rules_now} now), so the saved actions don't fit it: use the run's --split-secret,"
        " --scenario-dir and --environments"
    )
