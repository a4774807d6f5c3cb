from jugs_env import JugsEnvironment

from deskgym.hosting import OpenEnvHost


class Jugs(OpenEnvHost):
    """Leave exactly the goal's litres in the large jug."""

    name = "team/jugs"
    environment = JugsEnvironment  # An MCPEnvironment's tools are offered as they are.
    max_steps = 12
    stop_reward = -1
