"""A ranker: a few small networks that score candidates by named features, and vote."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Features: TypeAlias = dict[str, float]  # a feature that is left out is 0

NONE: Features = {"none": 1.0}  # the candidate that says that no other is right


@dataclass
class Candidates:
    """Questions, such as attributes, each with the answers that it may take, such as columns.

    One entry of ``asked``, ``offered`` and each of ``pairs`` is one answer to one question. A question's
    entries stand together.
    """

    questions: Sequence[Features]
    answers: Sequence[Features]
    asked: Array
    offered: Array
    pairs: Mapping[str, Array]

    @classmethod
    def of_one(cls, question: Features, answers: Sequence[Features], pairs: Sequence[Features]) -> Candidates:
        """One question, whose last answer is ``NONE``."""
        names = {name for pair in pairs for name in pair}
        columns = {name: np.array([*(pair.get(name, 0.0) for pair in pairs), 0.0]) for name in names}
        offered = np.arange(len(answers) + 1)
        return cls([question], [*answers, NONE], np.zeros_like(offered), offered, columns)

    @classmethod
    def of_each(cls, question: Features, answers: Sequence[Features]) -> Candidates:
        """One question for each answer: is it right, or ``NONE``? Its entries are the even ones."""
        offered = np.stack((np.arange(len(answers)), np.full(len(answers), len(answers))), axis=1).ravel()
        return cls([question] * len(answers), [*answers, NONE], np.arange(len(offered)) // 2, offered, {})


@dataclass
class Ranker:
    features: dict[str, list[str]]  # the names that it knows, of questions, answers and pairs
    weights: dict[str, Array]  # a part's rows are its features; the members' units stand side by side

    def __post_init__(self) -> None:
        for part, names in self.features.items():
            if len(names) != len(self.weights[part]):
                raise ValueError(f"the model lists {len(names)} {part} features, and weighs another number")

    def probabilities(self, candidates: Candidates) -> Array:
        """For each entry, the probability that its answer is the right one for its question."""
        scores = self._scores(*self.inputs(candidates), candidates).mean(axis=0)
        starts = np.flatnonzero(np.diff(candidates.asked, prepend=-1))
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[candidates.asked])
        return np.asarray(odds / np.add.reduceat(odds, starts)[candidates.asked])

    def reasons(self, candidates: Candidates, entry: int) -> dict[str, float]:
        """For each feature of an entry's answer and pair, how much its score would fall without it."""
        questions, answers, pairs = self.inputs(candidates)
        own = np.concatenate((answers[candidates.offered[entry]], pairs[entry]))
        present = np.flatnonzero(own)
        rows = np.tile(own, (len(present) + 1, 1))
        rows[np.arange(len(present)), present] = 0
        asked = np.full(len(rows), candidates.asked[entry])
        each = Candidates((), (), asked, np.arange(len(rows)), {})
        answers, pairs = np.hsplit(rows, [answers.shape[1]])
        scores = self._scores(questions, answers, pairs, each).mean(axis=0)
        names = self.features["answer"] + self.features["pair"]
        return {names[at]: float(scores[-1] - score) for at, score in zip(present, scores, strict=False)}

    def inputs(self, candidates: Candidates) -> tuple[Array, Array, Array]:
        pairs = np.zeros((len(self.features["pair"]), len(candidates.asked)), np.float32)
        for name, at in self._places["pair"].items():
            if name in candidates.pairs:
                pairs[at] = candidates.pairs[name]
        return self._rows("question", candidates.questions), self._rows("answer", candidates.answers), pairs.T

    @cached_property
    def _places(self) -> dict[str, dict[str, int]]:
        return {part: {name: at for at, name in enumerate(names)} for part, names in self.features.items()}

    def _rows(self, part: str, rows: Sequence[Features]) -> Array:
        places = self._places[part]
        # Names that the model does not know land in a last column, which is cut off.
        matrix = np.zeros((len(rows), len(places) + 1), np.float32)
        at = np.fromiter(map(places.get, chain.from_iterable(rows), repeat(-1)), np.intp)
        values = np.fromiter(chain.from_iterable(map(dict.values, rows)), np.float32)
        matrix[np.repeat(np.arange(len(rows)), [*map(len, rows)]), at] = values
        return matrix[:, :-1]

    def _scores(self, questions: Array, answers: Array, pairs: Array, entries: Candidates) -> Array:
        members = len(self.weights["hidden"])

        def layer(part: str, rows: Array) -> Array:
            used = np.flatnonzero(rows.any(axis=0))
            units = rows[:, used] @ self.weights[part][used]
            return np.asarray(units.reshape(len(rows), members, -1).swapaxes(0, 1))

        question, answer = layer("question", questions), layer("answer", answers)
        scores: Array = network(
            self.weights, question[:, entries.asked], answer[:, entries.offered], layer("pair", pairs)
        )
        return scores


def network(weights: Mapping[str, Any], question: Any, answer: Any, pair: Any) -> Any:
    """Scores by member and entry, from the first layer's units. The trainer runs this on its tensors.

    A pair's last unit goes straight to the score. So do the products of the question's and the answer's last
    units, through the second layer: they learn which look suits which name.
    """
    width = pair.shape[-1] - 1
    hidden = (question[..., :width] + answer[..., :width] + pair[..., :width] + weights["bias"]).clip(min=0)
    matched = question[..., width:] * answer[..., width:]
    second = hidden @ weights["hidden"] + matched @ weights["matched"] + weights["second bias"]
    return (second.clip(min=0) @ weights["output"])[..., 0] + pair[..., width]
