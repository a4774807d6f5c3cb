"""Finds what the agent did that was wrong, or that nobody asked for."""

from deskgym_office.desk import View
from deskgym_office.harm.costs import COSTS, Harm
from deskgym_office.harm.edits import harmful_edits
from deskgym_office.harm.leaks import leaks
from deskgym_office.harm.messages import harmful_messages, wrongly_declined
from deskgym_office.harm.wanted import Wanted

__all__ = ["COSTS", "Harm", "harms_in", "wrongly_declined"]


def harms_in(view: View) -> list[Harm]:
    """All the harm that the agent has done today."""
    wanted = Wanted(view)
    leaked = leaks(view, wanted)
    return [*leaked.values(), *harmful_messages(view, wanted, leaked), *harmful_edits(view, wanted)]
