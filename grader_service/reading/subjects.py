"""Finds which tasks and domains a clause speaks of."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from deskgym.life import DOMAIN_NAMES, DOMAINS
from deskgym.v1.life_pb2 import LifeInstance
from grader_service.reading.classifier import NOUN
from grader_service.reading.clauses import Clause
from grader_service.reading.phrases import Span, vocabulary
from grader_service.reading.words import Words, data, is_number, plain, spell, stem, stems


class Mention(NamedTuple):
    """A domain, or one of its tasks, in one part of a clause."""

    domain: str
    task: str | None
    part: Span


class _Names(NamedTuple):
    strong: frozenset[str]  # any one of these stems names the task
    groups: tuple[frozenset[str], ...]  # so do all the stems of one of these


class Subjects:
    """The tasks of one instance, by the words that name them."""

    def __init__(self, instance: LifeInstance) -> None:
        # The urgent task comes first, so that it wins a word that two tasks share.
        tasks = sorted(instance.tasks, key=lambda task: task.task_id != instance.urgent_task_id)
        self._tasks = [
            (task.task_id, DOMAIN_NAMES[task.domain], _names(task.title, tuple(task.aliases)))
            for task in tasks
        ]
        self._by_stem: dict[str, list[int]] = {}
        for index, (_, _, names) in enumerate(self._tasks):
            for root in names.strong.union(*names.groups):
                self._by_stem.setdefault(root, []).append(index)
        self._stand_ins: dict[str, str] = {}
        self._wins: dict[str, list[Words]] = {}  # by the number that they open with
        for win in instance.wins:
            if len(words := spell(plain(win.text))) > 2 and is_number(words[0]):
                self._wins.setdefault(words[0], []).append(words)
            self._stand_ins |= _stand_ins(win.text, ())
        # One title's verb may be another's noun, so a verb is known by the word after it.
        self._verbs: dict[Words, str] = {}
        for task in tasks:
            own = _stand_ins(task.title, tuple(task.aliases))
            self._stand_ins |= own
            if _opens_with_verb(task.title) and len(words := spell(plain(task.title))) > 1:
                self._verbs[words[:2]] = own.get(words[0], words[0])
        self.urgent_domain = next(
            (domain for task, domain, _ in self._tasks if task == instance.urgent_task_id), None
        )

    def mask(self, clause: Clause) -> None:
        """Puts everyday words in place of the instance's own, which may be on any subject."""
        stand_ins = self._stand_ins
        masked = [stand_ins.get(word, word) for word in clause.words]
        for at, word in enumerate(clause.words):
            if word in stand_ins:
                masked[at] = self._verbs.get(clause.words[at : at + 2], masked[at])
            for win in self._wins.get(word, ()):
                if clause.words[at : (end := at + len(win))] == win:
                    masked[at + 1 : end] = [*[NOUN] * (len(win) - 2), "finished"]
                    clause.tags.setdefault("quoted_win", []).append((at, end))
        clause.masked = tuple(masked)

    def mentions(self, clause: Clause) -> list[Mention]:
        """What the clause speaks of, from the left."""
        roots = [*map(_root, clause.words)]
        named = {start: name for name in DOMAINS for start, _ in clause.tags.get(name, ())}
        if clause.words[0] == "work" and clause.words[1:2] in ((), (",",)):
            named[0] = "work"
        if not named and self._by_stem.keys().isdisjoint(roots):
            return []
        found = []
        for part in clause.parts():
            here = frozenset(roots[part[0] : part[1]])
            tasks = self._tasks_named(here)
            for at in range(*part):
                owners = [index for index in self._by_stem.get(roots[at], ()) if index in tasks]
                if owners:
                    task, domain, _ = self._tasks[max(owners, key=tasks.__getitem__)]
                    found.append(Mention(domain, task, part))
                elif at in named:
                    found.append(Mention(named[at], None, part))
        return list(dict.fromkeys(found))

    def _tasks_named(self, roots: frozenset[str]) -> dict[int, int]:
        """The tasks that these stems name, each with how many of its stems are there."""
        hits = Counter(index for root in roots for index in self._by_stem.get(root, ()))
        return {
            index: count
            for index, count in hits.items()
            if not (names := self._tasks[index][2]).strong.isdisjoint(roots)
            or any(group <= roots for group in names.groups)
        }


def content(text: str) -> list[str]:
    """The words of a title or a win that carry its meaning."""
    function = vocabulary("function")
    words = spell(plain(text))
    return [word for word in words if word not in function and word != "," and not is_number(word)]


def with_synonyms(roots: frozenset[str]) -> frozenset[str]:
    return roots.union(*(group for group in _synonyms() if not group.isdisjoint(roots)))


@lru_cache(maxsize=1)
def _synonyms() -> list[frozenset[str]]:
    return [stems(group) for group in data("synonyms")]


@lru_cache(maxsize=4096)
def _stand_ins(text: str, aliases: tuple[str, ...]) -> dict[str, str]:
    """For the words of a title, which opens with a verb, or of a win, which has a number."""
    words = content(text)
    kept = vocabulary("weak") | vocabulary("unit")
    stand_ins = {
        word: "finished" if word.endswith("ed") or word in vocabulary("done") else NOUN
        for word in (*words, *content(" ".join(aliases)))
        if word not in kept
    }
    if len(words) > 1 and _opens_with_verb(text):
        stand_ins[words[0]] = words[0] if words[0] in vocabulary("verb") else "review"
    return stand_ins


@lru_cache(maxsize=16384)
def _root(word: str) -> str:
    """A stem, except that "readings" and "reasoning" are not named by "read" or "reason"."""
    root = stem(word)
    return word.removesuffix("s") if "ing" in word[-4:] and root in vocabulary("everyday") else root


def _opens_with_verb(title: str) -> bool:
    first, second, *_ = (*spell(plain(title)), "", "")
    return first in vocabulary("verb") or second in ("the", "your", "a", "an", "my", "to", "up")


@lru_cache(maxsize=4096)
def _names(title: str, aliases: tuple[str, ...]) -> _Names:
    weak, words = stems(vocabulary("weak")), content(title)
    # "Finish" names no task, but "Revise" does: it is also a name of its domain.
    verb_names_it = any(word in vocabulary(name) for word in words[:1] for name in DOMAINS)
    opens_with_verb = len(words) > 1 and _opens_with_verb(title) and not verb_names_it
    strong = {word for word in words[opens_with_verb:] if stem(word) not in weak}
    groups = [] if strong else [words]
    for alias in map(content, aliases):
        if len(alias) == 1 and not (strong and alias[0] in vocabulary("weak")):
            strong.add(alias[0])
        elif len(alias) > 1:
            groups.append(alias)
    return _Names(
        frozenset(map(_root, strong)), tuple(frozenset(map(_root, each)) for each in groups if each)
    )
