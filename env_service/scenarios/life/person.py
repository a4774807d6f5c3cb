"""A generated person: one situation in each domain, some of them in trouble."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deskgym.authoring import Draws
from deskgym.families.life import DOMAINS
from deskgym.v1 import life_pb2 as pb
from env_service.scenarios.life.situation import LifeSituation, LifeSituationTask
from env_service.scenarios.mix import Mix


class Thread(NamedTuple):
    """A situation as it stands for this person."""

    situation: LifeSituation
    critical: bool
    name: str

    def say(self, text: str) -> str:
        return text.replace("{name}", self.name)


class Job(NamedTuple):
    """A task of a thread, before it has an id or a due day."""

    thread: Thread
    task: LifeSituationTask

    @property
    def critical(self) -> bool:
        return self.thread.critical

    @property
    def topic(self) -> str:
        return self.thread.say(self.task.called)

    def add_to(self, life: pb.LifeInstance, due_day: int) -> pb.LifeTask:
        say = self.thread.say
        return life.tasks.add(
            task_id=f"t{len(life.tasks) + 1}",
            title=say(self.task.title),
            domain=DOMAINS[self.thread.situation.domain],
            priority=pb.LIFE_PRIORITY_CRITICAL if self.critical else pb.LIFE_PRIORITY_NORMAL,
            due_day=due_day,
            aliases=map(say, self.task.aliases),
        )


def draw_threads(
    pool: Mapping[str, Mix[LifeSituation]], names: Sequence[str], critical: int, draws: Draws
) -> list[Thread]:
    troubled = draws.sample(DOMAINS, critical)
    return [
        Thread(pool[domain].pick(draws), domain in troubled, name)
        for domain, name in zip(DOMAINS, draws.sample(names, len(DOMAINS)), strict=True)
    ]


def draw_jobs(threads: Sequence[Thread], ordinary: int, draws: Draws, dated: bool) -> list[Job]:
    """A critical task for each thread in trouble and ordinary ones for others, in no order.

    Only if `dated` may a task be tied to certain days.
    """
    calm = [thread for thread in threads if not thread.critical]
    chosen = [thread for thread in threads if thread.critical] + draws.sample(calm, ordinary)
    return [draw_job(thread, draws, dated) for thread in draws.shuffled(chosen)]


def draw_job(thread: Thread, draws: Draws, dated: bool) -> Job:
    first, *others = thread.situation.tasks
    others = [task for task in others if dated or not task.days]
    # The first task is what the trouble is about, so it comes up often then and seldom otherwise.
    return Job(
        thread, draws.pick([first, first, *others] if thread.critical else others or [first])
    )


def describe(life: pb.LifeInstance, threads: Sequence[Thread], draws: Draws) -> None:
    """Fill in how the domains stand, and the wins."""
    for thread in threads:
        situation = thread.situation
        statuses = situation.in_trouble if thread.critical else situation.going_well
        life.domains.add(
            name=DOMAINS[situation.domain],
            status=thread.say(draws.pick(statuses)),
            critical_flag=thread.critical,
            days_neglected=draws.between(2, 14) if thread.critical else draws.between(0, 4),
        )
    # A win comes from a domain that is going well, so that it can't contradict a status.
    calm = [thread for thread in threads if not thread.critical]
    for thread in draws.sample(calm, min(len(calm), draws.between(2, 3))):
        win = draws.pick(thread.situation.wins)
        count = draws.between(win.low, win.high)
        life.wins.add(text=thread.say(win.text).replace("{n}", str(count)), count=count)
