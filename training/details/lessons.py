"""For each ranker of detail pages, the questions that it would get on a page, with their right answers."""

import numpy as np

from model_scraper.detail.candidates import candidates_for
from model_scraper.detail.choice import value_offer
from model_scraper.detail.features.pages import subject_offer
from model_scraper.detail.inference import infer_from
from model_scraper.detail.pointers import is_own_link
from model_scraper.detail.survey import survey_of
from model_scraper.detail.titles import TitleOffer
from model_scraper.document import Document
from model_scraper.document.flags import HIDDEN
from model_scraper.document.titles import likeness, title_key
from training.sheaves import Lesson

_WEIGHTS = {
    "details": 1.5,
    "recipes": 0.7,
    "stories": 0.5,
    "laid out": 0.6,
    "drill": 0.5,
    "grafted": 0.7,
    "list": 1.0,
}
_WITHHELD = 0.05  # the share of questions whose right candidates are taken away, so that none is right


def _lesson(page, candidates, targets, weights=1.0):
    weights = np.ones(len(candidates.questions)) * weights * _WEIGHTS[page.kind]
    return Lesson(candidates, np.asarray(targets), weights, page.name, page.case.site, page.case.fold)


def title_lessons(page, dice):
    """Of the texts that say the title, the right one is the highest heading."""
    document = Document.of(page.html, page.url)
    is_given = page.title and dice.random() < 0.15
    offer = TitleOffer(document, document.nodes, page.title[:1] if is_given else ())
    keys = [title_key(title) for title in page.title]
    ranks = []
    for title in offer.titles:
        alike = max((likeness(title_key(title.cell.text), key) for key in keys), default=0)
        rank = {"h1": 4, "h2": 2.5, "h3": 2, "h4": 2}.get(title.node.tag, 1) - 1.6 * bool(
            title.node.flags & HIDDEN
        )
        ranks.append(rank + 2 * alike if alike > (0.3 if title.node.tag == "h1" else 0.8) else -1)
    best = max(ranks, default=-1)
    if best >= 0 or (page.kind == "drill" and not page.title):
        yield _lesson(
            page, offer.candidates, [*(float(rank == best >= 0) for rank in ranks), float(best < 0)]
        )


def survey(page, model):
    return survey_of(Document.of(page.html, page.url), model.titles)


def value_lessons(page, found, variants, dice):
    for variant in variants:
        offered, targets = {}, []
        for plan in (plan for plan in variant.plans if not is_own_link(plan)):
            name, candidates = variant.meant[plan.key], candidates_for(found, plan)
            rights = [page.accepts(name, one.value, variant.types[plan.key]) for one in candidates]
            none = page.accepts(name, None)
            if (
                not none
                and max(rights, default=0) < 1
                and (page.altered or name in page.inexact or page.kind == "drill")
            ):
                continue  # the page may show the value in another form
            if (
                not none
                and dice.random() < _WITHHELD
                and not plan.plays("title")
                and name not in page.inexact
            ):
                candidates = _without(candidates, rights)
                rights = [0.0] * len(candidates)
            top = max(rights, default=0)
            if candidates:
                offered[plan] = candidates
                targets += [*(right / top if top else 0.0 for right in rights), max(none, float(not top))]
        if offered:
            yield _lesson(page, value_offer(found, variant.plans, offered), targets)


def _without(candidates, rights):
    """Those that are neither right, nor a longer or shorter form of what is."""
    keys = {one.key for one, right in zip(candidates, rights, strict=True) if right}
    if any(isinstance(one.value, str | list) for one in candidates):
        return [one for one in candidates if not any(one.key in key or key in one.key for key in keys)]
    return [one for one in candidates if one.key not in keys]


def subject_lesson(page, found, variant, model, is_subject):
    inference = infer_from(found, variant.plans, model)
    chosen = {plan: one for plan, one in inference.chosen.items() if not is_own_link(plan)}
    targets = [float(is_subject), float(not is_subject)]
    return _lesson(page, subject_offer(found, chosen), targets, 1 / _WEIGHTS[page.kind]) if chosen else None
