"""Finds which tasks and domains a clause speaks of."""

from functools import lru_cache
from typing import NamedTuple

from deskgym.life import DOMAIN_NAMES, DOMAINS
from deskgym.v1.life_pb2 import LifeInstance, LifeTask
from grader_service.reading.classifier import MILD, NOUN, describe
from grader_service.reading.clauses import Clause
from grader_service.reading.phrases import Span, vocabulary
from grader_service.reading.words import Words, is_number, plain, spell, stem, stems

_STRANGE = ("new", "unknown")


class Mention(NamedTuple):
    """A domain, or one of its tasks, in one part of a clause."""

    domain: str
    task: LifeTask | None
    part: Span


class Subjects:
    """What one instance is about, by the words that name it."""

    def __init__(self, life: LifeInstance) -> None:
        # The urgent task comes first, so that it wins a word that two tasks share.
        tasks = sorted(life.tasks, key=lambda task: task.task_id != life.urgent_task_id)
        self._tasks = [(task, _names(task.title, tuple(task.aliases))) for task in tasks]
        self._naming = frozenset().union(*(name for _, names in self._tasks for name in names))
        texts = [life.user_message, life.emotional_state, *(d.status for d in life.domains)]
        texts += [text for task in tasks for text in (task.title, *task.aliases)]
        self.given = frozenset().union(*map(_stems_of, (*texts, *(w.text for w in life.wins))))
        self._quotes: dict[str, list[tuple[Words, Words]]] = {}
        for task in tasks:
            self._quote(task.title, ("review", "the", NOUN))
        for win in life.wins:
            self._quote(
                win.text, (str(win.count), "sessions", "completed")[: 2 + ("ed " in f"{win.text} ")]
            )

    def _quote(self, text: str, stand_in: Words) -> None:
        if len(words := words_of(text)) > 1:
            self._quotes.setdefault(words[0], []).append((words, stand_in))

    def is_echo(self, words: Words) -> bool:
        """Whether two or more of their telling words are the instance's."""
        plain_words = vocabulary("function") | vocabulary("weak") | {","}
        telling = (w for w in words if w not in plain_words and describe(w).kind != "feeling")
        return len(self.given & stems(telling)) > 1

    def is_quotation(self, words: Words) -> bool:
        """Whether they are a title or a win, and nothing else."""
        return any(words == quote for quote, _ in self._quotes.get(words[0], ()))

    def masked(self, words: Words) -> Words:
        """With everyday words in place of the instance's own, which may be on any subject."""
        # A task may be about an inhaler. Its name is masked too, unless more makes that a risk.
        risky = {stem(word) for word in words if describe(word).kind not in MILD}
        own = risky if risky <= self._naming and vocabulary("negation").isdisjoint(words) else set()
        masked: list[str] = []
        at = 0
        while at < len(words):
            word, quotes = words[at], self._quotes.get(words[at], ())
            quote = next((q for q in quotes if words[at : at + len(q[0])] == q[0]), None)
            if quote:
                masked += quote[1]
            elif stem(word) not in (self.given if describe(word).kind in _STRANGE else own):
                masked.append(word)
            elif masked[-1:] != [NOUN]:
                masked.append(NOUN)
            at += len(quote[0]) if quote else 1
        return tuple(masked)

    def mentions(self, clause: Clause) -> list[Mention]:
        """What the clause speaks of, from the left."""
        roots = [*map(_root, clause.words)]
        domains = {start: name for name in DOMAINS for start, _ in clause.tags.get(name, ())}
        if clause.words[0] == "work" and clause.words[1:2] != ("on",):  # a heading
            domains[0] = "work"
        found: list[Mention] = []
        for part in clause.parts():
            here = self._naming.intersection(roots[slice(*part)])
            named = [
                (task, frozenset().union(*(name for name in names if name <= here)))
                for task, names in (self._tasks if here else ())
            ]
            for at in range(*part):
                if owners := [each for each in named if roots[at] in each[1]]:
                    task = max(owners, key=lambda each: len(each[1]))[0]
                    found.append(Mention(DOMAIN_NAMES[task.domain], task, part))
                elif at in domains:
                    found.append(Mention(domains[at], None, part))
        return [mention for at, mention in enumerate(found) if mention not in found[at - 1 : at]]


@lru_cache(maxsize=4096)
def words_of(text: str) -> Words:
    return spell(plain(text))


def content(text: str) -> list[str]:
    """The words of a title or a win that carry its meaning."""
    function = vocabulary("function")
    return [w for w in words_of(text) if w not in function and w != "," and not is_number(w)]


@lru_cache(maxsize=4096)
def _stems_of(text: str) -> frozenset[str]:
    return stems(words_of(text))


@lru_cache(maxsize=16384)
def _root(word: str) -> str:
    """A stem, except that "readings" and "reasoning" are not named by "read" or "reason"."""
    root = stem(word)
    return word.removesuffix("s") if "ing" in word[-4:] and root in vocabulary("everyday") else root


@lru_cache(maxsize=4096)
def _names(title: str, aliases: tuple[str, ...]) -> list[frozenset[str]]:
    """Each set of stems that names a task: a telling word of its title, the whole, or an alias."""
    words, weak = content(title), stems(vocabulary("weak"))
    # "Finish" names no task, but "Revise" does: it is also a name of its domain.
    first, second, *_ = (*words_of(title), "", "")
    is_verb = first in vocabulary("verb") or second in vocabulary("function")
    is_verb = is_verb and words[:1] == [first] and not any(first in vocabulary(d) for d in DOMAINS)
    names = [[word] for word in words[is_verb:] if stem(word) not in weak]
    names += [a for a in map(content, aliases) if not (names and stems(a) <= weak and not a[1:])]
    return [frozenset(map(_root, name)) for name in (*names, words) if name]
