"""A language model that an environment's own code asks, such as a simulated customer or a judge."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from deskgym.authoring.environment import MOMENT, AskedOtherwise
from deskgym.instance_hash import hash_of
from deskgym.model_servers import roles
from deskgym.v1.tools_pb2 import ModelAnswer


class Model:
    """A role, which the operator binds to a server and a model. Make it a class attribute."""

    role: str
    """The attribute's name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.role = name

    async def chat(self, messages: Sequence[Mapping[str, Any]]) -> str:
        """Gives the model's next message, without its reasoning."""
        return (await self._answer({"messages": list(messages)})).text

    async def _answer(self, request: dict[str, Any]) -> ModelAnswer:
        """The stored answer if the call was given those of an earlier play, or else a new one."""
        moment = MOMENT.get()
        if moment is None:
            raise RuntimeError(f"`{self.role}` can be asked only in a call of an environment")
        request_hash = hash_of(json.dumps(request, sort_keys=True).encode())
        if moment.stored_answers is None:
            answer = await roles.ask(self.role, request)
            answer.role, answer.request_hash = self.role, request_hash
        else:
            wanted = self.role, request_hash
            fitting = (it for it in moment.stored_answers if (it.role, it.request_hash) == wanted)
            stored = next(fitting, None)
            if stored is None:
                moment.asked_otherwise = self.role
                raise AskedOtherwise(self.role)
            moment.stored_answers.remove(answer := stored)
        moment.answers = (*moment.answers, answer)
        return answer
