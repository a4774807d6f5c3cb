"""The tools of the tests' environments, as a client sees them, with no service."""

from agent_client.models.tools import tools_from_wire
from deskgym.authoring.definition import definition_of
from harness.environments.chat import Chat
from harness.environments.kinds import Kinds


def offered_by(environment):
    return tools_from_wire([tool.message for tool in definition_of(environment).tools.values()])


KINDS, CHAT = offered_by(Kinds), offered_by(Chat)
