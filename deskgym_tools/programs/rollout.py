"""A program's play of one episode, for a trainer."""

import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from agent_client import AsyncEpisode, DeskgymError, Unavailable
from agent_client.rollouts import AsyncRollout, Outcome, RolloutOptions
from deskgym.limits import DEFAULT_TIMEOUT
from deskgym_tools.agents.llm import settings as llm
from deskgym_tools.agents.player import ContextOverflow, CutShort, Outage, ProgramRun
from deskgym_tools.programs.program import Program
from deskgym_tools.programs.recording import ModelCall, Recording
from deskgym_tools.programs.settings import DEFAULT_TIME_LIMIT, ProgramSettings, server_root

if TYPE_CHECKING:
    from deskgym_tools.programs.play import Play


@dataclass(frozen=True)
class ProgramResult:
    """What came of `run_program`."""

    outcome: Outcome
    """The score and the reward, as from `Rollout.finish`. After an outage, both are None."""
    calls: list[ModelCall]
    """Each call that the program made to the model, with its tokens."""
    exit_code: int | None
    """None if the program was stopped."""
    output: str
    """The last 16 KiB of its stdout and stderr."""
    timed_out: bool
    """Whether it was stopped at its time limit."""


async def run_program(
    episode: AsyncEpisode[Any, Any],
    command: str | Sequence[str],
    *,
    time_limit: float = DEFAULT_TIME_LIMIT,
    base_url: str | None = None,
    model: str | None = None,
    api_key: str | None = None,
    extra_body: Mapping[str, Any] | None = None,
    model_timeout: float = 300,
    retry_seconds: float = DEFAULT_TIMEOUT,
    **options: Unpack[RolloutOptions],
) -> ProgramResult:
    """Lets a program with a loop of its own play an episode, and closes the episode.

    The program runs in a scratch folder, and in no sandbox. It finds its task in the file
    `DESKGYM_TASK_FILE`, and its tools at `DESKGYM_MCP_URL`. If it fails or runs out of time, the
    episode is scored as it stands. Any number of calls may run at once.

    Args:
        episode: One of the async client, new or forked, on a stack that asks for tokens.
        command: The program and its arguments: a list, or one text that is quoted as for a shell.
        time_limit: The seconds that the program has.
        base_url: A model server. The program then gets an `OPENAI_BASE_URL` that passes its calls
            on to that server, and records them.
        model: The model that those calls ask for. By default, whichever the program names.
        api_key: The server's key, which the program does not get. By default, `OPENAI_API_KEY` or
            `HF_TOKEN`.
        extra_body: Fields to set in each call, such as `{"logprobs": True}`.
        model_timeout: The seconds to wait for a reply, or for the next part of a streamed one.
        retry_seconds: For how long a call that the server fails is tried again.
        **options: Those of `Rollout`: `reward`, `repair` and `failure_reward`.

    Returns:
        The outcome, and the calls to train on. After an outage of the stack or of the model's
        server, `outcome.reward` is None and `outcome.error` has the cause.

    Raises:
        SetupError: No rollout could work: the stack asks for no token, there is no such program,
            the `web` extra is missing, or the model's server refuses the key or the model's name.
        NotAllowed: The stack refuses the episode's token.
    """
    async with AsyncRollout(episode, **options) as rollout:
        url = server_root(base_url) if base_url else None
        settings = ProgramSettings(
            command=command if isinstance(command, str) else shlex.join(map(str, command)),
            time_limit=time_limit,
            base_url=url,
            model=model,
            extra_body=dict(extra_body or {}),
        )
        access = None
        if url:
            access = llm.ModelAccess(llm.api_key(api_key, url), model_timeout, retry_seconds)
        return await _play_out(Program(settings, access), rollout)


async def _play_out(program: Program, rollout: AsyncRollout) -> ProgramResult:
    program.check()
    from deskgym_tools.programs.play import playing

    episode, run, recording, timed_out = rollout.episode, ProgramRun(), Recording(), False
    try:
        async with playing(program, episode, run, recording) as play:
            try:
                await _take_calls(play, rollout)
            except CutShort as cut:
                timed_out = cut.end == "timed_out"
    except Outage as outage:
        rollout.error = rollout.error or Unavailable(str(outage), outage.cause)
        if episode.done:  # A rollout would close an episode that has ended as a scored one.
            with suppress(DeskgymError):
                await episode.close(error=f"{outage.cause}: the agent gave no answer")
    except Unavailable as outage:
        rollout.error = outage
    if recording.calls:
        rollout.messages[:] = recording.messages()
    outcome = await rollout.finish()
    return ProgramResult(outcome, recording.calls, run.exit_code, run.output, timed_out)


async def _take_calls(play: "Play", rollout: AsyncRollout) -> None:
    episode = rollout.episode
    with suppress(ContextOverflow):
        while not rollout.done:
            call = await play.next_call()
            if call is None:
                return
            steps_before = episode.steps_taken
            told = await rollout.call_with_images(call.name, call.arguments)
            play.answer(None if episode.steps_taken > steps_before else str(told[0]))
