"""Writes the emails of a generated inbox, and their follow-ups."""

from dataclasses import dataclass

from deskgym.authoring import Draws
from env_service.scenarios.inbox.cast import Cast, first_name
from env_service.scenarios.inbox.policy import Case, Phrases, draw_amount
from env_service.worlds.inbox import clock

# In hundredths. The tone is drawn apart from the answer and the priority, so it tells nothing.
_URGENCIES = {"loud": (70, 100), "plain": (30, 75), "quiet": (5, 35)}


@dataclass(slots=True)
class Mail:
    """An email as written, and what became of it since."""

    case: Case | None  # a follow-up has none
    sender: str
    subject: str
    body: str
    urgency: int
    due_step: int | None = None
    amount: str = ""
    withdrawn: bool = False


class Writer:
    """Writes to the chief executive of one company."""

    def __init__(self, cast: Cast, phrases: Phrases, tones: tuple[str, ...], draws: Draws) -> None:
        self._cast = cast
        self._phrases = phrases
        self._unused: Phrases = {}
        self._tones = tones
        self._draws = draws
        self._chief = first_name(cast.chief)

    def email(self, case: Case, from_outside: bool, due_step: int | None) -> Mail:
        cast, draws, wording = self._cast, self._draws, case.wording
        blanks = {"party": case.parties[0]}
        for blank in wording.blanks:
            if blank == "amount":
                blanks[blank] = draw_amount(case, cast, draws)
            elif blank != "party":
                blanks[blank] = cast.fill(blank)
        subject, text = wording.subject.format_map(blanks), wording.body.format_map(blanks)
        tone = draws.pick(self._tones)
        if tone == "loud":
            subject = self._say("loud_subjects") + subject
        if due_step:
            text = f"{text} {self._say('deadline').format(time=self._time(due_step))}"
        sender = cast.sender(case.parties[0] if from_outside else cast.company)
        body, urgency = self._letter(sender, tone, text)
        return Mail(case, sender, subject, body, urgency, due_step, blanks.get("amount", ""))

    def follow_up(self, mail: Mail, last_step: int) -> Mail:
        """A second email from the same sender. What it says is applied to the first."""
        draws, case = self._draws, mail.case
        if case and case.form == "threshold" and draws.chance(0.7):
            # Some corrections stay on the same side, so that one must still read the figure.
            case.is_higher ^= draws.chance(0.75)
            amount = draw_amount(case, self._cast, draws)
            kind = "chased" if amount == mail.amount else "corrected"
            text = self._say(kind).format(amount=amount, earlier=mail.amount)
        else:
            kind = draws.pick(("withdrawn", "moved", "chased"))
            text = self._say(kind)
            mail.withdrawn = kind == "withdrawn"
            if kind == "moved":
                mail.due_step = draws.pick([s for s in range(1, last_step) if s != mail.due_step])
                text = text.format(time=self._time(mail.due_step))
        text = f"{text} {self._say('afterthoughts')}"
        body, urgency = self._letter(mail.sender, draws.pick(self._tones), text)
        return Mail(None, mail.sender, f"Re: {mail.subject}", body, urgency)

    def _say(self, kind: str) -> str:
        """A phrase, not used again in this inbox until all of its kind have been."""
        unused = self._unused[kind] = self._unused.get(kind) or self._phrases[kind].copy()
        return unused.pop(int(self._draws.random() * len(unused)))

    def _letter(self, sender: str, tone: str, text: str) -> tuple[str, int]:
        """The whole body, and the urgency that goes with its tone."""
        greeting = self._say("greetings").format(chief=self._chief)
        opening = "" if tone == "plain" else f"{self._say(tone)} "
        sign_off = self._say("sign_offs").format(me=first_name(sender))
        urgency = self._draws.between(*_URGENCIES[tone])
        return f"{greeting}\n\n{opening}{text}\n\n{sign_off}", urgency

    def _time(self, due_step: int) -> str:
        hour, half = clock(due_step)
        if self._draws.chance(0.5):
            return "noon" if hour == 12 else f"{hour}{half.lower()}"
        return f"{hour} {half}"
