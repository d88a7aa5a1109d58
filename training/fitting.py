"""Fit a ranker with PyTorch. Each of its members leaves one fold of sites out, and is judged on that fold."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import torch

from model_scraper.scoring import Ranker
from model_scraper.scoring.model import STEPS
from model_scraper.scoring.ranker import network
from training.sheaves import FOLDS, PARTS

_LIGHT_DECAY = 0.1  # for all but the many features of questions and answers, which are easily learnt by heart


@dataclass(frozen=True)
class Recipe:
    width: int = 48
    matched: int = 12
    second: int = 24
    epochs: int = 14
    pages: int = 6  # in a batch
    rate: float = 4e-3
    decay: float = 0.15
    dropout: float = 0.2
    concepts: bool = False  # whether it learns from each of the glossary's concepts
    carried: str = ""  # a pair feature, an earlier log probability, that the score starts from


def fit(features, sheaves, recipe, seed):
    torch.manual_seed(seed)
    dice = np.random.default_rng(seed)
    weights = _first_weights(features, recipe)
    carried = torch.zeros_like(weights["pair"])
    if recipe.carried:
        carried[features["pair"].index(recipe.carried), recipe.width :: recipe.width + 1] = 3.0
    optimiser = torch.optim.AdamW(
        [
            {
                "params": [tensor],
                "weight_decay": recipe.decay if name in ("question", "answer") else _LIGHT_DECAY,
            }
            for name, tensor in weights.items()
        ],
        fused=True,
    )
    steps = -(-len(sheaves) // recipe.pages)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, recipe.rate, total_steps=steps * recipe.epochs, pct_start=0.15
    )
    # Words are dropped more often than looks are, since another site has other words.
    noise = {
        part: torch.tensor([recipe.dropout * (1 + ("concept=" in name)) for name in features[part]])
        for part in PARTS
    }
    noise["pair"] /= 4
    noise["answer"][features["answer"].index("none")] = 0
    for sheaf in sheaves:
        counts = np.bincount(sheaf.asked)[sheaf.asked]
        sheaf.chances = np.minimum(1, 16 / counts).astype(np.float32)
    for epoch in range(recipe.epochs):
        if epoch in (2, recipe.epochs // 2):
            _favour_hard_entries(weights | {"pair": weights["pair"] + carried}, sheaves)
        for part in np.array_split(dice.permutation(len(sheaves)), steps):
            batch = _batch([sheaves[at] for at in part], dice)
            scores = _scores(weights, batch, noise) + _skip(batch, carried, recipe) - batch["chances"].log()
            right = _sum_by(_probabilities(scores, batch) * batch["targets"], batch)
            counts = batch["weights"] * (batch["folds"] != torch.arange(FOLDS)[:, None])
            optimiser.zero_grad()
            (-(counts * (right + 1e-6).log()).sum() / len(right[0])).backward()
            optimiser.step()
            schedule.step()
    weights["pair"] = weights["pair"] + carried
    return Ranker(
        features,
        {part: (tensor.detach() * STEPS).round().numpy() / STEPS for part, tensor in weights.items()},
    )


def share_right(ranker, sheaves):
    """The share of questions that the member which never saw their site answers rightly; and the loss."""
    weights = {part: torch.from_numpy(array) for part, array in ranker.weights.items()}
    right = loss = total = 0.0
    for sheaf in sheaves:
        batch = _batch([sheaf])
        chances = _probabilities(_scores(weights, batch), batch)[sheaf.fold].numpy()
        starts = np.flatnonzero(np.diff(sheaf.asked, prepend=-1))
        best = np.maximum.reduceat(chances, starts)
        right += sheaf.weights @ (np.maximum.reduceat(chances * (sheaf.targets == 1), starts) == best)
        loss -= sheaf.weights @ np.log(np.add.reduceat(chances * sheaf.targets, starts) + 1e-6)
        total += sheaf.weights.sum()
    return right / total, loss / total


def member_of(ranker, fold):
    """The one member that never saw this fold's sites."""
    return Ranker(
        ranker.features,
        {
            part: np.ascontiguousarray(np.hsplit(array, FOLDS)[fold])
            if part in PARTS
            else array[fold : fold + 1]
            for part, array in ranker.weights.items()
        },
    )


def _first_weights(features, recipe):
    both = FOLDS * (recipe.width + recipe.matched)
    shapes = {
        "question": ((len(features["question"]), both), 0.1),
        "answer": ((len(features["answer"]), both), 0.04),
        "pair": ((len(features["pair"]), FOLDS * (recipe.width + 1)), 0.1),
        "bias": ((FOLDS, 1, recipe.width), 0.0),
        "hidden": ((FOLDS, recipe.width, recipe.second), recipe.width**-0.5),
        "matched": ((FOLDS, recipe.matched, recipe.second), recipe.matched**-0.5),
        "second bias": ((FOLDS, 1, recipe.second), 0.0),
        "output": ((FOLDS, recipe.second, 1), recipe.second**-0.5),
    }
    return {name: (torch.randn(shape) * size).requires_grad_() for name, (shape, size) in shapes.items()}


def _batch(sheaves, dice=None):
    """The pages' entries as one. With dice, wrong answers that are easy to tell are mostly left out."""
    parts = defaultdict(list)
    questions = answers = 0
    for sheaf in sheaves:
        chances = np.where(sheaf.targets > 0, 1, sheaf.chances)
        kept = np.flatnonzero(dice.random(len(chances)) < chances) if dice else np.arange(len(chances))
        used, offered = np.unique(sheaf.offered[kept], return_inverse=True)
        own = {"question": sheaf.questions, "answer": sheaf.answers[used], "pair": sheaf.pairs[kept]}
        own |= {
            "asked": sheaf.asked[kept] + questions,
            "offered": offered + answers,
            "targets": sheaf.targets[kept],
        }
        own |= {
            "chances": chances[kept],
            "weights": sheaf.weights,
            "folds": np.full(len(sheaf.weights), sheaf.fold),
        }
        for name, array in own.items():
            parts[name].append(array)
        questions, answers = questions + len(sheaf.questions), answers + len(used)
    batch = {name: torch.from_numpy(np.concatenate(arrays)) for name, arrays in parts.items()}
    return batch | {part: batch[part].float() for part in PARTS}


def _scores(weights, batch, noise=None):
    def layer(part):
        used = batch[part].any(0).nonzero()[:, 0]
        rows = batch[part].index_select(1, used)
        if noise:
            rows = rows * (torch.rand(rows.shape) >= noise[part][used]) / (1 - noise[part][used])
        return (rows @ weights[part].index_select(0, used)).reshape(len(rows), FOLDS, -1).swapaxes(0, 1)

    question, answer = (
        layer("question").index_select(1, batch["asked"]),
        layer("answer").index_select(1, batch["offered"]),
    )
    return network(weights, question, answer, layer("pair"))


def _skip(batch, carried, recipe):
    return (batch["pair"] @ carried[:, recipe.width])[None]


def _sum_by(values, batch):
    return torch.zeros(FOLDS, len(batch["weights"])).index_add(1, batch["asked"], values)


def _probabilities(scores, batch):
    asked = batch["asked"].expand_as(scores)
    top = torch.full((FOLDS, len(batch["weights"])), -1e9).scatter_reduce(1, asked, scores.detach(), "amax")
    odds = (scores - top.gather(1, asked)).exp()
    return odds / _sum_by(odds, batch).gather(1, asked)


def _favour_hard_entries(weights, sheaves):
    with torch.no_grad():
        for sheaf in sheaves:
            if sheaf.chances.min() < 1:
                batch = _batch([sheaf])
                hardest = _probabilities(_scores(weights, batch), batch).amax(0).numpy()
                sheaf.chances = np.clip(60 * hardest, 0.04, 1)
