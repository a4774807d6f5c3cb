"""One episode in Gymnasium's terms."""

from dataclasses import replace
from typing import Any, NamedTuple

from agent_client import AsyncEpisode, DeskgymError, EpisodeOver, InvalidAction, Step
from agent_client.crashes import CALL_FAILED, IDLE_TRIES
from agent_client.journal import Journal
from agent_client.outcomes import Outcome, RewardFunction, reward_for, warn_of_unpaid_forfeits
from agent_client.rollouts import cannot_show_images
from agent_client.tools import Call, as_tool_call
from deskgym.images import has_image

# A step, or why none was used.
Taken = Step[Any] | str


class Transition(NamedTuple):
    observation: str
    reward: float
    terminated: bool
    truncated: bool
    info: dict[str, Any]


class Play:
    """Unlike in a `Rollout`, an outage is raised, and the same action then settles the step."""

    def __init__(
        self,
        episode: AsyncEpisode[Any, Any],
        reward: RewardFunction | None,
        failure_reward: float | None,
        images_in_info: bool,
    ) -> None:
        if failure_reward is None and episode.score_range.lowest is None:
            warn_of_unpaid_forfeits(episode.scenario)
        self._images_in_info = images_in_info
        self.episode = episode
        self._reward = reward
        self._failure_reward = failure_reward
        self._paid = 0.0
        self._journal = Journal(episode)
        self._journal.messages.append({"role": "user", "content": str(episode.observation)})
        self._crashes_in_a_row = 0
        self._is_given_up = False
        self._outage: DeskgymError | None = None  # of the last step, until it is settled

    def opening(self) -> Transition:
        self._check_shown()
        return Transition(str(self.episode.observation), 0.0, False, False, self._info())

    async def take(self, call: Call) -> Taken:
        """An action of the space may still be refused, as if this instance lacks its tool."""
        if self._is_given_up:
            raise EpisodeOver(f"episode {self.episode.id} is over: call reset")
        self._outage, before = None, self.episode.observation
        taken: Taken
        try:
            taken = await self.episode.step(call.action)
            self._crashes_in_a_row = 0
        except InvalidAction as refusal:
            taken = str(refusal)
            self._journal.note_refusal(taken)
        except DeskgymError as error:
            if not self._journal.note_if_caused(error):
                self._outage = error
                raise
            self._crashes_in_a_row += 1
            taken = CALL_FAILED
        self._journal.repairs += call.repairs
        if self.episode.is_kept:
            made = as_tool_call(call.accepted())
            result = taken if isinstance(taken, str) else taken.observation.to_parts(since=before)
            self._journal.note_call(made.tool, made.arguments, result)
        return taken

    async def after(self, taken: Taken, call: Call) -> Transition:
        """What `take` led to. After an outage it can be asked again."""
        if isinstance(taken, str):
            text = f"{self.episode.observation.instructions}\n\nError: {taken}. No step was used."
            if self._crashes_in_a_row < IDLE_TRIES and not self._journal.is_forfeited:
                return Transition(text, 0.0, False, False, self._info())
            return await self._given_up(text)
        self._check_shown()
        info = self._info() | _graded(taken) | {"repairs": call.repairs}
        # Gymnasium holds that a task of one step ends by its nature, and its checker insists.
        terminated = taken.terminated or self.episode.max_steps == 1
        truncated = taken.truncated and not terminated
        reward = taken.reward
        if self._reward:
            reward = (await self._outcome()).required_reward() if taken.done else 0.0
        self._paid += reward
        return Transition(str(taken.observation), reward, terminated, truncated, info)

    async def close(self) -> None:
        self._journal.reward = None if self._outage else self._paid
        await self._journal.close(self._outage)

    def _check_shown(self) -> None:
        episode = self.episode
        if not (self._images_in_info or episode.done) and has_image(episode.observation.to_parts()):
            player = "Gymnasium's observation, unless `images_in_info` is set,"
            self._outage = cannot_show_images(episode.scenario, player)
            raise self._outage

    async def _given_up(self, text: str) -> Transition:
        """A crash uses no step, so a policy that keeps crashing would never run out of them."""
        steps_before = self.episode.steps_taken
        outcome = await self._outcome()
        self._is_given_up = True
        closing = outcome.steps[steps_before:]
        if self._reward or outcome.forfeited:
            reward = outcome.required_reward() - self._paid
        else:
            reward = closing[0].reward if closing else 0.0
        self._paid += reward
        info = self._info() | (_graded(closing[0]) if closing else {"score": outcome.score})
        return Transition(text, reward, True, False, info)

    async def _outcome(self) -> Outcome:
        try:
            outcome = await self._journal.scored()
        except DeskgymError as error:
            self._outage = None if self.episode.done else error
            raise
        self._outage = None
        reward = await reward_for(outcome, self._reward, self._failure_reward)
        return replace(outcome, reward=reward)

    def _info(self) -> dict[str, Any]:
        episode, crashes = self.episode, self._journal.crash_count
        return {"observation": episode.observation, "seed": episode.seed, "crashes": crashes}


def _graded(step: Step[Any]) -> dict[str, Any]:
    return {"score": step.score, "feedback": step.feedback, "components": step.components}
