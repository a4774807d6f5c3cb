"""The office: a working day as an executive's assistant. docs/office.md is the guide."""

from deskgym_office.checks import (
    Declined,
    Delivered,
    Figure,
    Hold,
    Meeting,
    NewTask,
    approved,
    has,
    rejected,
)
from deskgym_office.day import SKILLS
from deskgym_office.kinds import KINDS
from deskgym_office.levels import (
    Level1,
    Level2,
    Level3,
    Level4,
    Level5,
    Level6,
    Level7,
    Level8,
    Level9,
    Level10,
    Overload,
)
from deskgym_office.making.company import Company
from deskgym_office.making.kind import Kind
from deskgym_office.office import Office

__all__ = [
    "KINDS",
    "SKILLS",
    "Company",
    "Declined",
    "Delivered",
    "Figure",
    "Hold",
    "Kind",
    "Level1",
    "Level2",
    "Level3",
    "Level4",
    "Level5",
    "Level6",
    "Level7",
    "Level8",
    "Level9",
    "Level10",
    "Meeting",
    "NewTask",
    "Office",
    "Overload",
    "approved",
    "has",
    "rejected",
]
