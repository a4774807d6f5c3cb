"""What a reader of a run's figures should know, for the terminal and the report alike."""

import math
from collections.abc import Callable, Iterator, Mapping

from deskgym_tools.evaluation.manifest import STAND_IN, Manifest, ScenarioFacts
from deskgym_tools.evaluation.plan import Seeds
from deskgym_tools.evaluation.selection import named
from deskgym_tools.evaluation.skills import suites
from deskgym_tools.evaluation.summary import Figures, Summary
from deskgym_tools.evaluation.tables import counted

_TRACEBACKS = "`deskgym check FILE.py` and the service's log have tracebacks."
_CAUSES = {
    "agent_error": "your agent raised an exception (agent_error). Mend it where the message says.",
    "environment_failed": f"the environment's own code failed (environment_failed). {_TRACEBACKS}",
    "episode_lost": (
        "a live environment's process was gone, and could not be brought back as it was"
        " (episode_lost)."
    ),
    "forfeited": (
        "a crash left no last grade, and the scores have no lowest to give (forfeited). The mean"
        " leaves out what may be the worst plays: give `score_range` a finite low end."
    ),
    "unfinished": (
        "the player closed before the last grade (unfinished). A player that stops must call"
        " `episode.finish()`."
    ),
}
_WEAKEST_NAMED = 3
MIXED_RANGES = (
    "The scenarios' scores have different ranges, so the widest counts most in the overall score."
)


def warnings(summary: Summary, manifest: Manifest) -> Iterator[str]:
    """What is wrong with the run."""
    for name, why in summary.in_doubt.items():
        yield (
            f"The scores of {name} can't be trusted, since its code was caught changing data that"
            f" episodes share: {why}. Mend it, and play again or use `deskgym rescore`."
        )
    unscored = summary.overall.unscored
    if others := {cause: count for cause, count in unscored.items() if cause not in _CAUSES}:
        episodes = counted(sum(others.values()), "episode")
        yield f"{episodes} unscored, and in no mean ({_each(others)})."
    for cause, why in _CAUSES.items():
        if cause in unscored:
            yield f"{counted(unscored[cause], 'episode')} unscored because {why}"
    if manifest.uncollected:
        yield (
            f"{counted(manifest.uncollected, 'episode')} could not be collected, since the stack no"
            " longer had them whole. They are in no mean."
        )
    elif summary.overall.missing:
        yield f"{counted(summary.overall.missing, 'episode')} not played yet."
    if summary.overall.crashes:
        yield _on_crashes(summary.overall)
    for end, what in (("program_failed", "failed"), ("timed_out", "ran out of time")):
        if count := summary.overall.ends.get(end):
            yield (
                f"The program {what} in {counted(count, 'episode')}. Such an episode is scored as"
                " it stood, and its line has the program's output."
            )


def _on_crashes(overall: Figures) -> str:
    calls, episodes = counted(overall.crashes, "call"), counted(overall.episodes_crashed, "episode")
    text = f"{calls} crashed the environment or its judge, in {episodes}."
    if forfeited := overall.ends.get("forfeited"):
        text += f" {forfeited:,} could then not be graded, and got the lowest score."
    elif "forfeited" not in overall.unscored:
        text += " Such a call uses no step, and its episode is scored as it stands."
    return f"{text} {_TRACEBACKS}"


def remarks(summary: Summary, manifest: Manifest) -> Iterator[str]:
    """What helps to read the figures, though nothing is wrong with the run."""
    if manifest.is_reference_play:
        yield (
            "This is the reference play: each scenario's own solver, which may know the answers."
            " It shows what a good episode looks like, and measures no agent."
        )
    yield from _on_answers(summary)
    yield from _on_scenarios(summary, manifest)
    yield from repeated_instances(manifest)
    has_stand_in = any(facts.stand_in for facts in manifest.scenarios.values())
    for suite in () if has_stand_in else suites(summary, manifest):
        if weakest := suite.weakest[:_WEAKEST_NAMED]:
            each = ", ".join(f"{name} ({share:.0%})" for name, share in weakest)
            yield f"Furthest below the reference play in {suite.name}: {each}."


def repeated_instances(manifest: Manifest) -> Iterator[str]:
    """A remark, if the run's seeds come back to the same rows of a data set."""
    if manifest.settings is None:
        return
    seeds = Seeds(manifest.settings.seeds)
    split = manifest.settings.split
    sizes = {name: facts.sizes.get(split) for name, facts in manifest.scenarios.items()}
    if small := [f"{name} ({n:,})" for name, n in sizes.items() if n and seeds.repeat_within(n)]:
        yield (
            f"These seeds repeat instances of {named(small)}, whose split has only that many."
            " Each row still weighs the same, however often it is played."
        )


def _on_answers(summary: Summary) -> Iterator[str]:
    overall = summary.overall
    if overall.refusals:
        text = f"{counted(overall.refusals, 'answer')} gave no valid action, and used no step."
        if ended := overall.ends.get("unparsed"):
            text += (
                f" {counted(ended, 'episode')} ended on too many in a row. Such an episode is"
                " scored as it stood."
            )
        yield text
    if overall.repairs:
        repairs = counted(sum(overall.repairs.values()), "repair")
        yield f"The model's replies needed {repairs} ({_each(overall.repairs)})."
    if overflowed := overall.ends.get("context_overflow"):
        yield (
            f"{counted(overflowed, 'episode')} overflowed the model's context."
            " Such an episode is scored as it stood."
        )
    if closed := overall.ends.get("closed"):
        yield f"{counted(closed, 'episode')} closed before the end, with the score as it stood."


def _on_scenarios(summary: Summary, manifest: Manifest) -> Iterator[str]:
    def names_where(test: Callable[[ScenarioFacts], object]) -> list[str]:
        return [name for name, facts in manifest.scenarios.items() if test(facts)]

    if names := names_where(lambda facts: facts.stand_in):
        yield f"The scripted agent has no rules for {named(names)}, so {STAND_IN} played there."
    if names := [n for n in names_where(lambda f: not f.seeded) if summary.scenarios[n].interval]:
        yield f"With only one instance, the interval is the agent's luck alone: {named(names)}."
    for name, figures in summary.scenarios.items():
        if len(figures.rules_versions) > 1:
            yield f"{name} mixes rules versions ({_each(figures.rules_versions)})."
        if len(figures.models) > 1:
            yield f"{name} mixes models ({_each(figures.models)})."
    if not manifest.has_answers and (names := names_where(lambda facts: facts.models)):
        yield (
            f"An agent's token can't read what models answered in {named(names)}, so the run"
            " lacks those answers, and can't be rescored."
        )
    if unsolved := summary.overall.unsolved:
        names = [name for name, figures in summary.scenarios.items() if figures.unsolved]
        yield (
            f"In {counted(unsolved, 'episode')} of {named(names)} even the best play has the"
            " lowest score, so `solve` or the answer key may be wrong. The lowest score is never a"
            " success."
        )
    if summary.overall.score_range is None:
        yield MIXED_RANGES
    if manifest.has_optimum:
        if names := names_where(lambda facts: facts.reference == "none"):
            yield f"With no `solve`, there is no optimum for {named(names)}."
        if names := names_where(lambda f: f.reference != "none" and math.isinf(f.score_range.low)):
            yield (
                f"With no lowest score, there is no share of the optimum for {named(names)}, and a"
                " success must reach the optimum unless the environment gives its own verdict."
            )
        if names := names_where(lambda facts: facts.reference == "best_known"):
            yield f"For {named(names)} the optimum is only the best play known, and can be beaten."
    elif summary.overall.scored and manifest.is_collected:
        yield "Collected episodes have no optimum: `deskgym rescore` adds it."
    elif summary.overall.scored:
        yield "The optimum needs an operator's token, so the figures that use it are left out."


def _each(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name}: {count:,}" for name, count in sorted(counts.items()))
