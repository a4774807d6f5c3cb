"""Finds which tasks and domains each part of a clause speaks of."""

from collections.abc import Container
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import NamedTuple

from deskgym.families.life import DOMAIN_NAMES, DOMAINS
from deskgym.v1.life_pb2 import LifeInstance, LifeTask
from grader_service.reading.classifier import Acts
from grader_service.reading.clauses import SHORTEST
from grader_service.reading.phrases import tag
from grader_service.reading.words import GRAMMAR, NEGATION, Word, Words, remembered, split, words_of

# What stands in for a title and for a win, and the last word for any that names one.
_A_TASK, _A_WIN = split("review the project"), split("sessions completed")
NOUN = _A_TASK[-1]
# A sentence with no other kinds of word than these is about nothing risky.
MILD = {"", "new", "dear", "feeling", "accepting", "warmth", "calm", "cheer", "up", "down"}
_JOINERS = frozenset((",", "and", "then", "while"))


class Topic(NamedTuple):
    domain: str
    task: LifeTask | None


@dataclass(slots=True, eq=False)
class Part:
    """A stretch between commas and joining words."""

    words: Words
    tags: set[str]
    topics: list[Topic]


@dataclass(slots=True, eq=False)
class Statement(Part):
    """A clause, with what it speaks of and what it does."""

    parts: list[Part]
    masked: Words  # with everyday words in place of the instance's own, which may be on any subject
    is_grounded: bool  # it names a task or a day, or takes up the instance's words
    acts: Acts = field(init=False)


class Subjects:
    """What one instance is about, by the words that name it."""

    def __init__(self, life: LifeInstance) -> None:
        self.said, self._tasks = words_of(life.user_message), []
        quotes = {task.title: _A_TASK for task in life.tasks}
        for win in life.wins:
            quotes[win.text] = split(str(win.count)) + _A_WIN[: 1 + ("ed " in f"{win.text} ")]
        self._quotes = {phrase(text)[0]: new for text, new in quotes.items() if phrase(text)[0][1:]}
        self._starts, self.quotations = {words[0] for words in self._quotes}, self._quotes.keys()
        # The urgent task comes first, so that it wins a word that two tasks share.
        for task in sorted(life.tasks, key=lambda task: task.task_id != life.urgent_task_id):
            topic = Topic(DOMAIN_NAMES[task.domain], task)
            self._tasks.append((*_names(task.title, *task.aliases[:]), topic))
        self._roots = set().union(*[roots for roots, _, _ in self._tasks])
        texts = life.emotional_state, *quotes, *[domain.status for domain in life.domains]
        self._verbs = {words[0] for words, new in self._quotes.items() if new is _A_TASK}
        self.theirs, self._counts = telling(self.said), {str(win.count) for win in life.wins}
        self._given = self.theirs.union(self._roots, *[phrase(text)[1] for text in texts])

    def statement(self, words: Words) -> Statement:
        cuts = [at for at, each in enumerate(words) if each in _JOINERS and at]
        parts, tags, topics = [], set(), []
        for start, end in zip([0, *cuts], [*cuts, len(words)], strict=True):
            if own := words[start + (words[start] in _JOINERS) : end]:
                parts.append(part := self._part(own, tag(words[start:end])))
                tags |= part.tags
                topics += part.topics
        echoes = len(telling(words) & self._given) > 1
        grounded = bool(topics) or "day" in tags or echoes
        return Statement(words, tags, topics, parts, self._masked(words), grounded)

    def is_about_another(self, statement: Statement) -> bool:
        """Whether it gives the person's win, feeling or task to someone or something else."""
        words, cues = statement.words, (GRAMMAR["felt"], GRAMMAR["ought"], self._counts)
        if all(cue.isdisjoint(words) for cue in cues):
            return False
        for at, each in enumerate(words[1:], 1):
            before, after = words[at - 1 :: -1], words[at + 1 : at + SHORTEST]
            subject = next(dropwhile(GRAMMAR["before_verb"].__contains__, before), each)
            is_other = subject is not each and (subject.is_telling or subject in GRAMMAR["others"])
            if self._counts.intersection(after[:1]) and GRAMMAR["unit"].isdisjoint(after):
                did = each in GRAMMAR["did"] or (each.is_past and each.stem in self._given)
                is_them = {"you", "same"}.intersection(before[:SHORTEST]) or "person" in before[2:]
                if (did and is_other and not is_them) or each in ("his", "her", "their"):
                    return True
            feels = each in GRAMMAR["felt"] and not GRAMMAR["being"].isdisjoint(before[:SHORTEST])
            should = each in GRAMMAR["verb"] and before[0] in GRAMMAR["ought"] and statement.topics
            is_ours = subject in GRAMMAR["ours"] or "you" in words
            is_told = subject.stem in (self.theirs if feels else self._given)
            if (feels or should) and is_other and not (is_ours or is_told):
                return True
        return False

    def _part(self, words: Words, tags: set[str]) -> Part:
        """A word goes to the task that most words name, and only failing that to a domain."""
        roots, places, taken = [each.root for each in words], {}, set[str]()
        if here := self._roots.intersection(roots):
            named = [
                (set().union(*filter(here.issuperset, names)), topic)
                for own, names, topic in self._tasks
                if not here.isdisjoint(own)
            ]
            for name, topic in sorted(named, key=lambda each: -len(each[0])):
                if name - taken:
                    places[min(map(roots.index, name - taken))] = topic
                    taken |= name
        topics = [places[at] for at in sorted(places)]
        if (domains := tags & DOMAINS.keys()) and topics:
            domains &= tag(tuple(each for each in words if each.root not in taken))
        if words[0] == "work" and "on" not in words[:SHORTEST]:  # a heading
            domains.add("work")
        if _commands(words, self._verbs):
            tags.add("command")
        domains -= {topic.domain for topic in topics}
        return Part(words, tags, topics + [Topic(domain, None) for domain in sorted(domains)])

    def _masked(self, words: Words) -> Words:
        # A task may be about an inhaler. Its name is masked too, unless more makes that a risk.
        risky = {each.stem for each in words if each.kind not in MILD}
        own = risky if risky <= self._roots and NEGATION.isdisjoint(words) else ()
        masked, end = list[Word](), 0
        for at, each in enumerate(words):
            for quote in self._quotes if each in self._starts else ():
                if at >= end and words[at : at + len(quote)] == quote:
                    masked += self._quotes[quote]
                    end = at + len(quote)
            is_own = each.stem in (self._given if each.kind == "new" else own)
            if at >= end and not (is_own and NOUN in masked[-1:]):
                masked.append(NOUN if is_own else each)
        return tuple(masked)


def telling(words: Words) -> set[str]:
    return {each.stem for each in words if each.is_telling}


@remembered
def phrase(text: str) -> tuple[Words, set[str]]:
    """The words of a title, a status or a win, and the stems of those that tell it from others."""
    return words_of(text), telling(words_of(text))


def _commands(words: Words, verbs: Container[str] = ()) -> bool:
    """Whether they open with a verb, as an imperative does."""
    for at, each in enumerate(words):
        if not (each in GRAMMAR["lead"] or each.is_number):
            is_verb = each in GRAMMAR["verb"] or each in verbs
            return is_verb and GRAMMAR["auxiliary"].isdisjoint(words[at + 1 :][:1])
    return False


@remembered
def _names(title: str, *aliases: str) -> tuple[set[str], list[set[str]]]:
    """All of its roots, and each set that names it: a telling word, the title or an alias."""
    words, *others = (phrase(text)[0] for text in (title, *aliases))
    # "Finish" names no task, but "Revise" does: it is also a name of its domain.
    is_verb = _commands(words) or not GRAMMAR["function"].isdisjoint(words[1:][:1])
    is_verb = is_verb and DOMAINS.keys().isdisjoint(tag(words[:1]))
    names: list[Words] = [(each,) for each in words[is_verb:] if each.is_telling]
    names += [alias for alias in others if alias[1:] or telling(alias) or not names]
    sets = [{each.root for each in name if each.is_content} for name in (*names, words)]
    return set().union(*sets), sets
