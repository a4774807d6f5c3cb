"""`deskgym rescore`: a saved run's actions, played again on a stack with other rules or graders."""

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
from deskgym_tools.evaluation.manifest import Manifest, begins_otherwise
from deskgym_tools.evaluation.plan import Seeds
from deskgym_tools.evaluation.progress import tell
from deskgym_tools.evaluation.record import Fault, Record
from deskgym_tools.evaluation.selection import matching, named
from deskgym_tools.evaluation.survey import is_operator, survey
from deskgym_tools.evaluation.writer import writing

_AGAIN = (
    "The same command grades what is missing. For what the first run lacks, give its own command"
    " with this folder as --out."
)
_SHOWN_OTHERWISE = "the agent would now be shown something else, so its saved actions don't fit"
_CUT_SHORT = ("unparsed", "context_overflow", "closed", "crashed")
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
    async with AsyncClient(**connection) as client:
        manifest = await _new_manifest(client, source)
        runner = EpisodeRunner(client, manifest)

        def saved_records() -> Iterator[Record]:
            return (saved for saved in source.records() if saved.scenario in manifest.scenarios)

        async def play(saved: Record) -> Record:
            if saved.status == "unscored":  # The agent never finished, and is not here to go on.
                return saved
            blank = Record(**{name: getattr(saved, name) for name in _WHICH})
            player = _SavedPlayer(saved.chosen_actions)
            record = await runner.play(blank.model_copy(deep=True), lambda *_: player)
            if not _is_same_instance(record, saved):
                instance = f"{saved.scenario} seed {saved.seed}"
                if source.plan and not _is_new_code(record, saved):
                    raise _other_instance(instance, saved.rules_version, record.rules_version)
                # A changed generator or tool may still leave other episodes as they were.
                blank.fault = Fault(cause="other_instance", message=_SHOWN_OTHERWISE)
                return blank
            _carry_over(saved, record)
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
    record.trainer = saved.trainer


async def _new_manifest(client: AsyncClient, source: Run) -> Manifest:
    then, settings = source.manifest.scenarios, source.manifest.settings
    listed = await client.scenarios()
    scenarios = _repeatable([matching(name, listed)[0] for name in then])
    seed, split = (next(iter(Seeds(settings.seeds))), settings.split) if settings else (0, "train")
    facts = await survey(client, scenarios, seed, split, {})
    for name, now in facts.items():
        is_other = settings and begins_otherwise(then[name], now)
        if is_other and (now.has_rules_of(then[name]) or not now.is_graded_whole):
            raise _other_instance(name, then[name].rules_version, now.rules_version)
        facts[name] = now.model_copy(update={"stand_in": then[name].stand_in})
    return Manifest.new(
        settings=settings,
        labels=source.manifest.labels,
        uncollected=source.manifest.uncollected,
        scenarios=facts,
        has_optimum=await is_operator(client),
        rescored_from=source.fingerprint,
    )


def _is_new_code(now: Record, then: Record) -> bool:
    return now.is_graded_whole and now.rules_version != then.rules_version


def _is_same_instance(now: Record, then: Record) -> bool:
    """New code may answer otherwise, or keep an instance in another form. What is shown decides."""
    if _is_new_code(now, then):
        # What stopping shows may differ, since the agent may now stop elsewhere, at a crash.
        before_stopping = now.observations[: len(now.chosen_actions) + 1]
        shown = zip(before_stopping, then.observations, strict=False)
        return all(ours == theirs for ours, theirs in shown)
    return now.instance_hash in (None, then.instance_hash)


def _repeatable(scenarios: list[Scenario]) -> list[Scenario]:
    kept = [each for each in scenarios if each.deterministic]
    if others := [each.name for each in scenarios if not each.deterministic]:
        why = (
            f"can't grade {named(others)} again: with `deterministic = False`, the saved actions"
            " may lead to other states"
        )
        if not kept:
            raise SetupError(why)
        tell(f"Left out: {why}.")
    return kept


def _other_instance(instance: str, rules_then: str | None, rules_now: str | None) -> SetupError:
    return SetupError(
        f"{instance} is another instance on this stack than in the run (rules version {rules_then}"
        f" then, {rules_now} now), so the saved actions don't fit it: use the run's --split-secret,"
        " --scenario-dir and --environments"
    )
