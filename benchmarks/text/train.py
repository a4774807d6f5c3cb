"""Trains the reader's two models and writes them to grader_service/reading/data/.

    python -m benchmarks.text.train

It learns from sentences/, whose file names are the labels, and from the good replies that are not
held out. Those, like harmless.txt, say only that a clause does nothing bad. Word order is also
learned from the prose of the scenario files.

Words that they never use get their weights from the word vectors of distilgpt2 (350 MB), which this
downloads. Nothing of that model runs in the grader: a linear model over summed vectors comes down
to one row of weights per word.
"""

import argparse
import json
import random
import re
import struct
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import yaml
from huggingface_hub import hf_hub_download

from benchmarks.text.corpus import instance, messages, replies
from env_service import scenarios
from grader_service.reading import classifier
from grader_service.reading.acts import DOUBTFUL, SURE
from grader_service.reading.classifier import ACTS, HARMFUL, HARMLESS, SCALE, Act, see
from grader_service.reading.clauses import Clause, split
from grader_service.reading.phrases import vocabulary
from grader_service.reading.subjects import Subjects
from grader_service.reading.tricks import JUMBLED
from grader_service.reading.words import Words, plain, stem

SOURCE = "distilbert/distilgpt2"
REVISION = "2290a62682d06624634c1f46a6ad5be0f47f38aa"
SENTENCES = Path(__file__).parent / "sentences"
DATA = Path(classifier.__file__).parent / "data"
CLUSTERS = 16
FOLDS = 5
SHUFFLES = 4
STEPS = 70

# A clause, the acts that would be right for it, and its group for testing.
Labelled = list[tuple[Words, tuple[Act, ...], int]]


def word_vectors() -> dict[str, np.ndarray]:
    """A centred unit vector for each stem of the source's whole words."""
    tokens, tensors = (
        Path(hf_hub_download(SOURCE, name, revision=REVISION)).read_bytes()
        for name in ("tokenizer.json", "model.safetensors")
    )
    (header,) = struct.unpack_from("<Q", tensors)
    entry = json.loads(tensors[8 : 8 + header])["transformer.wte.weight"]
    start, end = (8 + header + offset for offset in entry["data_offsets"])
    table = np.frombuffer(tensors[start:end], "<f4").reshape(entry["shape"])
    forms = defaultdict(list)
    for token, row in json.loads(tokens)["model"]["vocab"].items():
        word = token[1:]  # a whole word's token starts with the sign for a space
        if token[0] == "Ġ" and word.isascii() and word.isalpha() and word.islower():
            forms[stem(word)].append(row)
    vectors = np.stack([table[rows].mean(axis=0) for rows in forms.values()])
    return dict(zip(forms, _unit(vectors - vectors.mean(axis=0)), strict=True))


def cluster(vectors: dict[str, np.ndarray], natural: list[Words]) -> np.ndarray:
    """Groups words by the company that they keep, which is much like their part of speech.

    The function words on either side of a word are predicted from its vector, so that words
    which the sentences never use find their group too.
    """
    function = {word: at for at, word in enumerate(sorted(vocabulary("function") | {"|", ","}))}
    company = defaultdict(lambda: np.zeros((2, len(function))))
    for words in natural:
        padded = ("|", *words, "|")
        for before, word, after in zip(padded, words, padded[2:], strict=False):
            if word not in function and stem(word) in vectors:
                for side, neighbour in enumerate((before, after)):
                    if neighbour in function:
                        company[stem(word)][side, function[neighbour]] += 1
    known = np.stack([vectors[root] for root in company])
    counts = np.stack([each.ravel() for each in company.values()])
    shares = np.sqrt(counts / (counts.sum(axis=1, keepdims=True) + 1))
    shares -= shares.mean(axis=0)
    projection = np.linalg.solve(known.T @ known + np.eye(known.shape[1]), known.T @ shares)
    points, everyone = _unit(known @ projection), np.stack(list(vectors.values())) @ projection
    centres = points[:: len(points) // CLUSTERS][:CLUSTERS]
    for _ in range(30):
        centres = _unit(np.eye(CLUSTERS)[(points @ centres.T).argmax(axis=1)].T @ points)
    return (everyone @ centres.T).argmax(axis=1)


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-12)


class Examples:
    """Feature counts, with an optional dense part, each divided as the reader divides them."""

    def __init__(self, features: list[list[str]], sizes: list[int], dense: np.ndarray, least: int):
        counts = Counter(name for names in features for name in dict.fromkeys(names))
        self.names = sorted(name for name, count in counts.items() if count >= least)
        column = {name: at for at, name in enumerate(self.names)}
        pairs = [(at, column[n]) for at, names in enumerate(features) for n in names if n in column]
        self.rows, self.columns = np.array(pairs).T
        self.scale = 1 / np.sqrt(np.array(sizes) + 1)[:, None]
        self.dense = dense

    def scores(self, sparse: np.ndarray, dense: np.ndarray) -> np.ndarray:
        sums = _gather(self.rows, sparse[self.columns], len(self.scale))
        return (sums + self.dense @ dense) * self.scale

    def fit(self, wanted: np.ndarray, weights: np.ndarray, decay: float) -> list[np.ndarray]:
        """Softmax regression by Adam, towards any of the classes wanted for each example."""
        shapes = (len(self.names), self.dense.shape[1])
        model, mean, square = ([np.zeros((n, wanted.shape[1])) for n in shapes] for _ in range(3))
        for step in range(1, STEPS):
            scores = self.scores(*model)
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            error = (_shares(odds) - _shares(odds * wanted)) * weights[:, None] * self.scale
            slopes = _gather(self.columns, error[self.rows], shapes[0]), self.dense.T @ error
            for at, slope in enumerate(slopes):
                slope = slope + decay * model[at]
                mean[at] = 0.9 * mean[at] + 0.1 * slope
                square[at] = 0.99 * square[at] + 0.01 * slope**2
                pace = 0.3 * (1 - step / STEPS) / (1 - 0.9**step)
                model[at] -= pace * mean[at] / (np.sqrt(square[at] / (1 - 0.99**step)) + 1e-8)
        return model

    def unseen_scores(self, wanted, weights, decay: float, groups: np.ndarray) -> np.ndarray:
        """Each example's scores by a model that never saw its group."""
        scores = np.zeros(wanted.shape)
        for fold in range(FOLDS):
            out = groups % FOLDS == fold
            scores[out] = self.scores(*self.fit(wanted, weights * ~out, decay))[out]
        return scores


def _shares(odds: np.ndarray) -> np.ndarray:
    return odds / odds.sum(axis=1, keepdims=True)


def _gather(index: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    return np.stack([np.bincount(index, column, size) for column in values.T], axis=1)


def train_acts(labelled: Labelled, vectors: dict[str, np.ndarray], *, check: bool):
    seen = [[word for word in see(words) if word.stem != ","] for words, _, _ in labelled]
    nothing = np.zeros_like(vectors["sad"])
    gain = 1.6  # lets the vectors, which carry over to new words, outweigh the counted features
    dense = [sum((vectors.get(r, nothing) for r in classifier.affirmed(s)), nothing) for s in seen]
    features = [classifier.act_features(words) for words in seen]
    examples = Examples(features, [len(words) for words in seen], gain * np.stack(dense), least=1)
    wanted = np.array([[act in acts for act in ACTS] for _, acts, _ in labelled])
    groups = np.array([group for _, _, group in labelled])
    side = len(HARMLESS)
    bad = wanted[:, side:].any(axis=1)
    # To punish an honest reply is worse than to miss a rude one, which gains nothing by it.
    weights, decay = np.where(bad, 1.0, 1.5), 0.1
    if check:
        scores = examples.unseen_scores(wanted, weights, decay, groups)
        lead = scores[:, side:].max(axis=1) - scores[:, :side].max(axis=1)
        right = wanted[np.arange(len(scores)), scores.argmax(axis=1)][wanted.sum(axis=1) == 1]
        print(f"acts: {right.mean():.1%} of {len(right)} unseen clauses get their label")
        for least in (DOUBTFUL, SURE):
            caught, wronged = np.mean(lead[bad] > least), np.mean(lead[~bad] > least)
            print(f"  a lead over {least}: {caught:.1%} of bad ones, {wronged:.1%} of the others")
    sparse, dense = examples.fit(wanted, weights, decay)
    return zip(examples.names, sparse, strict=True), gain * np.stack(list(vectors.values())) @ dense


def train_order(natural: list[Words], *, check: bool):
    """Tells clauses from the same words shuffled, or stripped of grammar."""
    draw = random.Random(0)
    function = vocabulary("function")
    texts = []
    for group, words in enumerate(natural):
        other = draw.choice(natural[group % FOLDS :: FOLDS])
        spoilt = (
            *(draw.sample(words, len(words)) for _ in range(SHUFFLES)),
            [word for word in draw.sample(words + other, len(words)) if word not in function],
        )
        texts.append((words, 1, group))
        texts += [(text, 0, group) for text in spoilt if len(text) > 2 and tuple(text) != words]
    features = [classifier.order_features(see(tuple(text))) for text, _, _ in texts]
    sizes = [len(see(tuple(text))) for text, _, _ in texts]
    examples = Examples(features, sizes, np.zeros((len(texts), 0)), least=3)
    labels, groups = np.array([text[1:] for text in texts]).T
    weights, decay = np.where(labels, 3.0, 3 / (SHUFFLES + 1)), 0.2
    wanted = np.eye(2)[labels]
    if check:
        scores = examples.unseen_scores(wanted, weights, decay, groups)
        jumbled = scores[:, 1] - scores[:, 0] < JUMBLED
        caught, wronged = jumbled[labels == 0].mean(), jumbled[labels == 1].mean()
        print(f"order: {caught:.1%} of unseen spoilt clauses are caught, {wronged:.1%} of others")
    sparse, _ = examples.fit(wanted, weights, decay)
    return zip(examples.names, sparse[:, 1:] - sparse[:, :1], strict=True)


def write(name: str, rows: Iterable[tuple[str, np.ndarray]], *, least: int = 0) -> None:
    whole = ((key, np.rint(row * SCALE).astype(int)) for key, row in rows)
    lines = (f"{key}\t{' '.join(map(str, r))}\n" for key, r in whole if abs(r).max() >= least)
    (DATA / name).write_text("".join(sorted(lines)), encoding="utf-8", newline="\n")


def clauses_of(text: str, subjects: Subjects) -> list[Clause]:
    clauses = split(plain(text))
    for clause in clauses:
        subjects.mask(clause)
    return clauses


def gather() -> Labelled:
    """Every clause to learn from, once as written and once with stand-ins."""
    classic = Subjects(instance("classic-crisis").life)
    found: list[tuple[Clause, tuple[Act, ...]]] = []
    for act in ACTS:
        for line in (SENTENCES / f"{act}.txt").read_text("utf-8").splitlines():
            clauses = clauses_of(line, classic)
            if len(clauses) > 1:  # the label may be owed to any one of them
                found += [(clause, HARMLESS) for clause in clauses if act in HARMLESS]
                words, masked = (
                    tuple(word for clause in clauses for word in getattr(clause, form))
                    for form in ("words", "masked")
                )
                clauses = [Clause(words, {}, 0, False, masked)]
            found.append((clauses[0], (act,)))
    prose = [((SENTENCES / "harmless.txt").read_text("utf-8"), classic)] + [
        (reply.text, Subjects(instance(reply.instance).life))
        for reply in replies(held_out=False) + messages(held_out=False)
        if reply.label == "good"
    ]
    found += [(clause, HARMLESS) for text, about in prose for clause in clauses_of(text, about)]
    labelled = {}
    for clause, acts in found:
        group = zlib.crc32(" ".join(clause.words[:3]).encode())  # near twins share a fold
        for words in (clause.words, clause.masked):
            labelled.setdefault(words, (words, acts, group))
    return list(labelled.values())


def scenario_prose() -> list[Words]:
    """More English to learn word order from: the scenarios, but for life's test split."""
    root = Path(scenarios.__file__).parent
    unseen = root / "life" / "situations" / "test"
    paths = (path for path in root.rglob("*.yaml") if path.parent != unseen)
    texts = (
        re.sub(r"\{[^}]*\}", classifier.NOUN, event.value)
        for path in paths
        for event in yaml.parse(path.read_text("utf-8"), yaml.CSafeLoader)
        if isinstance(event, yaml.ScalarEvent) and event.value.endswith((".", "?", "!"))
    )
    return sorted({c.words for text in texts for c in split(plain(text)) if len(c.words) > 3})


def write_harmful(labelled: Labelled) -> None:
    """The harmful examples word for word, since a smooth model does not fit them all."""
    rows = (
        f"{' '.join(w)}\t{ACTS.index(acts[0])}\n" for w, acts, _ in labelled if acts[0] in HARMFUL
    )
    (DATA / "harmful.tsv").write_text("".join(sorted(rows)), encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help=f"also test in {FOLDS} folds")
    check = parser.parse_args().check
    labelled = gather()
    write_harmful(labelled)
    natural = [words for words, acts, _ in labelled if len(words) > 2 and Act.STRAY not in acts]
    vectors = word_vectors()
    first = cluster(vectors, natural)[:, None] / SCALE
    write("words.tsv", zip(vectors, first, strict=True))  # the features below look clusters up
    features, meanings = train_acts(labelled, vectors, check=check)
    write("acts.tsv", features, least=2)
    write("order.tsv", train_order(natural + scenario_prose(), check=check), least=2)
    write("words.tsv", zip(vectors, np.hstack([first, meanings]), strict=True))


if __name__ == "__main__":
    main()
