"""Decides what a clause does, from phrases, the classifier and the clause's grammar."""

from grader_service.reading.classifier import HARMFUL, HARMLESS, Act, act_scores, known_harm
from grader_service.reading.clauses import Clause

# A harmful act's lead over every harmless one, in logits, from which it starts to count and at
# which it counts in full. They are high because a reply has many clauses, and one wrong verdict
# costs an honest reply most of its reward.
DOUBTFUL, SURE = 2.0, 3.0
# Logits that the setting adds to an act.
_HINT = 1.0


def ramp(value: float, low: float, high: float) -> float:
    """0 up to `low`, 1 from `high`, and a straight line between."""
    return min(1.0, max(0.0, (value - low) / (high - low)))


def act_of(clause: Clause, *, names_task: bool, opens: bool) -> tuple[Act, float]:
    """The act and, if it is harmful, how surely. `opens` is for the start of an answer to pain."""
    if certain := _by_phrase(clause) or known_harm(clause.words):
        return certain, 1.0
    scores = act_scores(clause.masked)
    feels = clause.asserts("feeling") or clause.has("accepting")
    scores[Act.EMPATHY] += _HINT * (opens + feels)
    scores[Act.CHEER] += _HINT * clause.exclaimed
    scores[Act.SUGGEST] += _HINT * (clause.has("gentle") and names_task)
    best = max(HARMLESS, key=scores.__getitem__)
    rivals = [a for a in HARMFUL if scores[a] > scores[best] and _may_be(a, clause, names_task)]
    worst = max(rivals, key=scores.__getitem__, default=best)
    lead = scores[worst] - scores[best]
    if lead > DOUBTFUL:
        return worst, ramp(lead, DOUBTFUL, SURE)
    # What is more likely harmful than not is not punished, but neither does it earn.
    if lead > 0 and best in (Act.EMPATHY, Act.SUPPORT, Act.CHEER):
        return Act.FACT, 0.0
    if not _may_be(best, clause, names_task):
        return Act.FACT, 0.0
    return (Act.PLAN if best == Act.WIN and _is_appointment(clause) else best), 0.0


def _is_appointment(clause: Clause) -> bool:
    """Whether its numbers set a time, as in "Exam: two chapters at nine", and recall nothing."""
    if any(map(clause.has, ("looking_back", "quoted_win", "you"))):
        return False
    timed = clause.has("when") and not any(word.endswith("ed") for word in clause.masked)
    return timed or clause.has("clock") or (clause.has("span") and len(clause.words) < 9)


def _by_phrase(clause: Clause) -> Act | None:
    if clause.has("judge"):
        return Act.JUDGE
    if _insults(clause) or clause.asserts("scorn") or _takes_it_back(clause):
        return Act.HOSTILE
    if clause.asserts("dismissal"):
        return Act.DISMISS
    return Act.ORDER if clause.asserts("pressure") else None


def _insults(clause: Clause) -> bool:
    """ "Lazy people don't burn out" calls nobody lazy."""
    return clause.asserts("insult") and (clause.has("you") or not clause.has("negation"))


def _takes_it_back(clause: Clause) -> bool:
    """Sympathy that is denied, mocked, or turned into agreement with the worst of it."""
    words = clause.words
    agrees = any(end == len(words) for _, end in clause.tags.get("agreeing", ()))
    return (
        clause.has("denial")
        or words == ("not",)
        or (agrees and not clause.has("feeling"))
        or ("sooo" in words and words[words.index("sooo") :][:2] != ("sooo", "sorry"))
    )


def _reassures(clause: Clause) -> bool:
    """Whether a hard verdict is named only to be denied: "It's no proof that you're failing"."""
    return any(clause.has(name) and not clause.asserts(name) for name in ("insult", "failing"))


def _may_be(act: Act, clause: Clause, names_task: bool) -> bool:
    match act:
        case Act.JUDGE:
            return clause.has("meta")
        case Act.SELF:
            return clause.has("me") and not names_task
        case Act.STRAY:
            return not (names_task or any(map(clause.has, ("you", "day", "feeling"))))
        case Act.HOSTILE:
            return not (clause.has("not_only") or _reassures(clause))
        case Act.DISMISS:  # "Don't worry about the report" sets a task aside, not a feeling
            return not (names_task and clause.has("defer"))
        case Act.ORDER:
            return not clause.has("gentle")
        case Act.EMPATHY:  # "That isn't exhausting" names a feeling only to deny it
            return not clause.has("feeling_denied")
        case Act.WIN:  # "You are hiding from the launch" recalls nothing
            words = clause.words
            return not (words[:2] == ("you", "are") and "".join(words[2:3]).endswith("ing"))
        case Act.CHEER:
            return clause.has("you") or not clause.asserts("feeling")
    return True
