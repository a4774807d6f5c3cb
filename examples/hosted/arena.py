"""A TextArena game for one player (`pip install textarena`). Any library can be hosted so."""

import textarena

from deskgym.authoring import tool
from deskgym.hosting import RewardHost


class GuessTheNumber(RewardHost):
    """Find a number from hints."""

    name = "textarena/guess-the-number"
    score_range = (0, 1)

    def start(self):
        self.game = textarena.make("GuessTheNumber-v0-train")
        self.game.reset(num_players=1, seed=self.instance.seed)
        return self.observation()

    @tool(reply=True)
    def move(self, text: str) -> str:
        """Makes a move, written as the game asks."""
        is_over, _ = self.game.step(text)
        observation = self.observation()
        if is_over:
            rewards, _ = self.game.close()
            self.pay(rewards[0], terminated=True)
        return observation

    def observation(self):
        _, text = self.game.get_observation()
        return text
