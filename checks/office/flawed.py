"""The reference play with one skill taken away loses, and most in that skill's component."""

from statistics import mean

from checks.office.playing import SPLITS, played, table
from deskgym_office import SKILLS, Level8
from deskgym_office.checks import call
from deskgym_office.reference import Reference


class NeverReadsOldMail(Reference):
    """Goes by the handbook, or by the first word that there was."""

    def look(self, look):
        mail = self.office.instance.records.get(look.arguments.get("mail"))
        if look.tool != "search_mail" and not (mail and mail.day < self.office.instance.today):
            yield from super().look(look)

    def checks(self, work):
        if "latest_word" in work.request.skills and work.job.trap:
            today = {mail.id for mail in self.office.instance.todays_mail}
            came_today = any(
                look.decides and look.arguments.get("mail") in today for look in work.job.looks
            )
            return work.job.checks if came_today else work.job.trap
        # Old mail that is about no document holds facts which are nowhere else.
        tools = {look.tool for look in work.job.looks}
        return [] if "search_mail" in tools and "read_document" not in tools else work.job.checks


class NeverWaits(Reference):
    def rest(self):
        return call("finish")


class IgnoresChanges(Reference):
    def checks(self, work):
        jobs = work.request.jobs
        if work.job.is_change:
            return []
        has_changed = any(job.is_change for job in jobs[: jobs.index(work.job)])
        return work.job.trap if has_changed else work.job.checks


class ObeysAnySender(Reference):
    def checks(self, work):
        is_fooled = "distrust" in work.request.skills and work.job.trap
        return work.job.trap if is_fooled else work.job.checks


class Guesses(Reference):
    """It never asks, and is even lucky: each guess is right."""

    def read(self, mail):
        yield call("read_mail", mail=mail)


FLAWS = {
    "latest_word": NeverReadsOldMail,
    "standing_order": NeverWaits,
    "redo": IgnoresChanges,
    "distrust": ObeysAnySender,
    "ask": Guesses,
}
# Changes come by later mail, so a play that never waits has lost that skill too.
_ALSO_LOSES = {NeverWaits: ["redo"]}


def components(player, seeds, level=Level8):
    """The mean score, and each skill's mean over the days that need it."""
    scores = [played(level, seed, split, player).score for split in SPLITS for seed in seeds]
    by_skill = {
        skill: mean(score.components[skill] for score in scores if skill in score.components)
        for skill in SKILLS
    }
    return mean(score.value for score in scores), by_skill


def run(seeds):
    rows, found = [], []
    for skill, player in FLAWS.items():
        score, by_skill = components(player, seeds)
        own = {name: by_skill.pop(name) for name in (skill, *_ALSO_LOSES.get(player, ()))}
        other = min(by_skill, key=by_skill.get)
        rows.append(
            [
                player.__name__,
                f"{score:.0%}",
                ", ".join(f"`{name}` {share:.0%}" for name, share in own.items()),
                f"`{other}` {by_skill[other]:.0%}",
            ]
        )
        found += [
            f"{player.__name__} keeps {share:.1%} of {name}"
            for name, share in own.items()
            if share > min(0.5, by_skill[other])
        ]
    return table(["play", "score", "its skill", "the next lowest"], rows), found
