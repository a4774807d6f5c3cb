from functools import partial

import gymnasium

from deskgym.hosting import GymnasiumHost


class Lake(GymnasiumHost):
    """Cross the frozen lake from S to G, and keep out of the holes, H.

    The actions are 0 for left, 1 for down, 2 for right and 3 for up. The ice is slippery.
    """

    name = "team/lake"
    environment = partial(gymnasium.make, "FrozenLake-v1", render_mode="ansi")
