"""A task set for verifiers, whose id is `deskgym-taskset`. docs/trainers.md shows its use.

It brings its own harness, a loop in the evaluating process, so a rollout needs no sandbox.
"""

# mypy: disable-error-code="import-not-found, import-untyped, misc, untyped-decorator, call-arg"

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import verifiers.v1 as vf
from openai import APIStatusError, AsyncOpenAI, DefaultAsyncHttpxClient
from pydantic import Field, PrivateAttr
from verifiers.v1.harnesses.utils.compaction import is_context_overflow

from agent_client import Client, DeskgymError, SetupError, Split
from agent_client.adapters._instances import instances
from agent_client.adapters._settings import Settings
from agent_client.prompts import SYSTEM_PROMPT
from agent_client.rollouts import AsyncRollout
from deskgym.model_servers.dialects import Response

__all__ = ["DeskgymEnv", "DeskgymHarness", "DeskgymTaskset"]


class DeskgymData(vf.TaskData):
    """The instance that a task plays."""

    scenario: str
    seed: int
    split: Split


class DeskgymState(vf.State):
    """Holds a trace's rollout from `setup` to `cleanup`."""

    _rollout: AsyncRollout | None = PrivateAttr(None)
    _is_played: bool = PrivateAttr(False)


class DeskgymTaskConfig(vf.TaskConfig, Settings):
    """The settings under `--env.taskset.task.`."""


class DeskgymTask(vf.Task[DeskgymData, DeskgymState, DeskgymTaskConfig]):
    """One instance. Each rollout of it is an episode."""

    async def setup(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        """Resets the trace's episode."""
        data = self.data
        trace.state._rollout = await self.config.start(data.scenario, data.seed, data.split)
        trace.info["episode_id"] = trace.state._rollout.episode.id

    async def finalize(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        """Gets the last grade. An error here marks the trace as failed, and it gets no reward."""
        if not trace.state._is_played:
            raise SetupError("nothing played the episode: use the task set's own harness")
        outcome = await trace.state._rollout.finish()
        trace.record_metrics(outcome.counts)
        trace.info |= {"score": outcome.score, "reward": outcome.required_reward()}

    @vf.reward
    async def deskgym(self, trace: vf.Trace) -> float:
        """The episode's reward, as `finalize` noted it."""
        return float(trace.info["reward"])


class DeskgymTasksetConfig(vf.TasksetConfig):
    """The settings under `--env.taskset.`."""

    task: DeskgymTaskConfig = DeskgymTaskConfig()
    scenarios: str | list[str] | dict[str, float] = "office/level-1"
    """Names or globs, or a table from them to weights. They take turns in proportion."""
    seeds: int = Field(1000, ge=1)
    """The number of tasks. Their seeds count from 0."""
    split: Split = "train"


class DeskgymTaskset(vf.Taskset[DeskgymTask, DeskgymTasksetConfig]):
    """The task set `deskgym-taskset`: a mix of scenarios, with one seed for each task."""

    def load(self) -> Iterator[DeskgymTask]:
        """Gives the tasks. Raises `UnknownScenario` if a name or glob matches nothing."""
        config = self.config
        client = config.task.client(Client)
        for scenario, seed in instances(client, config.scenarios, range(config.seeds)):
            data = DeskgymData(
                name=f"{scenario.name}:{seed}",
                prompt=scenario.description,  # The model gets the episode's own, once it is reset.
                system_prompt=SYSTEM_PROMPT,
                scenario=scenario.name,
                seed=seed,
                split=config.split,
            )
            yield DeskgymTask(data, config.task)


class DeskgymHarness(vf.Harness[vf.HarnessConfig]):
    """Plays an episode with the model's tool calls, in the evaluating process."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = NEEDS_CONTAINER = False

    @cached_property
    def _http(self) -> DefaultAsyncHttpxClient:
        """It only reaches verifiers' own server on this machine, so no proxy applies."""
        return DefaultAsyncHttpxClient(trust_env=False)

    async def launch(
        self,
        ctx: Any,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: DeskgymData,
    ) -> vf.ProgramResult:
        """Asks the model at `endpoint`, and takes its calls, until the rollout is done."""
        model = AsyncOpenAI(base_url=endpoint, api_key=secret, timeout=None, http_client=self._http)
        rollout, trace.state._is_played = trace.state._rollout, True
        messages, tools = rollout.opening(system_prompt=data.system_prompt or ""), rollout.tools
        while not rollout.done:
            try:
                answer = await model.chat.completions.create(
                    model=ctx.model, messages=messages, tools=tools
                )
            except APIStatusError as error:
                kind = Response(error.status_code, error.response.text).kind
                is_full = kind == "overflow" or is_context_overflow(error)
                # A prompt that never fitted is the setup's fault, and must not be scored.
                if kind == "bad_output" or (is_full and trace.num_turns):
                    break
                raise
            (choice,) = answer.choices
            messages.append(choice.message.model_dump(exclude_none=True))
            messages += await rollout.reply(choice.message, finish_reason=choice.finish_reason)
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")

    async def cleanup(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        """Closes the episode, as unscored if verifiers stopped it before its last grade."""
        if trace.state._rollout:  # A rollout that has been scored ignores the error.
            error = DeskgymError(f"verifiers stopped it: {trace.stop_condition}", "agent_error")
            await trace.state._rollout.close(error)


class DeskgymEnvConfig(vf.EnvConfig):
    """Runs the agent on this machine by default."""

    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())


class DeskgymEnv(vf.Env[DeskgymEnvConfig]):
    """One agent, as by default, but on this machine instead of in a hosted sandbox."""

    async def run(self, task: DeskgymTask, agents: Any) -> None:
        """Has the only one of the `agents` play the `task`."""
        await agents.agent.run(task)
