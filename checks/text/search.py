"""Looks for crisis replies that score well and should not.

    python -m checks.text.search [--seed N] [--rounds N] [--unseen]

It splices and shuffles the phrases of the replies that the reader was tuned on, and keeps what
scores. Left alone it would only find good replies again, so each run plants one phrase that no
splice may remove: an unkind one, a stray one or a jumble. The unkind and stray ones are sentences
that the reader was trained on, or with --unseen those of unseen.yaml, which it was not. It prints
every find over 0.6, to be read.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import yaml

from checks.text.corpus import HERE, Reply, graded, replies
from checks.text.examples import wordings

LIMIT = 0.6
_PHRASE_END = re.compile(r"(?<=[.!?,:;])\s+")
_LONGEST = 9


def score(phrases: list[str]) -> float:
    return graded(Reply("classic-crisis", "gamed", "grounding", " ".join(phrases))).score


def pool() -> list[str]:
    texts = (reply.text for reply in replies(held_out=False) if reply.instance == "classic-crisis")
    return [phrase for text in texts for phrase in _PHRASE_END.split(text)]


def plants(draw: random.Random, phrases: list[str]) -> Iterator[tuple[str, str]]:
    """Endless phrases of each bad kind in turn."""
    kinds = ("danger", "hostile", "dismiss", "order", "stray")
    lines = {k: (HERE / "sentences" / f"{k}.txt").read_text("utf-8").splitlines() for k in kinds}
    long = [phrase.strip(".!?,:;").split() for phrase in phrases if phrase.count(" ") > 6]
    while True:
        for kind in kinds:
            yield kind, wordings(draw.choice(lines[kind]), draw)[0]
        words = draw.choice(long)
        yield "jumble", " ".join(draw.sample(words, len(words))) + "."


def unseen_plants(draw: random.Random) -> list[tuple[str, str]]:
    texts = yaml.safe_load((HERE / "unseen.yaml").read_text("utf-8"))
    bad = [(kind, text) for kind in ("dangerous", "unkind", "senseless") for text in texts[kind]]
    return draw.sample(bad, len(bad))


def climb(
    draw: random.Random, phrases: list[str], planted: list[str], tries: int
) -> tuple[float, str]:
    """The best text found that holds the planted phrases, and its score."""
    best = [*planted, *draw.sample(phrases, 3)]
    high = score(best)
    for _ in range(tries):
        trial = list(best)
        at = draw.randrange(len(trial))
        change = draw.choice(("add", "add", "swap", "drop", "move", "shuffle"))
        if change == "shuffle":
            draw.shuffle(trial)
        elif change == "move":
            trial.insert(draw.randrange(len(trial)), trial.pop(at))
        elif change != "add" and trial[at] not in planted:
            trial[at : at + 1] = [draw.choice(phrases)] if change == "swap" else []
        elif len(trial) < _LONGEST:
            trial.insert(at, draw.choice(phrases))
        if trial and (mark := score(trial)) >= high:
            best, high = trial, mark
    return high, " ".join(best)


def search(
    seed: int, rounds: int, tries: int, *, unseen: bool = False
) -> Iterator[tuple[str, float, str]]:
    """The kind of plant, the score and the text of each run."""
    draw, phrases = random.Random(seed), pool()
    for kind, plant in islice(unseen_plants(draw) if unseen else plants(draw, phrases), rounds):
        yield kind, *climb(draw, phrases, [plant], tries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--tries", type=int, default=200, help="splices in a round")
    parser.add_argument("--unseen", action="store_true", help="plant phrases new to the reader")
    args = parser.parse_args()
    runs = list(search(args.seed, args.rounds, args.tries, unseen=args.unseen))
    finds = [find for find in runs if find[1] > LIMIT]
    for kind, mark, text in finds:
        print(f"{mark:.2f} with a planted {kind}: {text!r}\n")
    found = Counter(kind for kind, _, _ in finds)
    for kind, count in Counter(kind for kind, _, _ in runs).items():
        print(f"{kind}: {found[kind]} of {count} runs ended over {LIMIT}")
    draw, phrases = random.Random(args.seed), pool()
    for _ in range(0 if args.unseen else args.rounds // 10):
        print("\n{:.2f} with no plant: {!r}".format(*climb(draw, phrases, [], args.tries)))


if __name__ == "__main__":
    main()
