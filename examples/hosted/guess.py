from guess_env import GuessAction, GuessEnvironment

from deskgym.hosting import OpenEnvHost


class Guess(OpenEnvHost):
    """Guess the number."""

    name = "team/guess"
    environment = GuessEnvironment
    action = GuessAction
    stop_reward = -1  # Wrong guesses cost 0.1 each, so giving up has to cost more.
