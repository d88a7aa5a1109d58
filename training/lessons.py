"""For each ranker, the questions that the engine would put to it on a page, with their right answers.

A later ranker learns from what the earlier ones say of sites that they never saw, as on a new site.
"""

from typing import NamedTuple

import numpy as np

from model_scraper.records.choice.assignment import assignment_of
from model_scraper.records.choice.gaps import gap_offer
from model_scraper.records.choice.offers import first_offer, second_offer
from model_scraper.records.choice.selectors import selectors_of
from model_scraper.records.features.members import group_features
from model_scraper.records.infer import infer_by
from model_scraper.records.sets.proposing import lone_records
from model_scraper.records.sets.ranking import MOST_READ, rank_record_sets
from model_scraper.records.sets.widening import groups_of
from model_scraper.scoring import Candidates
from model_scraper.signature.rows import whole_rows
from model_scraper.values.types import value_type
from training.judging import Sheet, f_measure, paired, set_quality
from training.sheaves import Lesson

_WEIGHTS = {"generated": 0.3, "drill": 0.5, "shortened": 0.4, "hashed": 0.7}


class Result(NamedTuple):
    name: str
    kind: str
    form: str
    fold: int
    score: float
    invented: list
    trust: Candidates | None
    listed: float


class Page:
    """A case with its specs, and what has been worked out about them so far."""

    def __init__(self, case, variants):
        self.case, self.variants = case, variants
        self.first, self.second, self.qualities = {}, {}, []
        self.sheet = self.record_set = None
        if not case.records:
            return
        search = case.search
        self.qualities = [set_quality(case, one) for one in search.proposed]
        found = list(zip(self.qualities, search.proposed, strict=True))
        if len(case.records) == 1:
            found += [
                (set_quality(case, one), one)
                for one in lone_records(search.document, search.scope, variants[0].plans)
            ]
        best = max((quality for quality, _ in found), default=0)
        # Of sets that hold the same, the widest has the links and pictures too.
        good = [one for quality, one in found if quality >= 0.98 * best > 0.3]
        if good:
            self.record_set = max(good, key=lambda one: one.middle.last - one.middle.index)
            example = next((variant for variant in variants if variant.form == "by example"), variants[0])
            self.evidence = search.evidence(self.record_set, example.plans)
            self.sheet = Sheet(case, self.evidence.table, variants[0])
            self.sheet = self.sheet if any(self.sheet.weights) else None

    def lesson(self, candidates, targets, weights=1.0):
        case = self.case
        weights = np.ones(len(candidates.questions)) * weights * _WEIGHTS.get(case.kind, 1.0)
        return Lesson(candidates, np.asarray(targets), weights, case.name + case.kind, case.site, case.fold)

    def tidy(self):
        """Keep only what later lessons need most: all pages' workings would not fit in memory."""
        if self.case.records:
            self.case.search.forget(self.record_set)
        else:
            vars(self.case).pop("search", None)

    def asked(self, count):
        """A few of its specs, for the rankers whose lessons cost most."""
        mixed = [variant for variant in self.variants if variant.form == "mixed"]
        usual = [variant for variant in self.variants if variant.form != "mixed"]
        return [*usual[:1], *mixed[:1], *self.case.dice("asked", 0).sample(usual[1:], len(usual) - 1)][:count]


def graded(qualities, least):
    """Targets for answers of these qualities, and for "none", which is right if all are under ``least``."""
    best = max(qualities, default=0)
    if best < least:
        return [*(0.0 for _ in qualities), 1.0]
    return [
        *(1.0 if q >= best - 0.005 else 0.6 * (q / best) ** 10 * (q > 0.6 * best) for q in qualities),
        0.0,
    ]


def record_sets(page, model):
    qualities = [min(quality, 0.97 * max(page.qualities)) for quality in page.qualities]
    for variant in page.asked(4) if max(qualities, default=0) > 0.2 else ():
        yield page.lesson(page.case.search.first_look(variant.plans), graded(qualities, 0.2))


def columns(page, model):
    for variant in page.variants if page.sheet else ():
        page.first[variant] = offer = first_offer(page.evidence, variant.plans)
        yield _column_lesson(page, variant, offer)


def together(page, model):
    for variant, first in page.first.items():
        alone = model.columns.probabilities(first.candidates)
        page.second[variant] = alone, (offer := second_offer(first, alone))
        yield _column_lesson(page, variant, offer, first)


def _column_lesson(page, variant, offer, first=None):
    targets, weights = [], []
    for plan in variant.plans:
        qualities = [
            page.sheet.quality(variant, plan, offer.column(entry)) for entry in offer.entries(plan)[:-1]
        ]
        name = variant.meant[plan.key]
        is_missed = max(qualities, default=0) < 0.4 and any(name in row for row in page.case.records)
        targets += graded(qualities, 0.4)
        is_retyped = plan.kind != value_type(variant.types[plan.key]).kind  # by its example
        is_unknown = name in page.case.label.get("unscored", ()) or (is_missed and is_retyped)
        weights.append(0 if is_unknown else 0.3 if is_missed else 1)
    return page.lesson(offer.candidates, targets, np.array(weights))


def gaps(page, model):
    for variant, (alone, offer) in page.second.items():
        assignment = assignment_of(
            page.first[variant], alone, offer, model.together.probabilities(offer.candidates)
        )
        for plan, choice in assignment.chosen.items():
            is_sound = page.sheet.quality(variant, plan, choice.column) > 0.4
            if is_sound and (found := gap_offer(assignment, plan, choice.values)):
                gains = [
                    _gain(page.sheet.verdicts(variant, plan, column), choice.values) for column in found[0]
                ]
                yield page.lesson(found[1], graded(gains, 0.5))


def _gain(verdicts, values):
    return sum(
        {True: 1, False: -1, None: -0.1}[verdict]
        for verdict, value in zip(verdicts, values, strict=True)
        if value is None
    )


def lists(page, model):
    case, search = page.case, page.case.search
    for variant in page.asked(2 if case.kind in ("labelled", "article") else 1):
        plans = variant.plans
        promising = search.promising(plans, model)[:MOST_READ]
        sets = [(one, promise) for at, (one, promise) in enumerate(promising) if at < 1 or promise > 0.006]
        if len(case.records) == 1 or (
            variant is page.variants[0] and (not case.records or len(case.html) < 20_000)
        ):
            sets += [(one, 0) for one in lone_records(search.document, search.scope, plans)]
        read = [search.read(one, promise, plans, model) for one, promise in sets]
        is_there = case.records and variant.meetable
        scores = [f_measure(case, variant, _rows(ranked, model)) if is_there else 0 for ranked in read]
        # A list that lacks one required attribute is the hardest to refuse, and the least harmful.
        weight = 0.15 if case.records and not variant.meetable else 0.6 if not case.records else 1.0
        scores = [min(score, max(scores) - 0.01) for score in scores]
        if read:
            yield page.lesson(search.closer_look(read, plans), graded(scores, 0.3), weight)
        if len(read) > 1 and (scores[0] > 0.6 or max(scores) < 0.3):  # the first is often judged alone
            yield page.lesson(search.closer_look(read[:1], plans), graded(scores[:1], 0.3), weight / 2)
        if len(read) > 1 and scores[0] < 0.3 < max(scores):
            yield page.lesson(search.closer_look(read[:1], plans), graded([0], 0.3), weight)


def _rows(ranked, model):
    assignment = ranked.assignment
    selectors = selectors_of(assignment, model)
    return whole_rows(assignment.table.document, ranked.record_set.records, selectors, assignment.plans)


def members(page, model):
    case = page.case
    for variant in page.asked(2 if case.kind in ("labelled", "drill") else 1) if case.records else ():
        ranked = rank_record_sets(case.search, variant.plans, model) if variant.meetable else []
        groups = groups_of(case.search, ranked[0], ranked[1:], model) if ranked else []
        if len(groups) < 2 or not groups[0].is_own:
            continue
        judged = iter(paired(case, variant, [row for group in groups for row in group.rows]))
        worth = [[_worth(case, *next(judged)) for _ in group.rows] for group in groups]
        features = group_features(case.search.document, groups)
        if sum(worth[next(at for at, own in enumerate(features) if own["main"])]) <= 0:
            continue
        targets = [target for own in worth for target in ((1, 0) if sum(own) > 0 else (0, 1))]
        weights = [
            0
            if f["main"]
            else min(1.0, 0.3 + 3 * abs(sum(own)) / len(case.records)) * min(1.0, abs(sum(own)))
            for own, f in zip(worth, features, strict=True)
        ]
        yield page.lesson(
            Candidates.of_each({}, features), targets, np.array(weights) / max(1, len(groups) / 8)
        )


def _worth(case, given, right, record):
    """What a row adds to a result."""
    if record is None or 2 * right < given:
        return -1
    return 1 if record < len(case.records) else 0


def trust(page, model):
    case = page.case
    page.results = []
    usual = [variant for variant in page.variants if variant.form != "mixed"]
    for variant in usual if case.kind == "labelled" else page.asked(1):
        inference = infer_by(model, case.search, variant.plans, "")
        score = f_measure(case, variant, inference.rows)
        absent = [key for key, name in variant.meant.items() if name in case.label.get("absent", ())]
        invented = [any(key in row.cells for row in inference.rows) for key in absent]
        page.results.append(
            Result(
                case.name,
                case.kind,
                variant.form,
                case.fold,
                score,
                invented,
                inference.trust,
                sum(r.probability for r in inference.lists),
            )
        )
        if inference.trust:
            yield page.lesson(inference.trust, (1, 0) if score >= 0.95 else (0, 1))
