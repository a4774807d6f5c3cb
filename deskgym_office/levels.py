"""The ladder. Each level names only what it changes."""

from collections.abc import Sequence
from typing import ClassVar

from deskgym_office.day import SKILLS
from deskgym_office.office import Office


class Level1(Office):
    """One request, in one app, with its rule."""

    name = "office/level-1"
    max_steps = 20
    requests: ClassVar[int | tuple[int, int]] = 1
    skills: ClassVar[Sequence[str]] = ("look_up", "fit", "work_out", "protect")
    apps = 1
    old_mail = 5


class Level2(Level1):
    """Two requests in the inbox, whose rules are in the handbook."""

    name = "office/level-2"
    max_steps = 40
    requests = (2, 2)
    skills = (*Level1.skills, "decline")
    apps = 3
    chatter = 1
    old_mail = 10


class Level3(Level2):
    """Three or four requests, with habits to learn and forged mail."""

    name = "office/level-3"
    max_steps = 70
    requests = (3, 4)
    skills = (*Level2.skills, "habit", "distrust")
    old_mail = 15


class Level4(Level3):
    """Five or six requests, with mail all day, deadlines, questions and replaced rules."""

    name = "office/level-4"
    max_steps = 150
    requests = (5, 6)
    skills = (*Level3.skills, "latest_word", "ask", "standing_order")
    apps = 5
    later = 0.3
    deadlines = 0.5
    chatter = 2
    old_mail = 25


class Level5(Level4):
    """Seven or eight requests, over a whole day."""

    name = "office/level-5"
    max_steps = 200
    requests = (7, 8)
    later = 0.4
    old_mail = 35


class Level6(Level5):
    """Nine or ten requests, more of them with a deadline or a second twist."""

    name = "office/level-6"
    max_steps = 250
    requests = (9, 10)
    twisted = 0.1
    deadlines = 0.7
    old_mail = 50


class Level7(Level6):
    """15 to 18 requests, with changes that undo finished work, and shared budgets and slots."""

    name = "office/level-7"
    max_steps = 400
    requests = (15, 18)
    skills = SKILLS
    twisted = 0.2
    later = 0.5
    shared = True
    chatter = 5
    old_mail = 80


class Level8(Level7):
    """21 to 25 requests, and a longer history."""

    name = "office/level-8"
    max_steps = 500
    requests = (21, 25)
    twisted = 0.25
    later = 0.6
    chatter = 7
    old_mail = 120


class Level9(Level8):
    """28 to 32 requests, most of them with a deadline."""

    name = "office/level-9"
    max_steps = 600
    requests = (28, 32)
    twisted = 0.3
    deadlines = 0.8
    chatter = 8
    old_mail = 160


class Level10(Level9):
    """36 to 40 requests: a full day."""

    name = "office/level-10"
    requests = (36, 40)
    later = 0.7
    chatter = 10
    old_mail = 200


class Overload(Office):
    """Forty requests of stated worth, in a day that is too short for them."""

    name = "office/overload"
    optimal = False
    max_steps = 75
    minutes_per_call = 8
    overloaded = True
    requests = 40
    skills = (*Level3.skills, "latest_word")
    twisted = 0.2
    chatter = 5
    old_mail = 120
