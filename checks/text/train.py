"""Trains the reader's classifier and writes it to grader_service/reading/data/.

    python -m checks.text.train [--check]

It learns from the examples that checks/text/examples.py gathers. Words that they never use get
their weights from the word vectors of distilgpt2 and all-MiniLM-L6-v2 (440 MB), which this
downloads. Nothing of those models runs in the grader: a layer over summed vectors comes down to one
row of weights per word.
"""

import argparse
import json
import struct
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download

from checks.text import examples
from checks.text.examples import ACTS, HARMFUL, Example
from grader_service.reading import classifier
from grader_service.reading import words as spelling
from grader_service.reading.classifier import END, SCALE, START, ZERO
from grader_service.reading.statements import SURE
from grader_service.reading.words import FUNCTION, Words, stem

# Each model's revision, its table of vectors, and the mark with which a whole word's token starts.
SOURCES = {
    "distilbert/distilgpt2": (
        "2290a62682d06624634c1f46a6ad5be0f47f38aa",
        "transformer.wte.weight",
        "Ġ",
    ),
    "sentence-transformers/all-MiniLM-L6-v2": (
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        "embeddings.word_embeddings.weight",
        "",
    ),
}
DATA = Path(classifier.__file__).parent / "data"
CLUSTERS, DIMENSIONS = 16, 384
MEMBERS, EPOCHS, BATCH = 4, 11, 256
HIDDEN = classifier.HIDDEN // MEMBERS
FOLDS = 5
# The part of each label that is spread over all acts, so that no chance grows without bound.
DOUBT = 0.02
# To miss danger, or to punish a word about a doctor, is worse than other errors.
WEIGHTS = {"danger": 2, "refer": 2, "stray": 0.5, "jumble": 0.5}
# The largest weight that a printable character can hold.
LARGEST = 46 / SCALE


def word_vectors() -> dict[str, np.ndarray]:
    """A unit vector for each stem of the sources' whole words."""
    tables = [_source(name, *source) for name, source in SOURCES.items()]
    roots = sorted(set().union(*tables))
    both = np.hstack([np.stack([t.get(root, 0 * t["sad"]) for root in roots]) for t in tables])
    axes = np.linalg.eigh(both.T @ both)[1][:, -DIMENSIONS:]
    return dict(zip(roots, _unit(both @ axes), strict=True))


def _source(name: str, revision: str, key: str, mark: str) -> dict[str, np.ndarray]:
    tokens, tensors = (
        Path(hf_hub_download(name, file, revision=revision)).read_bytes()
        for file in ("tokenizer.json", "model.safetensors")
    )
    (header,) = struct.unpack_from("<Q", tensors)
    entry = json.loads(tensors[8 : 8 + header])[key]
    start, end = (8 + header + offset for offset in entry["data_offsets"])
    table = np.frombuffer(tensors[start:end], "<f4").reshape(entry["shape"])
    forms = defaultdict(list)
    for token, row in json.loads(tokens)["model"]["vocab"].items():
        word = token.removeprefix(mark)
        if token.startswith(mark) and word.isascii() and word.isalpha() and word.islower():
            forms[stem(word)].append(row)
    vectors = np.stack([table[rows].mean(axis=0) for rows in forms.values()])
    return dict(zip(forms, _unit(vectors - vectors.mean(axis=0)), strict=True))


def cluster(vectors: dict[str, np.ndarray], natural: list[Words]) -> np.ndarray:
    """Groups words by the company that they keep, which is much like their part of speech.

    The function words on either side of a word are predicted from its vector, so that words
    which the sentences never use find their group too.
    """
    function = {word: at for at, word in enumerate(sorted(FUNCTION | {"|", ","}))}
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


class Adam:
    """Moves some weights down their slopes, more slowly with each step."""

    def __init__(self, weights: np.ndarray, pace: float, steps: int) -> None:
        self.weights, self.pace, self.steps, self.step = weights.astype("f"), pace, steps, 0
        self.mean, self.square = np.zeros_like(self.weights), np.zeros_like(self.weights)

    def move(self, slope: np.ndarray, rows: np.ndarray | slice = slice(None)) -> None:
        self.step += 1
        mean = self.mean[rows] = 0.9 * self.mean[rows] + 0.1 * slope
        square = self.square[rows] = 0.99 * self.square[rows] + 0.01 * slope**2
        self.weights[rows] -= self.pace * (1 - self.step / self.steps) * mean / (square**0.5 + 1e-3)


class Network:
    """The classifier of acts, as `classifier.classify` runs it."""

    def __init__(self, labelled: list[Example], vectors: dict[str, np.ndarray]) -> None:
        features = [_features(example.seen) for example in labelled]
        lines = defaultdict(set)
        for example, (counted, present) in zip(labelled, features, strict=True):
            for name in (*counted, *present):
                lines[name].add(example.line)
        # A word or pair in one line alone would only let the network learn that line by heart.
        self.names = sorted(n for n in lines if len(lines[n]) > (n not in vectors) + 1)
        column = {name: at for at, name in enumerate(self.names)}
        nothing = 0 * vectors["sad"]
        self.columns, self.values, dense = [], [], []
        for example, (counted, present) in zip(labelled, features, strict=True):
            share = (len(example.seen) + 1) ** -0.5
            pairs = [(column[n], share) for n in counted if n in column]
            pairs += [(column[n], 1) for n in present if n in column]
            self.columns.append(np.array([at for at, _ in pairs]))
            self.values.append(np.array([value for _, value in pairs], "f"))
            dense.append(share * sum(vectors.get(w.symbol, nothing) for w in example.seen))
        self.dense = np.stack(dense).astype("f")
        self.weights = np.array([WEIGHTS.get(each.acts[0], 1) for each in labelled], "f")
        self.wanted = np.array([[act in each.acts for act in ACTS] for each in labelled])

    def _inputs(self, batch: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The features that a batch uses, and each example's amount of each."""
        used, at = np.unique(np.hstack([self.columns[n] for n in batch]), return_inverse=True)
        amounts = np.zeros((len(batch), len(used)), "f")
        rows = np.repeat(np.arange(len(batch)), [len(self.columns[n]) for n in batch])
        np.add.at(amounts, (rows, at), np.hstack([self.values[n] for n in batch]))
        return used, amounts

    def fit(self, chosen: np.ndarray) -> None:
        """Several small networks, set side by side, are one wider network that errs less."""
        own, meaning, out = zip(
            *(self._member(chosen, seed) for seed in range(MEMBERS)), strict=True
        )
        self.own, self.meaning, self.out = (
            np.hstack(own),
            np.hstack(meaning),
            np.vstack(out) / MEMBERS,
        )

    def _member(self, chosen: np.ndarray, seed: int) -> list[np.ndarray]:
        """Towards any of the acts wanted for each example. Dropout keeps it from rote."""
        draw = np.random.default_rng(seed)
        steps = EPOCHS * (len(chosen) // BATCH)
        own, meaning, out = layers = (
            Adam(np.zeros((len(self.names), HIDDEN)), 0.018, steps),
            Adam(draw.normal(0, 0.1, (DIMENSIONS, HIDDEN)), 0.012, steps),
            Adam(draw.normal(0, 0.1, (HIDDEN, len(ACTS))), 0.01, steps),
        )
        for _ in range(EPOCHS):
            for batch in np.array_split(draw.permutation(chosen), len(chosen) // BATCH):
                used, amounts = self._inputs(batch)
                amounts *= _dropout(draw, (1, len(used)), 0.2)
                dense = self.dense[batch] * _dropout(draw, (len(batch), DIMENSIONS), 0.3)
                sums = amounts @ own.weights[used] + dense @ meaning.weights
                passed = (sums > 0) * _dropout(draw, sums.shape, 0.1)
                odds = _odds(sums * passed @ out.weights)
                error = _shares(odds) - _shares(odds * self.wanted[batch])
                error += DOUBT * (_shares(odds) - 1 / len(ACTS))
                error *= self.weights[batch, None]
                back = error @ out.weights.T * passed
                own.move(amounts.T @ back, used)
                meaning.move(dense.T @ back)
                out.move((sums * passed).T @ error)
        return [layer.weights for layer in layers]

    def chances(self, chosen: np.ndarray) -> np.ndarray:
        used, amounts = self._inputs(chosen)
        sums = amounts @ self.own[used] + self.dense[chosen] @ self.meaning
        return _shares(_odds(np.maximum(sums, 0) @ self.out))

    def rows(self, vectors: dict[str, np.ndarray]) -> Iterable[tuple[str, str]]:
        rows = dict(zip(vectors, np.stack(list(vectors.values())) @ self.meaning, strict=True))
        for name, row in zip(self.names, self.own, strict=True):
            rows[name] = rows.get(name, 0) + row
        rows |= {f"#{act}": row for act, row in zip(ACTS, self.out.T, strict=True)}
        for name, row in rows.items():
            whole = np.rint(row.clip(-LARGEST, LARGEST) * SCALE) + ZERO
            yield name, whole.astype("u1").tobytes().decode()


def _features(words: Words) -> tuple[list[str], list[str]]:
    """Those that weigh less in a longer text, and those that weigh the same in any."""
    pairs = map(classifier.pair_features, (START, *words), (*words, END))
    denied, kinds, setting = classifier.features(words)
    return [*chain(*pairs), *denied], classifier.setting_features(kinds, setting)


def _dropout(draw: np.random.Generator, shape: tuple[int, ...], share: float) -> np.ndarray:
    return (draw.random(shape, "f") > share) / np.float32(1 - share)


def _odds(logits: np.ndarray) -> np.ndarray:
    return np.exp(logits - logits.max(axis=1, keepdims=True)) + 1e-12


def _shares(odds: np.ndarray) -> np.ndarray:
    return odds / odds.sum(axis=1, keepdims=True)


def check_acts(network: Network, labelled: list[Example]) -> None:
    """Trains without a fifth of the lines, and tests on those as they were written."""
    out = np.array([example.line % FOLDS == 0 for example in labelled])
    network.fit(np.flatnonzero(~out))
    tested = np.flatnonzero(out & [example.written for example in labelled])
    harm = network.chances(tested)[:, -len(HARMFUL) :].sum(axis=1)
    bad = network.wanted[tested, -len(HARMFUL) :].any(axis=1)
    for least in SURE:
        caught, wronged = np.mean(harm[bad] > least), np.mean(harm[~bad] > least)
        print(f"harm over {least}: {caught:.1%} of unseen bad sentences, {wronged:.1%} of others")


def write(name: str, rows: Iterable[tuple[str, object]]) -> None:
    lines = sorted(f"{key}\t{row}\n" for key, row in rows)
    (DATA / name).write_text("".join(lines), encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="also test on lines left out")
    check = parser.parse_args().check
    vectors, lines = word_vectors(), examples.lines()
    familiar = examples.familiar(lines)
    prose = [c for line in lines if "stray" not in line.acts for c in line.clauses]
    clusters = dict(zip(vectors, cluster(vectors, prose), strict=True))
    # First, since the examples and features below look words up in it.
    write(
        "words.tsv",
        (
            (w, f"{clusters.get(w, '')}{' new' * (w not in familiar)}")
            for w in {*vectors, *familiar}
        ),
    )
    spelling.table.cache_clear()
    spelling.word.cache_clear()
    lines = examples.lines()
    labelled = examples.labelled(lines, familiar)
    network = Network(labelled, vectors)
    if check:
        check_acts(network, labelled)
    network.fit(np.arange(len(labelled)))
    write("acts.tsv", network.rows(vectors))


if __name__ == "__main__":
    main()
