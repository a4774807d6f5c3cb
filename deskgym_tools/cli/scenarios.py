"""`deskgym scenarios`"""

from deskgym_tools.cli.options import Target, with_target


@with_target
def scenarios(target: Target) -> None:
    """List the scenarios."""
    from rich.console import Console
    from rich.table import Column, Table

    from agent_client import Client

    with target.running() as endpoint, Client(**endpoint.arguments) as client:
        listed = client.scenarios()
    table = Table(
        Column("scenario", no_wrap=True), Column("steps", justify="right"), "about", box=None
    )
    for scenario in listed:
        table.add_row(scenario.name, str(scenario.max_steps), scenario.description)
    Console(markup=False, emoji=False, highlight=False).print(table)
