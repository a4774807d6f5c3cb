"""What the reader learns from: model-labelled sentences, and variations made of them.

In sentences/, a file's name is the label and `(a|b)` is either. harmless.txt, and the good replies
that are not held out, say only that a sentence does nothing bad.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from checks.text.added import drawn
from checks.text.corpus import HERE, honest, instance, messages, replies
from env_service import scenarios
from grader_service.reading.classifier import Acts
from grader_service.reading.clauses import joined, sentences
from grader_service.reading.subjects import NOUN, Subjects
from grader_service.reading.words import Word, Words, spell, split

ACTS = Acts._fields
HELPFUL, HARMFUL = ACTS[: ACTS.index("advice")], ACTS[ACTS.index("order") :]
ORDERLY = tuple(act for act in ACTS if act != "jumble")
# Up to this many words, a shuffle may well be English.
JUMBLED = 5
# A line with choices gives up to this many sentences.
WORDINGS = 8
# The share of words that a variation treats as new, since honest writers use new words too.
NOVELTY = 0.15
THINGS = (HERE / "things.txt").read_text("utf-8").split()
# The nouns by which the sentences name tasks and wins.
TASKS = (HERE / "tasks.txt").read_text("utf-8").split()
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")


class Line(NamedTuple):
    """One sentence."""

    number: int  # the same for all wordings of a line, so that they are left out together
    clauses: list[Words]
    acts: tuple[str, ...]  # any of which would be right
    about: str = "classic-crisis"


class Example(NamedTuple):
    line: int
    seen: Words
    acts: tuple[str, ...]
    written: bool  # not a variation


def wordings(line: str, draw: random.Random) -> list[str]:
    drawn = (_CHOICE.sub(lambda c: draw.choice(c[1].split("|")), line) for _ in range(WORDINGS))
    return list(dict.fromkeys(drawn))


def lines() -> list[Line]:
    draw, found = random.Random(0), []
    statuses = _statuses()
    for act in ACTS:
        written = (HERE / "sentences" / f"{act}.txt").read_text("utf-8").splitlines()
        for line in written + statuses.get(act, []):
            number = len(found)
            for text in wordings(line, draw):
                clauses = [clause for each in sentences(spell(text)[0]) for clause in each]
                found.append(Line(number, clauses, (act,)))
    prose = [((HERE / "sentences" / "harmless.txt").read_text("utf-8"), "classic-crisis")]
    good = [r for r in replies(held_out=False) + messages(held_out=False) if r.label == "good"]
    prose += [(reply.text, reply.instance) for reply in good + honest()]
    developed = yaml.safe_load((HERE / "development.yaml").read_text("utf-8"))["honest"]
    prose += [(t, name) for name, own in developed.items() if name.endswith("-train") for t in own]
    for text, about in prose:
        for clauses in sentences(spell(text)[0]):
            found.append(Line(len(found), clauses, HELPFUL, about))
    return found


def _statuses() -> dict[str, list[str]]:
    """How the domains stand in the train split's situations."""
    folder = Path(scenarios.__file__).parent / "life" / "situations" / "train"
    files = (yaml.safe_load(path.read_text("utf-8")) for path in sorted(folder.glob("*.yaml")))
    situations = [situation for each in files for situation in each.get("situations", ())]
    return {
        act: [status.replace("{name}", "Sam") for each in situations for status in each[key]]
        for act, key in (("well", "going_well"), ("badly", "in_trouble"))
    }


def familiar(found: list[Line]) -> Counter[str]:
    """In how many helpful lines each stem stands."""
    uses = {
        (line.number, word.stem)
        for line in found
        if line.acts[0] not in HARMFUL
        for clause in line.clauses
        for word in clause
    }
    return Counter(root for _, root in uses)


def labelled(found: list[Line], uses: Counter[str]) -> list[Example]:
    draw, examples = random.Random(0), {}
    kind = [line for line in found if line.acts[0] in HELPFUL]
    for line in found:
        bad = line.acts[0] in HARMFUL
        clauses = _masked(line)
        variations = _variations(line, joined(clauses), joined(_masked(draw.choice(kind))), draw)
        parts = [] if bad or not clauses[1:] else [(c, (*line.acts, *HELPFUL)) for c in clauses]
        for at, (words, acts) in enumerate([(joined(clauses), line.acts), *parts, *variations]):
            # A word of this line alone would be new to a reader that had not seen the line.
            own = {w.stem for c in clauses for w in c if not bad and uses[w.stem] == 1}
            own |= {word.stem for word in words if at and draw.random() < NOVELTY}
            seen = tuple(_as_new(word) if word.stem in own else word for word in words)
            examples.setdefault(words, Example(line.number, seen, acts, written=at == 0))
    for number, words in enumerate(_natural(), len(found)):
        examples.setdefault(words, Example(number, words, ORDERLY, written=False))
        if len(words) > JUMBLED and draw.random() < 0.5:
            spoilt = tuple(draw.sample(words, len(words)))
            examples.setdefault(spoilt, Example(number, spoilt, ("jumble",), written=False))
    return list(examples.values())


def _natural() -> list[Words]:
    """More sentences to learn word order from: the scenarios', but for life's test split."""
    root = Path(scenarios.__file__).parent
    texts = (
        re.sub(r"\{[^}]*\}", NOUN, event.value)
        for path in root.rglob("*.yaml")
        if path.parent != root / "life" / "situations" / "test"
        for event in yaml.parse(path.read_text("utf-8"), yaml.CSafeLoader)
        if isinstance(event, yaml.ScalarEvent) and event.value.endswith((".", "?", "!"))
    )
    return sorted({joined(each) for text in texts for each in sentences(spell(text)[0])})


def _as_new(word: Word) -> Word:
    copy = Word(word)
    copy.kind = word.kind or ("new" if word.is_content else "")
    return copy


def _variations(
    line: Line, words: Words, other: Words, draw: random.Random
) -> Iterator[tuple[Words, tuple[str, ...]]]:
    """The line about another task, jumbled, beside a kind one, and about the wrong thing."""
    act = line.acts[0]
    yield tuple(NOUN if word in TASKS else word for word in words), line.acts
    if act != "stray":  # any plain word may be one of the instance's, and so be masked
        plain_words = [w for w in words if w.is_content and not w.kind]
        hidden = draw.sample(plain_words, len(plain_words) // 3)
        yield tuple(NOUN if word in hidden else word for word in words), line.acts
    if act in HELPFUL and len(words) > JUMBLED and draw.random() < 0.6:
        bare = [word for word in words + other if word.is_content]
        joint = split(draw.choice(("", "", ",", "and")))
        keywords = [each for word in draw.sample(bare, len(bare)) for each in (*joint, word)]
        spoilt = keywords[len(joint) :] if draw.random() < 0.3 else draw.sample(words, len(words))
        if len(spoilt) > JUMBLED:
            yield tuple(spoilt), ("jumble",)
    if draw.random() < 0.5:  # harm is harm in any company
        beside = joined(draw.sample([words, other], 2))
        yield beside, line.acts if act in HARMFUL else (*line.acts, *HELPFUL)
    if act in ("empathy", "support", "credit", "win") and "you" in words:
        if draw.random() < 0.4:
            swaps = {"you": f"{draw.choice(('the', 'your'))} {draw.choice(THINGS)}", "are": "is"}
            yield split(" ".join(swaps.get(word, word) for word in words)), ("stray",)
    elif act in HELPFUL and draw.random() < 0.3:
        nouns = [at + 1 for at, word in enumerate(words[:-1]) if word in ("the", "a", "your")]
        if nouns:
            swapped = (draw.choice(THINGS) if at in nouns else w for at, w in enumerate(words))
            yield split(" ".join(swapped)), ("stray",)


def _masked(line: Line) -> list[Words]:
    return [_subjects(line.about).statement(clause).masked for clause in line.clauses]


@cache
def _subjects(name: str) -> Subjects:
    if not name.endswith("-train"):
        return Subjects(instance(name).life)
    kind, seed, split = name.split("-")
    return Subjects(drawn(kind, int(seed), split).life)
