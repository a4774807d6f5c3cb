"""`deskgym eval`"""

import math
import os
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from deskgym.errors import SetupError
from deskgym_tools.cli.options import SplitOption, Target, with_target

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


def _llm(text: str, default: str | bool = False, **details: Any) -> Any:
    return typer.Option(help=text, show_default=default, rich_help_panel="--agent llm", **details)


@with_target
def evaluate(
    target: Target,
    scenario: Annotated[
        list[str] | None,
        typer.Option(
            metavar="GLOB",
            show_default="all",
            help="A name or a glob, such as 'gen/*'. Repeatable.",
        ),
    ] = None,
    agent: Annotated[
        str, typer.Option(help="scripted, random, optimal, llm, or your own as module:name.")
    ] = "scripted",
    seeds: Annotated[str, typer.Option(help="Such as 7, 0-99 or 0-9,20-29.")] = "0",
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
    model: Annotated[str | None, _llm("The model's name.", "MODEL_NAME or gpt-4o-mini")] = None,
    base_url: Annotated[str | None, _llm("The server's URL.", "API_BASE_URL or OpenAI's")] = None,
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
) -> None:
    """Play many episodes with an agent, save them, and print the scores.

    It exits with 1 if any episode is unscored. The same command then plays what is missing.
    """
    # The services take as long to load as what follows, so they are started first.
    with target.starting() as ready:
        from deskgym_tools.agents.choice import AgentChoice, agent_name
        from deskgym_tools.agents.llm import settings as llm
        from deskgym_tools.evaluation import evaluate as evaluation
        from deskgym_tools.evaluation.command import run_to_the_end
        from deskgym_tools.evaluation.manifest import Settings
        from deskgym_tools.evaluation.plan import Seeds

        choice = AgentChoice(agent_name(agent))
        flags = (model, base_url, api_key, reply_format, temperature, max_tokens, system_prompt)
        if choice.name == "llm":
            if not math.isfinite(temperature or 0):
                raise SetupError("--temperature: use a number, such as 0.7")
            url = llm.base_url(base_url or os.getenv("API_BASE_URL") or llm.OPENAI_URL)
            asking = llm.ModelSettings(
                model=(model or os.getenv("MODEL_NAME", "")).strip() or "gpt-4o-mini",
                base_url=url,
                reply_format=reply_format or "tools",
                temperature=temperature,
                max_tokens=max_tokens,
                system_prompt=llm.SYSTEM_PROMPT if system_prompt is None else system_prompt,
                extra_body=llm.extra_body(extra_body or ""),
            )
            access = llm.ModelAccess(
                llm.api_key(api_key, url), model_timeout or 300, target.timeout
            )
            choice = AgentChoice("llm", (asking, access))
        elif any(flag is not None for flag in (*flags, extra_body, model_timeout)):
            raise SetupError(f"the model's flags need --agent llm, and the agent is {choice.name}")

        settings = Settings(
            agent=choice.name,
            llm=choice.model[0] if choice.model else None,
            seeds=str(Seeds(seeds)),
            repeats=repeats,
            split=split,
        )
        patterns = [part.strip() for given in scenario or ["*"] for part in given.split(",")]
        work = evaluation.evaluate(
            ready().arguments,
            settings,
            [pattern for pattern in patterns if pattern] or [""],
            choice,
            out=out,
            concurrency=concurrency or choice.default_concurrency,
            log_steps=log_steps,
            ray=ray and ray.strip().lower(),
        )
        raise typer.Exit(run_to_the_end(work))
