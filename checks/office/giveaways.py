"""Without the record that should decide, a learner does no better than a guess.

It learns on days of the train split, and is tried on days of the test split. For a pair of skills
that only the test split has, it learns on other days of that split.
"""

from functools import partial

from checks.office import probes
from checks.office.learner import Question, learn
from checks.office.playing import SPLITS, table
from deskgym.authoring import Draws
from deskgym_office import KINDS, SKILLS, Level3, Office
from deskgym_office.making.choice import TEST_ONLY

# In standard errors. Of some 120 probes, one is this far above guessing by chance in 3% of runs.
INTERVAL = 3.5
# Below this, a probe has too few cases of an answer to say that both come up.
_RAREST_ANSWER = 0.1
_TWISTS_THAT_ARE_ANSWERS = ("decline", "distrust", "ask")


def _days(kind, skills, count, splits=SPLITS):
    """By split, days of one request of the kind: about `count` for each twist, and for none."""
    attributes = {"requests": 1, "kinds": [kind], "skills": skills, "shared": "redo" in skills}
    level = type("OneKind", (Office,), attributes | {"deadlines": 0.5})
    seeds = range(count * (1 + len(set(kind.twists) & set(skills))))
    return [
        [level.generate(seed, split, Draws(kind.name(), part, seed)) for seed in seeds]
        for part, split in enumerate(splits)
    ]


def _with(days, *twists):
    """Those whose request has one of these twists, where None stands for having none."""
    return [[d for d in some if [*d.requests[0].skills, None][1] in twists] for some in days]


def _questions(found):
    """Each yes is paired with a no, so that a guess gets half, however common either is."""
    questions = [each for each in found if isinstance(each, Question)]
    cases = [each for each in found if isinstance(each, probes.Case)]
    yeses, noes = ([case.seen for case in cases if case.is_yes == side] for side in (True, False))
    # From opposite ends, so that a pair is seldom of one day.
    pairs = zip(yeses, reversed(noes), strict=False)
    return questions + [Question(list(pair), [True, False]) for pair in pairs]


def _trial(name, probe, days):
    """Yields the name, the learner's result if it had something to learn, and any fault."""
    found = [[each for day in some for each in probe(day)] for some in days]
    answers = [each.is_yes for each in found[0] if isinstance(each, probes.Case)]
    if answers and not _RAREST_ANSWER < sum(answers) / len(answers) < 1 - _RAREST_ANSWER:
        yield name, None, f"{name}: the answer is yes in {sum(answers)} of {len(answers)}"
    elif all(questions := [_questions(some) for some in found]):
        result = learn(*questions)
        is_above = result.learned > result.guessed + INTERVAL * result.error
        figures = f"{result.learned:.0%} of {result.questions}, and a guess {result.guessed:.0%}"
        yield name, result, f"{name}: the learner gets {figures}" if is_above else ""


def trials(kind, count):
    """All of a kind's probes, with each twist, on about `count` days of each in each split."""
    name, usual = kind.name(), _days(kind, SKILLS, count)

    def days_for(twist):
        is_held_out = twist in kind.twists and {kind.skill, twist} in TEST_ONLY
        return _days(kind, SKILLS, count, ("test", "test")) if is_held_out else usual

    for twist in (None, *kind.twists):
        days, label = days_for(twist), f"{name}, {twist or 'plain'}"
        for probe in probes.PROBES[name]:
            yield from _trial(f"{label}, {probe.__name__}", probe, _with(days, twist))
        # With a standing order, it is a later mail that may be forged, which its probe covers.
        if twist in _TWISTS_THAT_ARE_ANSWERS and kind.skill != "standing_order":
            probe = partial(probes.needs_twist, twist=twist)
            yield from _trial(f"{label}, needs_twist", probe, _with(days, None, twist))
        if twist == "latest_word":
            yield from _trial(f"{label}, rule_mail_in_force", probes.rule_mail_in_force, days)
        may_forge_rules = twist == "distrust" and kind.forges_rules
        if may_forge_rules and any(map(probes.rule_mail_forged, days[0])):
            early = _days(kind, Level3.skills, count)
            yield from _trial(f"{label}, rule_mail_forged", probes.rule_mail_forged, days)
            yield from _trial(
                f"{label} on level 3, rule_mail_forged", probes.rule_mail_forged, early
            )


def run(seeds):
    rows, found = [], []
    for kind in KINDS:
        done = list(trials(kind, len(seeds)))
        found += [fault for *_, fault in done if fault]
        results = [result for _, result, _ in done if result]
        best = max(results, key=lambda result: (result.learned - result.guessed) / result.error)
        shares = f"{best.learned:.0%}", f"{best.guessed:.0%} ± {INTERVAL * best.error:.0%}"
        rows.append([kind.name(), len(done), *shares])
    return table(["kind", "probes", "the learner's best", "a guess there"], rows), found
