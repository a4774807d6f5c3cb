"""A language model that an environment's own code asks, such as a simulated customer or a judge."""

import json
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel

from deskgym.authoring.environment import (
    MOMENT,
    AskedOtherwise,
    Environment,
    Moment,
    Outage,
    ToolError,
)
from deskgym.errors import EnvironmentFailed, Unavailable
from deskgym.instance_hash import hash_of
from deskgym.model_servers import roles
from deskgym.model_servers.reasoning import said
from deskgym.v1.tools_pb2 import ModelAnswer

if TYPE_CHECKING:
    from deskgym.model_servers.client import Question

VerdictT = TypeVar("VerdictT", bound=BaseModel)
Messages = Sequence[Mapping[str, Any]]
ScriptedAnswer = str | BaseModel | Exception

# Models get this share of a class's `timeout`. A call that overran it would count as a crash, and
# so against the agent, where a slow model is only an outage.
_SHARE_OF_TIMEOUT = 0.8


class ModelRefused(ToolError, Unavailable):
    """A model gave no usable answer to these messages, though it does answer a plain question.

    They were too long or were filtered, or each answer was empty, cut off or garbled. An agent's
    words can bring that about, so it is no outage. If a tool lets it pass, the agent is told that
    the call was refused, and a step is used. From other methods, such as `grade`, the call fails as
    `judge_garbled`, which players count as the agent's crash. Catch it to decide otherwise.
    """

    def __init__(self, message: str = "no answer could be given to that") -> None:
        super().__init__(message, "judge_garbled")


class Model:
    """A role, which the operator binds to a server and a model with `--models`.

    Make it a class attribute, whose name is the role, and await it in any `async` method:

        class Support(Environment[Task, Chat]):
            customer = Model()

            @tool(reply=True)
            async def say(self, text: str) -> str:
                return await self.customer.chat([{"role": "user", "content": text}])

    Each answer is stored with its step, so recovery, forks and replays ask nothing again. The
    models that one call asks have 80% of the class's `timeout` together.
    """

    role: str = ""
    """The attribute's name."""
    _script: "_Script | None" = None
    _timeout: float = Environment.timeout

    def __set_name__(self, owner: type, name: str) -> None:
        self.role = name

    def __get__(self, env: object, owner: type) -> "Model":
        """On an environment's object, it gives a copy that knows that class's `timeout`."""
        if env is None:
            return self
        bound = Model()
        bound.role, bound._script = self.role, self._script
        bound._timeout = getattr(owner, "timeout", self._timeout)
        return bound

    async def chat(self, messages: Messages, *, temperature: float | None = None) -> str:
        """Asks for the model's next message.

        Args:
            messages: The conversation as the model sees it, each message with a `role` and a
                `content`. A content is text, an `Image`, or a list of both.
            temperature: By default the server's own.

        Returns:
            The model's words, whole and never empty, without its reasoning.

        Raises:
            ModelRefused: These messages got no usable answer.
            Outage: The server is down or slow. Let it pass, and the step is sent again.
            EnvironmentFailed: No model is bound to the role, or the server refuses its key or
                name. The reason is `environment_refused`, so no agent is blamed. Let it pass.
        """
        return await self._answer(messages, None, temperature)

    async def ask(
        self, messages: Messages, verdict: type[VerdictT], *, temperature: float | None = 0
    ) -> VerdictT:
        """Asks for a verdict of a fixed form.

        Args:
            messages: As for `chat`. The verdict's schema is added to the system message.
            verdict: A pydantic model. The model reads its fields' descriptions.
            temperature: With None, the server's own.

        Returns:
            The whole of the model's answer, validated as `verdict`.

        Raises:
            ModelRefused: These messages got no valid verdict, after the retries.
            Outage: As for `chat`.
            EnvironmentFailed: As for `chat`.
        """
        return verdict.model_validate_json(await self._answer(messages, verdict, temperature))

    @contextmanager
    def scripted(
        self, *answers: ScriptedAnswer | Callable[[Messages], ScriptedAnswer]
    ) -> Iterator[list[Messages]]:
        """For a test with `LocalEpisode`: within the block, these answers stand in for the model.

            with Support.customer.scripted("It is order 17.") as asked:
                assert LocalEpisode(Support).call("say", text="Which order?") == "It is order 17."

        Args:
            answers: They are given in turn, and the last for ever. Each is a text, a verdict, an
                exception such as `ModelRefused()`, or a function from the messages to one of those.

        Yields:
            A list that gains the messages of each request.

        Raises:
            ValueError: No answer is given.
        """
        if not answers:
            raise ValueError("give at least one answer")
        earlier, self._script = self._script, _Script(answers)
        try:
            yield self._script.asked
        finally:
            self._script = earlier

    async def _answer(
        self, messages: Messages, verdict: type[BaseModel] | None, temperature: float | None
    ) -> str:
        from deskgym.model_servers import questions  # It imports httpx, which takes long.

        moment = MOMENT.get()
        if moment is None or not self.role:
            raise RuntimeError("a `Model` is a class attribute, and is asked in that class's calls")
        sent = questions.sendable(messages)
        question = questions.question(sent, verdict, temperature)
        # Only what the author gave is hashed, so that our own wording may change between releases.
        given = [sent, verdict and verdict.model_json_schema(), temperature]
        request_hash = hash_of(json.dumps(given, sort_keys=True).encode())
        answer = ModelAnswer(role=self.role, request_hash=request_hash)
        # It takes its place before the wait, so that equal requests that run at once keep theirs.
        moment.answers = (*moment.answers, answer)
        try:
            if moment.stored_answers is not None:
                answer.CopyFrom(_take_stored(moment, moment.stored_answers, answer))
            elif self._script:
                self._script.fill(answer, sent, question)
            else:
                await self._ask_server(question, answer, self._seconds_left(moment))
        except BaseException:
            moment.answers = tuple(each for each in moment.answers if each is not answer)
            raise
        if answer.is_refusal:
            raise ModelRefused
        return answer.text

    def _seconds_left(self, moment: Moment) -> float:
        now = time.monotonic()
        if moment.asking_ends is None:
            moment.asking_ends = now + _SHARE_OF_TIMEOUT * self._timeout
        return moment.asking_ends - now

    async def _ask_server(self, question: "Question", answer: ModelAnswer, seconds: float) -> None:
        """An agent reads our errors, so they quote no answer to a request with hidden facts."""
        from deskgym.model_servers.client import Garbled, ServerDown, TooLate, WrongSetup
        from deskgym.model_servers.questions import plain_like

        client, named = roles.client_of(self.role), f"the model `{self.role}`"
        answer.model = client.binding.model
        try:
            answer.text = await client.ask(question, lambda: plain_like(question), seconds)
        except Garbled as fault:
            answer.text, answer.is_refusal = f"The model {fault.in_full}", True
        except TooLate as fault:
            raise Outage(f"{named} {fault}: a slow one needs a longer `timeout`") from None
        except ServerDown as fault:
            raise Outage(f"{named} {fault}") from None
        except WrongSetup as fault:
            message = f"{named} {fault.in_full}: check its binding in --models"
            raise EnvironmentFailed(message, "environment_refused") from None


def _take_stored(moment: Moment, unused: list[ModelAnswer], wanted: ModelAnswer) -> ModelAnswer:
    for place, stored in enumerate(unused):
        if (stored.role, stored.request_hash) == (wanted.role, wanted.request_hash):
            return unused.pop(place)
    moment.asked_otherwise = wanted.role
    raise AskedOtherwise(wanted.role)


class _Script:
    def __init__(self, answers: Sequence[Any]) -> None:
        self._answers = deque(answers)
        self.asked: list[Messages] = []

    def fill(self, answer: ModelAnswer, messages: Messages, question: "Question") -> None:
        """A scripted text is read as a server's is, so a garbled one is a refusal."""
        from deskgym.model_servers.client import Garbled

        self.asked.append(messages)
        given = self._answers.popleft() if len(self._answers) > 1 else self._answers[0]
        if callable(given):
            given = given(messages)
        if isinstance(given, BaseModel):
            given = given.model_dump_json(by_alias=True)
        answer.model = "scripted"
        if isinstance(given, ModelRefused):
            answer.is_refusal = True
        elif isinstance(given, Exception):
            raise given
        else:
            try:
                answer.text = question.read(said(given))
            except Garbled as fault:
                answer.text, answer.is_refusal = f"The model {fault.in_full}", True
