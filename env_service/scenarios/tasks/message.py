"""Puts a colleague's message into words."""

from collections.abc import Mapping, Sequence

from deskgym.authoring import Draws
from env_service.scenarios.tasks.situation import TasksSituation

Wordings = Mapping[str, Sequence[str]]
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")


class Message:
    """A message being written. Its parts are shuffled, so their order gives nothing away."""

    def __init__(self, wordings: Wordings, draws: Draws, says_tomorrow: bool) -> None:
        self._wordings = wordings
        self._draws = draws
        self._says_tomorrow = says_tomorrow
        self._unused: dict[str, list[str]] = {}
        self._sender, *self.colleagues = draws.sample(wordings["first_name"], 5)
        self.today = draws.between(0, 2)  # leaves three days or more for deadlines
        self.rule = ""
        self.news: list[str] = []
        self.additions: list[str] = []
        self.corrections: list[str] = []

    def say(self, key: str, **slots: object) -> str:
        """A sentence, in a wording that this message has not used yet if there is one."""
        text = self._fill(key, slots)
        return text[0].upper() + text[1:]

    def day(self, day: int) -> str:
        if day == self.today:  # its name could be taken for the same day next week
            return "today"
        if self._says_tomorrow and day == self.today + 1 and self._draws.chance(0.6):
            return "tomorrow"
        return DAYS[day]

    def about_task(
        self, key: str, title: str, details: Mapping[str, object], in_brackets: bool = True
    ) -> str:
        """Names a task, with its details in brackets or in the sentences that follow."""
        names = self._draws.shuffled(list(details))
        task = f'"{title}"'
        if not in_brackets:
            sentences = [self.say(f"{name}_sentence", **details) for name in names]
            return " ".join([self.say(key, task=task), *sentences])
        if names:
            task += f" ({', '.join([self._fill(f'{name}_note', details) for name in names])})"
        return self.say(key, task=task)

    def text(self, situation: TasksSituation) -> str:
        draws, say = self._draws, self.say
        opening = [say("opening")]
        if situation.asides and draws.chance(0.6):
            opening.insert(draws.between(0, 1), draws.pick(situation.asides))
        body = [self._paragraph(self.news), self._paragraph(self.additions)]
        first, second = draws.shuffled((0, 1))
        body[second] = f"{say(('before_news', 'before_additions')[second])}{body[second]}"
        body = [body[first].lstrip(), body[second]]
        if self.rule:
            body.insert(draws.between(0, 2), self.rule)
        sender = f"{self._sender} {say('last_name')}, {draws.pick(situation.roles)}"
        paragraphs = [
            f"From: {sender}, {situation.name}\nSent: {DAYS[self.today]}",
            say("greeting"),
            " ".join(opening),
            *body,
            f"{say('sign_off')}\n{self._sender}",
        ]
        if self.corrections:
            paragraphs.append(say("before_corrections") + self._paragraph(self.corrections))
        return "\n\n".join(paragraphs)

    def _paragraph(self, parts: list[str]) -> str:
        """Prose or bullets, ready to follow a sentence that leads into it."""
        joint = "\n- " if len(parts) > 2 and self._draws.chance(0.4) else " "
        return joint + joint.join(self._draws.shuffled(parts))

    def _fill(self, key: str, slots: Mapping[str, object]) -> str:
        unused = self._unused.get(key)
        if not unused:
            unused = self._unused[key] = list(self._wordings[key])
        wording = unused.pop(self._draws.between(0, len(unused) - 1))
        return wording.format(other=self._draws.pick(self.colleagues), **slots)
