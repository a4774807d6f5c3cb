"""The instructions: the house rules that bear on a level. They never depend on a day's answers."""

from typing import TYPE_CHECKING

from deskgym.authoring import Draws
from deskgym_office.apps.clock import CLOSES, OPENS
from deskgym_office.making.wordings import DATA, wordings_in
from deskgym_office.records import FIRST_MEETING, LAST_MEETING
from deskgym_office.rows import letter
from deskgym_office.units import utc, weekday

if TYPE_CHECKING:
    from deskgym_office.office import Office


def briefing(office: "Office", draws: Draws) -> str:
    day, single = office.instance, office.apps == 1
    facts = {
        "boss": day.directory[day.boss],
        "day": day,
        "weekday": weekday(day.today),
        "zone": utc(day.zone),
        "opens": OPENS,
        "closes": CLOSES,
        "first": FIRST_MEETING,
        "last": LAST_MEETING,
        "pace": "a minute"
        if office.minutes_per_call == 1
        else f"{office.minutes_per_call} minutes",
        "steps": office.max_steps,
    }
    applies = {
        "role": True,
        "one_request": single,
        "inbox": not single,
        "overload": office.overloaded,
        "time": not single,
        "all_day": office.runs_all_day(),
        "deadlines": office.deadlines > 0 or "redo" in office.skills or office.shared,
        "handbook": not single,
        "latest_word": "latest_word" in office.skills,
        "changes_today": "distrust" in office.skills and "latest_word" not in office.skills,
        "calendar": "calendar" in day.apps,
        "ask": "ask" in office.skills,
        "decline": not single,
        "distrust": "distrust" in office.skills,
        "restraint": not single,
        "finish": not office.runs_all_day(),
    }
    words = wordings_in(DATA / "briefing.yaml")
    lines = [
        words.fill(name, words.all(name)[0], draws, facts)
        for name, shown in applies.items()
        if shown
    ]
    return "\n\n".join(("\n".join(lines), *(map(letter, day.todays_mail) if single else ())))
