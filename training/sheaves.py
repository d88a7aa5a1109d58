"""Lessons, and the arrays that they become once it is known which features are worth learning."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from model_scraper.scoring import Candidates, Ranker

FOLDS = 5
PARTS = ("question", "answer", "pair")
SEEN_ON_SITES = 8  # a rarer feature could only be learnt by heart


@dataclass
class Lesson:
    candidates: Candidates
    targets: np.ndarray  # for each entry, 1 if it is right, and less if it is nearly so
    weights: np.ndarray  # for each question
    page: str
    site: str
    fold: int


class Sheaf:
    """One page's lessons as arrays. They share many answers."""

    def __init__(self, lessons, ranker):
        answers = {id(answer): answer for lesson in lessons for answer in lesson.candidates.answers}
        places = {key: at for at, key in enumerate(answers)}
        questions, asked, offered, pairs = [], [], [], []
        for lesson in lessons:
            own = lesson.candidates
            asked.append(own.asked + len(questions))
            offered.append(np.array([places[id(answer)] for answer in own.answers])[own.offered])
            questions += own.questions
            pairs.append(ranker.inputs(Candidates([], [], own.asked, own.offered, own.pairs))[2])
        rows = ranker.inputs(Candidates(questions, [*answers.values()], np.zeros(0), np.zeros(0), {}))
        self.questions, self.answers = (part.astype(np.float16) for part in rows[:2])
        self.asked, self.offered = np.concatenate(asked), np.concatenate(offered)
        self.pairs = np.concatenate(pairs).astype(np.float16)
        self.targets = np.concatenate([lesson.targets for lesson in lessons]).astype(np.float32)
        self.weights = np.concatenate([lesson.weights for lesson in lessons]).astype(np.float32)
        self.page, self.fold = lessons[0].page, lessons[0].fold
        self.chances = np.ones(len(self.asked), np.float32)  # of each entry's being drawn


def sites_by_feature(lessons):
    sites = defaultdict(set)
    for own in _by_page(lessons):
        answers = {id(row): row for lesson in own for row in lesson.candidates.answers}
        names = {
            "question": set().union(*(row for lesson in own for row in lesson.candidates.questions)),
            "answer": set().union(*answers.values()),
            "pair": {
                name for lesson in own for name, values in lesson.candidates.pairs.items() if values.any()
            },
        }
        for part, found in names.items():
            for name in found:
                sites[part, name].add(own[0].site)
    return sites


def usual_features(counts):
    """From each worker's ``sites_by_feature``, the names that enough sites show."""
    sites = defaultdict(set)
    for own in counts:
        for key, found in own.items():
            sites[key] |= found
    return {
        part: sorted(name for (of, name), on in sites.items() if of == part and len(on) >= SEEN_ON_SITES)
        for part in PARTS
    }


def sheaves_of(lessons, features):
    empty = Ranker(features, {part: np.zeros(len(names)) for part, names in features.items()})
    return [Sheaf(own, empty) for own in _by_page(lessons)]


def _by_page(lessons):
    pages = defaultdict(list)
    for lesson in lessons:
        pages[lesson.page].append(lesson)
    return pages.values()
