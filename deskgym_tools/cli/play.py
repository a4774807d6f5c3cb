"""`deskgym play`"""

from typing import Annotated

import typer

from deskgym_tools.cli.options import SplitOption, Target, with_target


@with_target
def play(
    target: Target,
    scenario: Annotated[str, typer.Argument(help="Such as classic/inbox-easy or office/level-1.")],
    seed: Annotated[int, typer.Option(help="Picks the instance of a generated scenario.")] = 0,
    split: SplitOption = "train",
) -> None:
    """Play an episode yourself, in the terminal."""
    from agent_client import Client
    from deskgym_tools.terminal.play import play_in_terminal

    with (
        target.running() as endpoint,
        Client(**endpoint.arguments) as client,
        client.reset(scenario, seed, split=split) as episode,
    ):
        play_in_terminal(episode)
