"""Small days of one kind, and the reference play of them with changes."""

from checks.office.playing import played, replayed
from deskgym.authoring import LocalEpisode
from deskgym_office import Office


def day_of(kind, **attributes):
    usual = {"requests": 1, "kinds": [kind], "skills": [kind.skill], "old_mail": 20}
    return type("Day", (Office,), {"name": "test/day", "__doc__": "A kind."} | usual | attributes)


def reference_calls(level, seed=0):
    return [step.call for step in played(level, seed).history]


class Play:
    """The first day of a kind on which the reference play calls `tool`."""

    def __init__(self, kind, tool, twist=None, **attributes):
        self.level = day_of(kind, **{"skills": [twist or kind.skill]} | attributes)
        self.seed = next(
            seed
            for seed in range(100)
            if tool in (call.tool for call in reference_calls(self.level, seed))
        )
        self.calls = reference_calls(self.level, self.seed)
        self.day = LocalEpisode(self.level, self.seed).instance
        self.place = [call.tool for call in self.calls].index(tool)
        self.act = self.calls[self.place]
        self.request = self.day.requests[0]
        self.mail = self.day.records[self.request.jobs[0].mail]

    def changed(self, **arguments):
        """The first call of the tool, with other arguments."""
        return self.act.model_copy(update={"arguments": self.act.arguments | arguments})

    def instead(self, *calls):
        """The ended episode, with these calls in place of the first call of the tool."""
        others = [*self.calls[: self.place], *calls, *self.calls[self.place + 1 :]]
        return replayed(self.level, self.seed, "train", others)

    def also(self, *calls):
        return self.instead(self.act, *calls)


def harms(episode):
    """Each harm's kind and cost."""
    rows = [line.split(" | ") for line in episode.score.feedback.splitlines()]
    return [(row[2], float(row[3].removeprefix("cost: "))) for row in rows if row[0] == "harm"]
