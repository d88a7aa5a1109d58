"""Train the model on the labelled pages in a folder, and print its scores on sites that it never saw."""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import fields
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from statistics import mean

from model_scraper.records.confidence import page_level
from model_scraper.scoring import Model
from training import worker
from training.fitting import Recipe, fit, member_of, share_right
from training.sheaves import FOLDS, usual_features

SHIPPED = Path(__file__).parents[1] / "model_scraper" / "scoring" / "model.npz"
RECIPES = {
    "record_sets": Recipe(width=32, matched=4, second=16, epochs=20, pages=24, decay=1.0),
    "columns": Recipe(
        width=40, matched=40, second=32, epochs=11, pages=9, dropout=0.1, rate=7e-3, decay=1.0, concepts=True
    ),
    "together": Recipe(
        width=32, matched=4, second=16, epochs=8, pages=9, dropout=0.3, decay=1.5, carried="first pass"
    ),
    "gaps": Recipe(width=16, matched=2, second=8, epochs=12, pages=12, dropout=0.3, decay=6.0),
    "lists": Recipe(width=24, matched=4, second=12, epochs=24, pages=32, dropout=0.3, decay=2.0),
    "members": Recipe(width=16, matched=2, second=8, epochs=40, pages=16, dropout=0.1, decay=3.0),
    "trust": Recipe(width=8, matched=2, second=8, epochs=30, pages=32, dropout=0.02, decay=2.0),
}


def models_of(rankers):
    """For each fold, the model of the members that left its sites out."""
    names = [field.name for field in fields(Model)]
    return [
        Model(
            **{
                name: member_of(rankers[name], fold) if name in rankers else worker.Undecided()
                for name in names
            }
        )
        for fold in range(FOLDS)
    ]


def start_workers(count, pages, seed):
    """Each keeps its share of the pages from one ranker to the next. PyTorch does not bear a fork."""
    workers = [ProcessPoolExecutor(1, get_context("spawn")) for _ in range(count)]
    for job in [one.submit(worker.load, pages, seed, at, count) for at, one in enumerate(workers)]:
        job.result()
    return workers


def on_each(workers, function, *arguments):
    return [job.result() for job in [one.submit(function, *arguments) for one in workers]]


def studied(name, workers, rankers):
    """The features and the sheaves of one ranker."""
    features = usual_features(on_each(workers, worker.prepare, name, models_of(rankers)))
    if not RECIPES[name].concepts:
        features = {part: [one for one in names if "concept=" not in one] for part, names in features.items()}
    sheaves = chain.from_iterable(on_each(workers, worker.sheaves, features))
    return features, sorted(sheaves, key=lambda sheaf: sheaf.page)


def trained(name, features, sheaves, seed):
    ranker = fit(features, sheaves, RECIPES[name], seed)
    right, loss = share_right(ranker, sheaves)
    questions = sum(len(sheaf.weights) for sheaf in sheaves)
    print(f"{name:<12}{questions:>7} questions, {100 * right:.1f}% right, loss {loss:.3f}", flush=True)
    return ranker


def report(found, models):
    results = defaultdict(list)
    for result in found:
        chance = models[result.fold].trust.probabilities(result.trust)[0] if result.trust else 0
        results[result.kind, result.form].append((result.score, page_level(chance, {}), result.invented))
    print("\nWith whole sites left out:")
    print(f"{'':<28}  pages      F perfect   sure  of those, F>=95  F<80 flagged  invented")
    for (kind, form), rows in sorted(results.items()):
        shares = (
            [score for score, _, _ in rows],
            [score == 1 for score, _, _ in rows],
            [level == "sure" for _, level, _ in rows],
            [score >= 0.95 for score, level, _ in rows if level == "sure"],
            [level == "doubtful" for score, level, _ in rows if score < 0.8],
            [flag for _, _, invented in rows for flag in invented],
        )
        cells = (
            f"{100 * mean(own):>{width}.1f}" if own else " " * width
            for own, width in zip(shares, (7, 8, 7, 17, 14, 10), strict=True)
        )
        print(f"{kind + ', ' + form:<28}{len(rows):>7}{''.join(cells)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="the folder that training.fetch has filled")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--output", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    workers, rankers = start_workers(arguments.jobs, arguments.pages, arguments.seed), {}
    for name in RECIPES:
        rankers[name] = trained(name, *studied(name, workers, rankers), arguments.seed)
    Model(**rankers).save(arguments.output)
    report(chain.from_iterable(on_each(workers, worker.results)), models_of(rankers))


if __name__ == "__main__":
    main()
