"""`deskgym replay`: a saved episode, played again in this process, where a debugger works."""

import pdb
import sys
import traceback
from collections.abc import Iterator
from typing import Any

from deskgym.actions import FINISH, ToolCall
from deskgym.authoring import Environment, LiveEnvironment, LocalEpisode
from deskgym.errors import EpisodeLost, InvalidAction, SetupError
from deskgym.images import Image
from deskgym.runtime.loading import Loaded
from deskgym.runtime.sources import installed_sources, named_sources
from deskgym.v1.tools_pb2 import ModelAnswer, ModelAnswers
from deskgym_tools.evaluation.episode_text import indented, with_images_named
from deskgym_tools.evaluation.log_lines import action_text, one_line
from deskgym_tools.evaluation.record import Record, as_dict
from deskgym_tools.evaluation.saved_images import file_of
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
        """Says whether the episode went as in the run, with no exception.

        Raises:
            SetupError: The calls may act on the outside world, and the user did not agree to that.
        """
        record = self._record
        if issubclass(environment, LiveEnvironment) and not environment.deterministic:
            _ask_before_acting(record.scenario)
        if record.models and record.answers is None:
            print("The run lacks the models' answers, so each model is asked anew.")
        try:
            episode = LocalEpisode(
                environment, record.seed, record.split, split_secret, answers=self._answers(0)
            )
        except EpisodeLost as error:
            print(f"The start differs from the run's: {error}")
            return False
        except Exception as error:
            self._raised(error)
            return False
        with episode:
            self._play_out(episode)
        return not (self._differences or self._exceptions)

    def _play_out(self, episode: LocalEpisode[Any, Any]) -> None:
        _show("The agent saw first:", episode.instructions)
        if self._record.observations:
            self._compare(episode.instructions, episode.images, 0)
            if self._differences:
                print("  If the stack had a --split-secret, give it here too.")
        for call, step in _calls(self._record):
            if episode.done:
                print("\nThe episode has ended, and the run has more calls.")
                self._differences += 1
                break
            try:
                self._step(episode, call, step)
            except EpisodeLost as error:
                print(f"  The episode can't go on as in the run: {error}")
                self._differences += 1
                break
        self._conclude(episode)

    def _step(self, episode: LocalEpisode[Any, Any], call: ToolCall, step: int | None) -> None:
        # It is flushed, so that a debugger's prompt comes after the call that it stopped in.
        heading = f"Step {len(episode.history) + 1}: {action_text(as_dict(call))}"
        print(f"\n{one_line(heading)}", flush=True)
        try:
            result, images = episode.step(call, answers=self._answers(step)).result, episode.images
        except InvalidAction as error:
            result, images = f"(refused: {error})", []
        except EpisodeLost:
            raise
        except Exception as error:
            self._raised(error)
            return
        print(*indented(result), sep="\n")
        self._compare(result, images, step)

    def _answers(self, step: int | None) -> ModelAnswers | None:
        """What the run has stored for a step. A call that failed has nothing stored."""
        if self._record.answers is None:
            return None
        stored = [] if step is None else self._record.answers_to(step)
        return ModelAnswers(answers=[ModelAnswer(**dict(answer)) for answer in stored])

    def _compare(self, text: str, images: list[Image], step: int | None) -> None:
        """Names the pictures that go with a text, and prints what the run has if that differs."""
        files = [file_of(image) for image in images]
        for file in files:
            print(f"    [{file}]")
        record = self._record
        saved_files = [image.file for image in record.images if image.step == step]
        if step is None or (text, files) != (record.observations[step], saved_files):
            self._differences += 1
            saved = "(the call failed)" if step is None else with_images_named(record.shown(step))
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


def _ask_before_acting(scenario: str) -> None:
    print(
        f"{scenario} is a live environment with `deterministic = False`, so its calls may act on"
        " the outside world. Type yes to make them again: ",
        end="",
        file=sys.stderr,
        flush=True,
    )
    if sys.stdin.readline().strip().lower() != "yes":
        raise SetupError("nothing was played")


def _calls(record: Record) -> Iterator[tuple[ToolCall, int | None]]:
    """Each call that reached the environment, with the step that it took, if it took one."""
    for step in range(1, len(record.actions) + 2):
        for crash in record.crashes:
            if crash.step == step and crash.action:
                yield ToolCall.model_validate(crash.action), None
        if step <= len(record.actions):
            yield ToolCall.model_validate(record.actions[step - 1]), step
    # A stack keeps no call that failed, but a forfeit is known to have come from stopping.
    if record.end == "forfeited" and record.crashes[-1].action is None:
        yield FINISH, None
    if record.fault and record.fault.action:
        yield ToolCall.model_validate(record.fault.action), None


def _show(heading: str, text: str) -> None:
    print(f"\n{heading}", *indented(text), sep="\n")
