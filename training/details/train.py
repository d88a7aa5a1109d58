"""Train the rankers of detail pages, and print their scores on sites that they never saw."""

import argparse
import gc
import random
from collections import defaultdict
from dataclasses import fields, replace
from pathlib import Path
from statistics import mean

import numpy as np

from model_scraper.detail.inference import infer_from
from model_scraper.scoring import DetailModel, Ranker
from training.details import drills, lessons, sources
from training.details.attributes import keys_of
from training.fitting import Recipe, fit, member_of, share_right
from training.sheaves import FOLDS, PARTS, sheaves_of, sites_by_feature, usual_features

SHIPPED = Path(__file__).parents[2] / "model_scraper" / "scoring" / "details.npz"
RECIPES = {
    "titles": Recipe(width=12, matched=2, second=8, epochs=14, pages=24, dropout=0.15, decay=1.0),
    "values": Recipe(
        width=40, matched=24, second=24, epochs=11, pages=16, dropout=0.15, rate=7e-3, decay=0.7
    ),
    "subjects": Recipe(width=12, matched=2, second=8, epochs=40, pages=24, dropout=0.1, rate=8e-3, decay=1.0),
}
FITS = 2  # of each ranker, which all vote: one alone differs too much from seed to seed
LISTS = 220  # list pages that teach what a detail page is not
GRAFTED = 200  # list pages whose frames get a generated subject
_ROUNDS = {"details": 3, "laid out": 2}  # how often mixed specs ask for each attribute; others once
_PRODUCT = ("name", "price", "sku", "in_stock", "brand")
_FOREIGN = [
    _PRODUCT,
    _PRODUCT,
    ("title", "employer", "salary"),
    ("title", "ingredients", "servings"),
    ("name", "venue", "price"),
]


class Undecided:
    """Stands in for a ranker that is not trained yet."""

    def probabilities(self, candidates):
        return np.full(len(candidates.asked), 0.5)


class Corpus:
    def __init__(self, folder, seed):
        self.seed, self.dice = seed, random.Random(seed)
        self.labelled = list(sources.labelled_pages(folder))
        labels = sources.list_labels(folder)
        laid_out = (sources.laid_out(label, sources.html_of(label, folder), self.dice) for label in labels)
        self.laid_out = list(filter(None, laid_out))
        listed = self.dice.sample(labels, min(LISTS, len(labels)))
        self.lists = [sources.list_page(label, sources.html_of(label, folder)) for label in listed]
        self.drills = list(drills.pages_of(drills.SUBJECTS, seed))
        self.no_subjects = list(drills.pages_of(drills.NO_SUBJECTS, seed))
        frames = self.dice.sample(labels, min(GRAFTED, len(labels)))
        grafts = (
            sources.grafted(
                label, sources.html_of(label, folder), drills.record_page(f"graft/{seed}/{number}")
            )
            for number, label in enumerate(frames)
        )
        self.grafted = list(filter(None, grafts))
        self.altered = list(self._altered())

    def _altered(self):
        for page in self.labelled:
            if page.kind == "details":
                yield from (sources.altered(page, kind) for kind in ("bare", "hashed"))
            elif page.kind == "recipes" and self.dice.random() < 0.5:
                yield sources.altered(page, self.dice.choice(["bare", "bare", "hashed"]))


def joined(rankers):
    """One ranker in which the members of all these vote."""
    weights = {
        part: np.concatenate([ranker.weights[part] for ranker in rankers], axis=int(part in PARTS))
        for part in rankers[0].weights
    }
    return Ranker(rankers[0].features, weights)


def models_of(fits):
    """For each fold, the model of the members that left its sites out."""

    def ranker(name, fold):
        return joined([member_of(one, fold) for one in fits[name]]) if name in fits else Undecided()

    return [DetailModel(*(ranker(one.name, fold) for one in fields(DetailModel))) for fold in range(FOLDS)]


def title_lessons(corpus, _):
    for page in (*corpus.labelled, *corpus.altered[::3], *corpus.grafted, *corpus.drills):
        yield from lessons.title_lessons(page, corpus.dice)


def value_lessons(corpus, models):
    empty = [page for page in corpus.no_subjects if not page.labelled]
    for page in (
        *corpus.labelled,
        *corpus.altered,
        *corpus.laid_out,
        *corpus.grafted,
        *corpus.drills,
        *empty,
    ):
        variants = list(
            page.mixed_variants(
                _ROUNDS.get(page.kind, 1) - (page.kind == "details" and page.altered), corpus.dice
            )
        )
        if page.kind in ("details", "recipes") and not page.altered:
            variants.append(page.own_variant(wide=True))
        yield from lessons.value_lessons(
            page, lessons.survey(page, models[page.case.fold]), variants, corpus.dice
        )


def subject_questions(corpus):
    """Pages, each with specs, and whether it is about one such record."""
    dice = corpus.dice

    def foreign(page, names):
        names = [name for at, name in enumerate(names) if at < 2 or dice.random() < 0.7]
        attributes = {
            name: keys_of(name) | {"optional": name != names[0] and dice.random() < 0.7} for name in names
        }
        blank = replace(page, attributes=attributes, values={name: [None] for name in names}, example=None)
        return blank.variant(names, "as labelled", dice)

    def own(page):
        names = [name for name in page.attributes if page.values[name] and None not in page.values[name]]
        asked = names[:1] + dice.sample(names[1:], min(len(names[1:]), dice.randint(1, 6)))
        absent = [name for name in page.attributes if not page.values[name]]
        return (
            page.variant(asked + absent[: dice.choice((0, 0, 1, 2, 3))], "mixed", dice)
            if len(asked) > 1
            else None
        )

    for page in (
        *corpus.labelled,
        *corpus.altered[::2],
        *corpus.grafted,
        *corpus.drills[::4],
        *corpus.laid_out[::6],
    ):
        specs = [(own(page), True) for _ in range(1 + (page.kind == "grafted"))]
        if page.kind == "stories":
            specs += [(foreign(page, names), False) for names in dice.sample(_FOREIGN, 2)]
        elif page.kind == "details":
            specs += [(page.own_variant(wide=dice.random() < 0.5), True)]
            specs += [(foreign(page, _PRODUCT), True)] * ("-product" in page.name)
        yield page, specs
    for page in (*corpus.lists, *corpus.no_subjects):
        own_spec = page.own_variant(wide=False) if page.labelled else foreign(page, _PRODUCT)
        yield page, [(own_spec, False), (foreign(page, _PRODUCT), False)][: 1 + (dice.random() < 0.4)]


def subject_lessons(corpus, models):
    for page, specs in subject_questions(corpus):
        model = models[page.case.fold]
        survey = lessons.survey(page, model)
        found = (lessons.subject_lesson(page, survey, one, model, is_one) for one, is_one in specs if one)
        yield from filter(None, found)


def studied(made):
    """The features and the sheaves of one ranker."""
    made = list(made)
    features = usual_features([sites_by_feature(made)])
    return features, sheaves_of(made, features)


def trained(name, features, sheaves, seed):
    fits = [fit(features, sheaves, RECIPES[name], FITS * seed + number) for number in range(FITS)]
    right, loss = share_right(fits[0], sheaves)
    questions = sum(len(sheaf.weights) for sheaf in sheaves)
    print(f"{name:<10}{questions:>7} questions, {100 * right:.1f}% right, loss {loss:.3f}", flush=True)
    return fits


def scores_of(page, inference):
    """The F of the record, and for each absent attribute whether it got a value."""
    values = {} if inference.rejection_reason else inference.row.values
    given = {name: value for name, value in values.items() if value not in (None, [])}
    right = sum(page.accepts(name, value) == 1 for name, value in given.items())
    wanted = sum(bool(page.values[plan.key]) for plan in inference.plans)
    return 2 * right / (len(given) + wanted), [
        plan.key in given for plan in inference.plans if plan.key in page.absent
    ]


def report(corpus, models):
    results = defaultdict(list)
    for page in (page for page in corpus.labelled if page.kind != "stories"):
        model = models[page.case.fold]
        survey = lessons.survey(page, model)
        for wide in (False, True)[: 1 + bool(page.absent)]:
            inference = infer_from(survey, page.own_variant(wide).plans, model)
            results[page.kind + ", wide" * wide].append(scores_of(page, inference))
    print(f"\nWith whole sites left out:\n{'':<16}  pages      F perfect  invented")
    for name, rows in results.items():
        scores, absent = [score for score, _ in rows], [flag for _, flags in rows for flag in flags]
        perfect, invented = (
            mean(score == 1 for score in scores),
            f"{100 * mean(absent):>10.1f}" if absent else "",
        )
        print(f"{name:<16}{len(rows):>7}{100 * mean(scores):>7.1f}{100 * perfect:>8.1f}{invented}")


STEPS = {"titles": title_lessons, "values": value_lessons, "subjects": subject_lessons}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="the folder that training.fetch has filled")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    gc.set_threshold(200_000)  # it would walk all the lessons again and again
    corpus, fits = Corpus(arguments.pages, arguments.seed), {}
    for name, make in STEPS.items():
        fits[name] = trained(name, *studied(make(corpus, models_of(fits))), arguments.seed)
    DetailModel(**{name: joined(some) for name, some in fits.items()}).save(arguments.output)
    report(corpus, models_of(fits))


if __name__ == "__main__":
    main()
