"""`deskgym replay`: a saved episode, played again in this process, where a debugger works."""

import pdb
import traceback
from collections.abc import Iterator
from typing import Any

from deskgym.actions import FINISH, ToolCall
from deskgym.authoring import Environment, LocalEpisode
from deskgym.errors import InvalidAction, SetupError
from deskgym.runtime.loading import Loaded
from deskgym.runtime.sources import installed_sources, named_sources
from deskgym_tools.evaluation.episode_text import indented
from deskgym_tools.evaluation.log_lines import action_text, one_line
from deskgym_tools.evaluation.record import Record, as_dict
from deskgym_tools.evaluation.tables import counted, shown


def environment_of(record: Record, sources: str) -> type[Environment[Any, Any]]:
    """The class that played the episode: that version of it if there is one, or else the newest.

    Args:
        record: The episode.
        sources: The value of `--environments`. Installed environments are always looked at.

    Raises:
        SetupError: No source has the scenario, or one fails to load.
    """
    if not record.is_graded_whole and record.family:
        raise SetupError(
            f"{record.scenario} is not written as an Environment class, so it can't be played in"
            " this process: `deskgym episodes` shows the episode, and `deskgym rescore` grades it"
        )
    version = (record.rules_version or "").partition("+")[0]
    for source in [*named_sources(sources), *installed_sources()]:
        found = [each for each in Loaded(source, ()).definitions if each.name == record.scenario]
        if found:
            return max(found, key=lambda each: (str(each.version) == version, each.version)).cls
    raise SetupError(f"{record.scenario} is not loaded: name its file with --environments")


class Replay:
    """Prints each call with its result, and whatever differs from the run."""

    def __init__(self, record: Record, debugs: bool) -> None:
        self._record = record
        self._debugs = debugs
        self._differences = 0
        self._exceptions = 0

    def play(self, environment: type[Environment[Any, Any]], split_secret: str) -> bool:
        """Says whether the episode went as in the run, with no exception."""
        record = self._record
        try:
            episode = LocalEpisode(environment, record.seed, record.split, split_secret)
        except Exception as error:
            self._raised(error)
            return False
        _show("The agent saw first:", episode.instructions)
        if record.observations:
            self._compare(episode.instructions, record.observations[0])
            if self._differences:
                print("  If the stack had a --split-secret, give it here too.")
        for call, saved in _calls(record):
            if episode.done:
                print("\nThe episode has ended, and the run has more calls.")
                self._differences += 1
                break
            self._step(episode, call, saved)
        self._conclude(episode)
        return not (self._differences or self._exceptions)

    def _step(self, episode: LocalEpisode[Any, Any], call: ToolCall, saved: str | None) -> None:
        # It is flushed, so that a debugger's prompt comes after the call that it stopped in.
        heading = f"Step {len(episode.history) + 1}: {action_text(as_dict(call))}"
        print(f"\n{one_line(heading)}", flush=True)
        try:
            result = episode.step(call).result
        except InvalidAction as error:
            result = f"(refused: {error})"
        except Exception as error:
            self._raised(error)
            return
        print(*indented(result), sep="\n")
        self._compare(result, "(the call failed)" if saved is None else saved)

    def _compare(self, text: str, saved: str) -> None:
        if text != saved:
            self._differences += 1
            print("  In the run:", *indented(saved), sep="\n")

    def _raised(self, error: Exception) -> None:
        self._exceptions += 1
        traceback.print_exception(error)
        if self._debugs:
            pdb.post_mortem(error.__traceback__)

    def _conclude(self, episode: LocalEpisode[Any, Any]) -> None:
        score, saved = episode.score, self._record.score
        if score.feedback:
            _show("Feedback:", score.feedback)
        if saved is not None and self._record.end != "forfeited":
            self._differences += abs(score.value - saved) > 1e-9
        print(
            f"\nScore: {shown(score.value)}, and {shown(saved)} in the run."
            f" {counted(self._differences, 'difference')} from the run,"
            f" and {counted(self._exceptions, 'exception')}."
        )


def _calls(record: Record) -> Iterator[tuple[ToolCall, str | None]]:
    """Each call that reached the environment, with its result. One that failed has none."""
    for step in range(1, len(record.actions) + 2):
        for crash in record.crashes:
            if crash.step == step and crash.action:
                yield ToolCall.model_validate(crash.action), None
        if step <= len(record.actions):
            yield ToolCall.model_validate(record.actions[step - 1]), record.observations[step]
    # A stack keeps no call that failed, but a forfeit is known to have come from stopping.
    if record.end == "forfeited" and record.crashes[-1].action is None:
        yield FINISH, None
    if record.fault and record.fault.action:
        yield ToolCall.model_validate(record.fault.action), None


def _show(heading: str, text: str) -> None:
    print(f"\n{heading}", *indented(text), sep="\n")
