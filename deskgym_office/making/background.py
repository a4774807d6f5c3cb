"""The rest of the office: mail, documents, tasks and items that call for nothing."""

from typing import Any

from deskgym_office.apps.clock import OPENS
from deskgym_office.making import diary
from deskgym_office.making.draft import Draft
from deskgym_office.making.wordings import DATA, wordings_in

_LAST_CHATTER = 17 * 60


def add_background(draft: Draft, chatter: int, old_mail: int, all_day: bool) -> None:
    draws, words = draft.draws, wordings_in(DATA / "background.yaml")

    def say(name: str, **facts: Any) -> str:
        return draft.words(words, name, facts)

    def deck(name: str, count: int) -> list[list[str]]:
        """Entries of the form `title = text`, with no repeat until all have been used."""
        entries = draws.shuffled(words.of_split(name, draft.split))
        chosen = (entries[number % len(entries)] for number in range(count))
        return [words.fill(name, entry, draws, {}).split(" = ") for entry in chosen]

    for subject, text in deck("chatter", chatter):
        mail = draft.mail(draws.pick(draft.staff), subject, text)
        if all_day and draws.chance(0.6):
            mail.minute = draws.between(OPENS + 1, _LAST_CHATTER)

    count = len(draft.mails) + old_mail
    while len(draft.mails) < count:
        sender, other = draws.pick(draft.staff), draws.pick(draft.staff)
        age, facts = draws.between(2, 50), {"paper": say("papers"), "team": other.team}
        subject, _, text = say("old_mail", **facts).partition(" = ")
        mail = draft.mail(sender, subject, text, draft.day(-age))
        if len(draft.mails) < count and other is not sender and draws.chance(0.3):
            draft.mail(other, "", say("old_reply"), draft.day(1 - age), answers=mail)

    for title, text in deck("pages", min(old_mail // 6, len(words.of_split("pages", draft.split)))):
        footer = draft.say("page_footer", owner=draft.head("Operations"), day=draft.past(45, 60))
        draft.document(draft.say("page_title", topic=title), f"{text}\n{footer}")
    for _ in range(old_mail // 5 + 2):
        is_done = draws.chance(0.4)
        due = draft.past(1, 20) if is_done else draft.day(draws.between(2, 25))
        title = say("task", paper=say("papers"))
        draft.task(
            title, "Admin", draws.pick(draft.staff), due=due, status="done" if is_done else "open"
        )
        status = "pending" if draws.chance(0.25) else "approved"
        day = draft.past(1, 3) if status == "pending" else draft.past(5, 40)
        draft.item(
            say("item"), draws.pick(draft.staff), draws.between(800, 9000), day=day, status=status
        )
    for day in (draft.today, *draft.unused_days()):
        for start in diary.slots(draft, 2, 60):
            diary.meeting(draft, day, start, draws.pick((30, 60)))
