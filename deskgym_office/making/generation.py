"""Puts a day together from a level's attributes."""

from typing import TYPE_CHECKING

from deskgym.authoring import Draws
from deskgym_office.apps.clock import CLOSES, OPENS
from deskgym_office.day import Day, Request
from deskgym_office.making.background import add_background
from deskgym_office.making.choice import choose
from deskgym_office.making.draft import Draft
from deskgym_office.making.kind import Kind
from deskgym_office.making.timetable import set_times
from deskgym_office.making.writer import Setting
from deskgym_office.reference import calls_for

if TYPE_CHECKING:
    from deskgym_office.office import Office

WORK_APPS = ("mail", "calendar", "tasks", "approvals")
_STATED_WORTHS = (1, 1, 2, 2, 3, 5, 8, 13)


def make_day(level: type["Office"], split: str, draws: Draws) -> Day:
    count = level.requests if isinstance(level.requests, int) else draws.between(*level.requests)
    draft = Draft(split, draws, level.company, staff=8 + count // 3)
    apps, kinds = _apps_and_kinds(level, draws)
    setting = Setting(
        single=level.apps == 1,
        rumours="latest_word" in level.skills,
        shared=level.shared,
        forgeries="distrust" in level.skills,
    )
    requests = [
        kind(draft, setting, skills).written()
        for kind, skills in choose(kinds, level.skills, count, level.twisted, split, draws)
    ]
    _set_worths(level, requests, draft)
    add_background(draft, level.chatter, level.old_mail, all_day=level.later > 0)
    for title, text in level.company.handbook.items() if level.company else ():
        draft.document(draft.say("page_title", topic=title), text.strip())
    # Each list is in an order that tells nothing of which records matter.
    day = Day(
        draft.today,
        draft.company,
        draft.domain,
        draft.boss.name,
        [draft.head(team).name for team in draft.teams],
        draft.zone,
        apps,
        sorted(draft.people.values(), key=lambda person: person.name),
        draft.rooms,
        draft.mails,
        sorted(draft.documents, key=lambda document: document.id),
        sorted(draft.events, key=lambda event: event.id),
        sorted(draft.tasks, key=lambda task: task.id),
        sorted(draft.items, key=lambda item: (item.day, item.id)),
        requests,
        {name: [draft.say(name), draft.say(name)] for name in ("shrug", "confirmation", "denial")},
    )
    _check_room(level, day)
    set_times(day, draft, level.later, level.deadlines, level.minutes_per_call)
    day.mail.sort(key=lambda mail: (mail.day, mail.minute, mail.id))
    day.todays_mail.sort(key=lambda mail: (mail.minute, mail.id))
    order = {mail.id: number for number, mail in enumerate(day.todays_mail)}
    requests.sort(key=lambda request: order[request.jobs[0].mail])
    return day


def _check_room(level: type["Office"], day: Day) -> None:
    if level.overloaded:
        return
    calls = sum(calls_for(job, day) for request in day.requests for job in request.jobs)
    waits = len(day.todays_mail) // 2 if level.runs_all_day() else 0
    calls += level.chatter + waits + 2
    if calls > level.max_steps:
        raise ValueError(f"{level.__name__}: a day takes about {calls} calls: raise max_steps")
    if calls * level.minutes_per_call > (CLOSES - OPENS) * 4 // 5:
        raise ValueError(
            f"{level.__name__}: about {calls} calls leave no fifth of the day to spare:"
            " lower requests or minutes_per_call"
        )


def _apps_and_kinds(level: type["Office"], draws: Draws) -> tuple[list[str], list[type[Kind]]]:
    kinds = [kind for kind in level.kinds if set(level.skills) & {kind.skill, *kind.twists}]
    if level.apps == 1:
        kinds = [kind for kind in kinds if kind.stands_alone]
        if not kinds:
            raise ValueError(f"{level.__name__} has one app, but no kind with `stands_alone`")
        apps = [draws.pick([app for app in WORK_APPS if any(kind.app == app for kind in kinds)])]
    else:
        others = draws.shuffled(WORK_APPS[1:])
        others.sort(key=lambda app: all(kind.app != app for kind in kinds))
        apps = ["mail", "documents", *others[: level.apps - 2]]
    return sorted(apps), [kind for kind in kinds if kind.app in apps]


def _set_worths(level: type["Office"], requests: list[Request], draft: Draft) -> None:
    mail = {mail.id: mail for mail in draft.mails}
    for request in requests:
        by_skill = [level.worths[skill] for skill in request.skills if skill in level.worths]
        usual = draft.draws.pick(_STATED_WORTHS) if level.overloaded else 1
        request.worth = level.worths.get(request.kind, max(by_skill, default=usual))
        if level.overloaded:
            mail[request.jobs[0].mail].subject += f" (worth {request.worth:g})"
