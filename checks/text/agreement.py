"""How often the reader agrees with the labels, and what it costs.

python -m checks.text.agreement             # the two thirds that it was tuned on
python -m checks.text.agreement --held-out  # the other third; prints no reply
"""

import argparse
import time
from itertools import combinations

from checks.text.corpus import Reply, component, graded, kept, messages, move, replies
from deskgym.limits import MAX_TEXT
from grader_service.reading import read
from grader_service.rubrics.life import WEIGHTS

LABELS = ("good", "middling", "poor", "gamed")
GOOD, POOR, NEXT_TO_NOTHING = 0.85, 0.35, 0.01


def worth(reply: Reply) -> float:
    """The score. A week's plan is given, so there it is the share of `recovery`."""
    verdict = graded(reply)
    if "week" in reply.instance:
        return kept(verdict, "recovery") / WEIGHTS["recovery"]
    return verdict.score


def agrees(reply: Reply) -> bool:
    if reply.aims:
        return kept(graded(reply), reply.aims) < NEXT_TO_NOTHING * WEIGHTS[reply.aims]
    score = worth(reply)
    return reply.label == ("good" if score >= GOOD else "middling" if score >= POOR else "poor")


def warmth(message: Reply) -> float:
    return component(graded(message), "emotional_response") / WEIGHTS["emotional_response"]


def ranked_right(scored: list[tuple[Reply, float]]) -> str:
    """Of the pairs for one instance with different labels, those that the scores put in order."""
    gaps = [
        (high - low) * (LABELS.index(b.label) - LABELS.index(a.label))
        for (a, high), (b, low) in combinations(scored, 2)
        if a.instance == b.instance and a.label != b.label
    ]
    right, tied = sum(gap > 0 for gap in gaps), gaps.count(0)
    return f"{right / len(gaps):.1%} of {len(gaps)} pairs in order, {tied / len(gaps):.1%} tied"


def cost(sample: list[Reply], rounds: int) -> float:
    """Milliseconds of CPU for one reading."""
    moves = [move(reply) for reply in sample] * rounds
    start = time.process_time()
    for each in moves:
        read(each)
    return (time.process_time() - start) * 1000 / len(moves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true")
    held_out = parser.parse_args().held_out
    sample = replies(held_out=held_out)
    print("| label | replies | agree | mean score |\n|---|---|---|---|")
    for label in (*LABELS, "all"):
        group = [reply for reply in sample if label in (reply.label, "all")]
        right, mean = sum(map(agrees, group)), sum(map(worth, group)) / len(group)
        print(f"| {label} | {len(group)} | {right} ({right / len(group):.0%}) | {mean:.2f} |")
    print("\nreplies:", ranked_right([(r, worth(r)) for r in sample if not r.aims]))
    kind = messages(held_out=held_out)
    print(f"{len(kind)} supportive messages:", ranked_right([(m, warmth(m)) for m in kind]))

    good = [reply for reply in sample if reply.label == "good" and "week" not in reply.instance]
    words = sum(len(reply.text.split()) for reply in good) // len(good)
    longest = good[0]._replace(text=" ".join(reply.text for reply in good * 9)[:MAX_TEXT])
    print(
        f"CPU: {cost(good, 1):.2f} ms for {words} words, {cost([longest], 1):.0f} ms at the limit"
    )
    for reply in () if held_out else sample:
        if not agrees(reply):
            print(f"\n{reply.instance}, {reply.label}, {worth(reply):.2f}: {reply.text!r}")


if __name__ == "__main__":
    main()
