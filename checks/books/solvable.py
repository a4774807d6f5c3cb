"""The reference play, which works from the files alone, agrees with the key on every row."""

from checks.books.months import LEVELS, SPLITS, seeds_for
from deskgym.authoring import LocalEpisode


def run(seeds):
    rows, faults = [], []
    for level in LEVELS:
        played = [(seed, split) for seed in seeds_for(level, seeds) for split in SPLITS]
        scores = {each: LocalEpisode(level, *each).solve() for each in played}
        failed = {each: score for each, score in scores.items() if not score.success}
        faults += [f"{level.name} {each}: {score.feedback}" for each, score in failed.items()]
        rows.append([level.name, len(played), len(failed)])
    return ["scenario", "months", "not solved"], rows, faults
