"""Finds which tasks and domains each part of a clause speaks of."""

from typing import NamedTuple

from deskgym.life import DOMAIN_NAMES, DOMAINS
from deskgym.v1.life_pb2 import LifeInstance, LifeTask
from grader_service.reading.classifier import STRANGE
from grader_service.reading.phrases import tag
from grader_service.reading.words import (
    FUNCTION,
    GRAMMAR,
    NEGATION,
    Word,
    Words,
    remembered,
    split,
    stem,
    word,
    words_of,
)

# Stands in for the words that name a task or a win.
NOUN = word("project")
_A_TASK, _A_WIN = split("review the project"), split("sessions completed")
# A sentence with no other kinds of word than these is about nothing risky.
MILD = STRANGE | {"", "dear", "feeling", "accepting", "warmth", "calm", "cheer"}
WEAK = frozenset(map(stem, GRAMMAR["weak"]))
_JOINERS = frozenset((",", "and", "then", "while"))
_DOMAINS = frozenset(DOMAINS)


class Topic(NamedTuple):
    domain: str
    task: LifeTask | None


class Part(NamedTuple):
    """A stretch between commas and joining words."""

    words: Words
    tags: set[str]
    topics: list[Topic]
    commands: bool  # it opens with a verb, as an imperative does


class Subjects:
    """What one instance is about, by the words that name it."""

    def __init__(self, life: LifeInstance) -> None:
        self.said = words_of(life.user_message)
        self.theirs = telling(self.said)
        self.given = {each.stem for each in self.said}
        self._roots: set[str] = set()
        self._tasks = []
        self._quotes: dict[str, list[tuple[Words, Words]]] = {}
        for text in life.emotional_state, *[domain.status for domain in life.domains]:
            self.given |= phrase(text)[1]
        for win in life.wins:
            self._quote(win.text, (word(str(win.count)), *_A_WIN[: 1 + ("ed " in f"{win.text} ")]))
        # The urgent task comes first, so that it wins a word that two tasks share.
        for task in sorted(life.tasks, key=lambda task: task.task_id != life.urgent_task_id):
            self._quote(task.title, _A_TASK)
            roots, names = _names(task.title, *task.aliases[:])
            self._tasks.append((roots, names, Topic(DOMAIN_NAMES[task.domain], task)))
            self._roots |= roots
        self.given |= self._roots

    def _quote(self, text: str, stand_in: Words) -> None:
        words, stems = phrase(text)
        self.given |= stems
        if len(words) > 1:
            self._quotes.setdefault(words[0], []).append((words, stand_in))

    def is_quotation(self, words: Words) -> bool:
        """Whether they are a title or a win, and nothing else."""
        return any(words == quote for quote, _ in self._quotes.get(words[0], ()))

    def masked(self, words: Words) -> Words:
        """With everyday words in place of the instance's own, which may be on any subject."""
        # A task may be about an inhaler. Its name is masked too, unless more makes that a risk.
        risky = {each.stem for each in words if each.kind not in MILD}
        own = risky if risky <= self._roots and NEGATION.isdisjoint(words) else ()
        masked: list[Word] = []
        end = 0
        for at, each in enumerate(words):
            for quote, stand_in in self._quotes.get(each, ()):
                if at >= end and words[at : at + len(quote)] == quote:
                    masked += stand_in
                    end = at + len(quote)
            if at < end:
                continue
            if each.stem not in (self.given if each.kind in STRANGE else own):
                masked.append(each)
            elif masked[-1:] != [NOUN]:
                masked.append(NOUN)
        return tuple(masked)

    def parts(self, clause: Words) -> list[Part]:
        cuts = [at for at, each in enumerate(clause) if each in _JOINERS and at]
        found = []
        for start, end in zip([0, *cuts], [*cuts, len(clause)], strict=True):
            tags = tag(clause[start:end])
            if words := clause[start + (clause[start] in _JOINERS) : end]:
                if not start and words[0] == "work" and "on" not in words[:2]:  # a heading
                    tags.add("work")
                found.append(Part(words, tags, self._topics(words, tags), _commands(words)))
        return found

    def _topics(self, words: Words, tags: set[str]) -> list[Topic]:
        """From the left. A word goes to the task that most words name, and not to a domain."""
        roots = [each.root for each in words]
        topics: list[Topic] = []
        taken: set[str] = set()
        if here := self._roots.intersection(roots):
            named = [
                (set().union(*filter(here.issuperset, names)), topic)
                for own, names, topic in self._tasks
                if not here.isdisjoint(own)
            ]
            places = {}
            for name, topic in sorted(named, key=lambda each: -len(each[0])):
                if name - taken:
                    places[min(map(roots.index, name - taken))] = topic
                    taken |= name
            topics = [places[at] for at in sorted(places)]
        if not (domains := _DOMAINS & tags):
            return topics
        if topics:
            domains &= tag(tuple(each for each in words if each.root not in taken))
            domains -= {topic.domain for topic in topics}
        return topics + [Topic(domain, None) for domain in sorted(domains)]


def telling(words: Words) -> set[str]:
    """The stems of the words that carry a meaning."""
    return {each.stem for each in words if each.shape[0] == "C"}


@remembered
def phrase(text: str) -> tuple[Words, frozenset[str]]:
    """The words of a title, a status or a win, and their stems."""
    words = words_of(text)
    return words, frozenset(each.stem for each in words)


def _commands(words: Words) -> bool:
    for at, each in enumerate(words):
        if not (each in GRAMMAR["lead"] or each.is_number):
            return each in GRAMMAR["verb"] and GRAMMAR["auxiliary"].isdisjoint(words[at + 1 :][:1])
    return False


@remembered
def _names(title: str, *aliases: str) -> tuple[set[str], list[set[str]]]:
    """Each set of stems that names a task: a telling word of its title, the whole, or an alias."""
    words, *others = ([w for w in phrase(t)[0] if w.shape[0] == "C"] for t in (title, *aliases))
    # "Finish" names no task, but "Revise" does: it is also a name of its domain.
    first = phrase(title)[0][:1]
    is_verb = _commands(first) or not FUNCTION.isdisjoint(phrase(title)[0][1:][:1])
    is_verb = is_verb and (*words[:1],) == first and _DOMAINS.isdisjoint(tag(first))
    names = [[each] for each in words[is_verb:] if each.stem not in WEAK]
    names += [a for a in others if not (names and len(a) == 1 and a[0].stem in WEAK)]
    sets = [{each.root for each in name} for name in (*names, words)]
    return set().union(*sets), sets
