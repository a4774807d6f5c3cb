"""`deskgym rescore`: a saved run's actions, played again on a stack with another grader."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from agent_client import AsyncClient, SetupError
from deskgym_tools.agents.player import ReplayPlayer
from deskgym_tools.evaluation.command import fill
from deskgym_tools.evaluation.episode import Referee
from deskgym_tools.evaluation.folder import Run, writing
from deskgym_tools.evaluation.record import Record
from deskgym_tools.evaluation.runner import survey


async def rescore(
    connection: Mapping[str, Any], source: Run, out: Path, concurrency: int, log_steps: bool
) -> int:
    if out.resolve() == source.path.resolve():
        raise SetupError("--out: name another folder, so that the first scores are kept")
    async with AsyncClient(**connection) as client:
        manifest = await survey(client, source.manifest.settings, list(source.manifest.scenarios))
        manifest = manifest.model_copy(update={"rescored_from": source.fingerprint})
        for scenario, was in source.manifest.scenarios.items():
            now = manifest.scenarios[scenario]
            if was.first_instance != now.first_instance:
                raise _other_instance(scenario, was.rules_version, now.rules_version)
        referee = Referee(client, manifest)

        async def play(saved: Record) -> Record:
            if saved.status == "unscored":  # The agent never finished, and is not here to go on.
                return saved
            record = await referee.play(saved.job, lambda *_: ReplayPlayer(saved.actions))
            if record.instance_hash not in (None, saved.instance_hash):
                instance = f"{saved.scenario} seed {saved.seed}"
                raise _other_instance(instance, saved.rules_version, record.rules_version)
            record.refusals, record.transcript = saved.refusals, saved.transcript
            if record.end == "stopped" and saved.end in ("unparsed", "context_overflow"):
                record.end = saved.end
            return record

        with writing(out, manifest) as writer:
            jobs = (saved for saved in source.records() if writer.lacks(saved.job))
            again = (
                "The same command grades what is missing. What the first run lacks must be"
                " finished there first."
            )
            return await fill(writer, jobs, play, concurrency, log_steps, again)


def _other_instance(instance: str, rules_then: str | None, rules_now: str | None) -> SetupError:
    return SetupError(
        f"{instance} is another instance on this stack than in the run (rules version {rules_then}"
        f" then, {rules_now} now), so the saved actions don't fit it: use the run's release,"
        " --split-secret and --scenario-dir"
    )
