"""`deskgym eval`"""

import math
import os
import secrets
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

import typer

from deskgym.errors import SetupError
from deskgym_tools.cli.options import SplitOption, Target, with_target

if TYPE_CHECKING:
    from deskgym_tools.agents.llm.settings import ModelAccess, ModelSettings
    from deskgym_tools.programs.program import Program

Concurrency = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=10_000,
        show_default="64, or 8 for a model or your own agent",
        help="Episodes in play at once.",
    ),
]
LogSteps = Annotated[
    bool,
    typer.Option(
        "--log-steps", help="Print START, STEP and END lines. The table then goes to stderr."
    ),
]


class _ModelFlags(NamedTuple):
    model: str | None
    base_url: str | None
    api_key: str | None
    reply_format: Literal["tools", "json", "schema"] | None
    temperature: float | None
    max_tokens: int | None
    system_prompt: str | None
    extra_body: str | None
    timeout: float | None
    no_repair: bool | None


def _llm(text: str, default: str | bool = False, *names: str, **details: Any) -> Any:
    return typer.Option(
        *names, help=text, show_default=default, rich_help_panel="The model", **details
    )


def _command(text: str, default: str | bool = False) -> Any:
    return typer.Option(help=text, show_default=default, rich_help_panel="--agent command")


@with_target
def evaluate(
    target: Target,
    scenario: Annotated[
        list[str] | None,
        typer.Option(
            metavar="GLOB",
            show_default="those of --environments, or all that the agent can play",
            help="A name or a glob, such as 'gen/*'. NAME@1 asks for a version. Repeatable.",
        ),
    ] = None,
    agent: Annotated[
        str | None,
        typer.Option(
            show_default="scripted, and random where that has no rules",
            help="scripted, random, optimal, llm, command, or your own as module:name.",
        ),
    ] = None,
    seeds: Annotated[
        str, typer.Option(help="Such as 7, 0-99 or 0-9,20-29, or @FILE with one on each line.")
    ] = "0",
    repeats: Annotated[int, typer.Option(min=1, max=10_000, help="Plays of each seed.")] = 1,
    split: SplitOption = "train",
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="RUN", show_default="under runs/", help="The run's folder, new or to resume."
        ),
    ] = None,
    concurrency: Concurrency = None,
    log_steps: LogSteps = False,
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on a Ray cluster, or 'local'.")
    ] = None,
    command: Annotated[
        str | None, _command("A program to run for each episode, such as 'python agent.py'.")
    ] = None,
    time_limit: Annotated[
        float | None, _command("Seconds that the program has for one episode.", "600")
    ] = None,
    model: Annotated[str | None, _llm("The model's name.", "MODEL_NAME or gpt-4o-mini")] = None,
    base_url: Annotated[
        str | None,
        _llm(
            "The server's URL. End it in /responses for OpenAI's Responses API.",
            "API_BASE_URL or OpenAI's",
        ),
    ] = None,
    api_key: Annotated[str | None, _llm("Its key.", "OPENAI_API_KEY or HF_TOKEN")] = None,
    reply_format: Annotated[
        Literal["tools", "json", "schema"] | None,
        _llm("Tool calls, JSON, or JSON held to its schema.", "tools", case_sensitive=False),
    ] = None,
    temperature: Annotated[float | None, _llm("For sampling.", "the server's", min=0)] = None,
    max_tokens: Annotated[
        int | None, _llm("The limit of one reply.", "the server's", min=1)
    ] = None,
    system_prompt: Annotated[str | None, _llm("Text in place of the default prompt.")] = None,
    extra_body: Annotated[str | None, _llm("A JSON object to add to every request.")] = None,
    model_timeout: Annotated[
        float | None, _llm("Seconds to wait for one reply.", "300", min=0.01, max=86_400)
    ] = None,
    no_repair: Annotated[
        bool | None, _llm("Read calls as they come, with no repair.", False, "--no-repair")
    ] = None,
) -> None:
    """Play many episodes with an agent, save them with a report, and print the scores.

    It exits with 1 if any episode is unscored, any call crashed its environment, or the agent's
    program failed. The same command plays what is missing.
    """
    from deskgym_tools.agents.choice import AgentChoice, agent_name
    from deskgym_tools.agents.own import code_hash
    from deskgym_tools.evaluation.manifest import Settings
    from deskgym_tools.evaluation.plan import read_seeds
    from deskgym_tools.evaluation.selection import patterns_in
    from deskgym_tools.programs.command import files_hash
    from deskgym_tools.programs.player import ProgramChoice

    choice = AgentChoice(agent_name("scripted" if agent is None else agent))
    asking = _ModelFlags(
        *(model, base_url, api_key, reply_format, temperature, max_tokens),
        *(system_prompt, extra_body, model_timeout, no_repair),
    )
    if not math.isfinite(temperature or 0):
        raise SetupError("--temperature: use a number, such as 0.7")
    program = agent_hash = None
    if choice.name == "command":
        program = _program(command, time_limit, asking, target.timeout)
        choice, target = ProgramChoice("command", program=program), _with_tokens(target)
        if not ray:  # With Ray, it may be installed on the workers alone.
            program.check()
            agent_hash = files_hash(program.settings.command, program.folder)
    elif command is not None or time_limit is not None:
        raise SetupError(
            f"--command and --time-limit need --agent command, and the agent is {choice.name}"
        )
    elif choice.name == "llm":
        choice = AgentChoice("llm", _model(asking, target.timeout))
    elif any(flag is not None for flag in asking):
        raise SetupError(f"the model's flags need --agent llm, and the agent is {choice.name}")
    if ":" in choice.name and not ray:  # With Ray, it may be installed on the workers alone.
        agent_hash = code_hash(choice.name, choice.folder)
    llm = choice.model[0] if choice.model else None
    settings = Settings(
        agent=choice.name,
        agent_hash=agent_hash,
        llm=llm,
        program=program.settings if program else None,
        seeds=str(read_seeds(seeds)),
        repeats=repeats,
        split=split,
    )
    settings.plan(["any"])  # It raises if even one scenario has too many episodes.
    check_out(out)

    with target.starting() as ready:
        # The services take as long to load as this.
        from deskgym_tools.evaluation import evaluate as evaluation
        from deskgym_tools.evaluation.command import run_to_the_end
        from deskgym_tools.programs.access import require_tokens

        request = evaluation.Request(
            settings,
            choice,
            is_agent_named=agent is not None,
            patterns=patterns_in(scenario or []),
            has_environments=has_environments(target),
            out=out,
            concurrency=concurrency or choice.default_concurrency,
            log_steps=log_steps,
            ray=ray and ray.strip().lower(),
        )
        endpoint = ready()

        async def run() -> int:
            if program:  # Each episode would find this out too, once the run's folder is made.
                await require_tokens(endpoint.address, endpoint.tls, endpoint.timeout)
            return await evaluation.evaluate(endpoint.arguments, request)

        raise typer.Exit(run_to_the_end(run()))


def has_environments(target: Target) -> bool:
    """Whether the command starts a stack with environments of the user's own."""
    given = target.services.get("environments") or os.getenv("DESKGYM_ENVIRONMENTS")
    return bool(given) and not target.address


def check_out(out: Path | None) -> None:
    """Raises `SetupError` if a file is in the way of the run's folder."""
    if out and (file := next((path for path in (out, *out.parents) if path.is_file()), None)):
        raise SetupError(f"--out: {file} is a file: name a folder")


def _model(flags: _ModelFlags, retry_seconds: float) -> "tuple[ModelSettings, ModelAccess]":
    from deskgym_tools.agents.llm import settings as llm

    url = llm.base_url(flags.base_url or os.getenv("API_BASE_URL") or llm.OPENAI_URL)
    settings = llm.ModelSettings(
        model=(flags.model or os.getenv("MODEL_NAME", "")).strip() or "gpt-4o-mini",
        base_url=url,
        reply_format=flags.reply_format or "tools",
        temperature=flags.temperature,
        max_tokens=flags.max_tokens,
        system_prompt=llm.SYSTEM_PROMPT if flags.system_prompt is None else flags.system_prompt,
        extra_body=llm.extra_body(flags.extra_body or ""),
        repair=not flags.no_repair,
    )
    key = llm.api_key(flags.api_key, url)
    return settings, llm.ModelAccess(key, flags.timeout or 300, retry_seconds)


def _program(
    command: str | None, time_limit: float | None, flags: _ModelFlags, retry_seconds: float
) -> "Program":
    from deskgym_tools.agents.llm import settings as llm
    from deskgym_tools.programs.program import Program
    from deskgym_tools.programs.settings import DEFAULT_TIME_LIMIT, ProgramSettings, server_root

    if command is None:
        raise SetupError("--agent command needs --command, such as --command 'python agent.py'")
    for name in ("reply_format", "max_tokens", "system_prompt", "no_repair"):
        if getattr(flags, name) is not None:
            raise SetupError(
                f"--{name.replace('_', '-')} needs --agent llm: a program makes its own requests,"
                " and --extra-body can set their fields"
            )
    settings = ProgramSettings(
        command=command, time_limit=DEFAULT_TIME_LIMIT if time_limit is None else time_limit
    )
    given_url = flags.base_url or os.getenv("API_BASE_URL")
    if not given_url:
        if any(flag is not None for flag in flags):
            raise SetupError("with --agent command, the model's flags need --base-url")
        return Program(settings, None)
    url, extra_body = server_root(given_url), llm.extra_body(flags.extra_body or "")
    if flags.temperature is not None:
        extra_body["temperature"] = flags.temperature
    model = (flags.model or os.getenv("MODEL_NAME", "")).strip() or None
    asking = {"base_url": url, "model": model, "extra_body": extra_body}
    access = llm.ModelAccess(llm.api_key(flags.api_key, url), flags.timeout or 300, retry_seconds)
    return Program(settings.model_copy(update=asking), access)


def _with_tokens(target: Target) -> Target:
    """A stack that the command starts for a program asks for a token, which only we know."""
    if target.address or target.operator_token:
        return target
    token = secrets.token_urlsafe(32)
    return replace(target, token=token, services=target.services | {"operator_token": token})
