"""A worker process of the trainer: it holds some of the pages, and makes their lessons."""

import gc

import numpy as np

from training import lessons
from training.cases import all_cases
from training.sheaves import sheaves_of, sites_by_feature
from training.specs import foreign_variants, variants_of

VARIANTS = {"labelled": 8, "hashed": 3, "shortened": 2, "emptied": 2, "generated": 2, "drill": 3}

pages = []
pending = []


class Undecided:
    """Stands in for the last ranker while its own lessons are being made."""

    def probabilities(self, candidates):
        return np.full(len(candidates.asked), 0.5)


def load(folder, seed, number, count):
    gc.disable()  # it would walk every page's workings again and again
    cases = all_cases(folder, seed)
    labelled = [case for case in cases if case.kind == "labelled"]
    for case in cases[number::count]:
        is_article = case.kind == "article"
        variants = (
            foreign_variants(case, labelled, seed)
            if is_article
            else variants_of(case, VARIANTS[case.kind], seed)
        )
        pages.append(lessons.Page(case, variants))


def prepare(name, models):
    """Make one ranker's lessons, and return the sites that each of their features is seen on."""
    for page in pages:
        pending.extend(getattr(lessons, name)(page, models[page.case.fold]))
        page.tidy()
        gc.collect(0)
    return sites_by_feature(pending)


def sheaves(features):
    made = sheaves_of(pending, features)
    pending.clear()
    return made


def results():
    return [result for page in pages for result in page.results]
