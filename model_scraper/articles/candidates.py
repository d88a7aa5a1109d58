"""The box that its paragraphs give most weight to."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Callable

from model_scraper.articles.layout import Box
from model_scraper.articles.survey import PARTS, Survey
from model_scraper.articles.vocabulary import BODY_NAMES
from model_scraper.articles.weights import CANDIDATE

_FINALISTS = 8
_NEGLIGIBLE = 0.05
_GREATEST_FACTOR = math.prod(1 + weight for weight in CANDIDATE.values() if weight > 0)
_BODY_NAME = re.compile(BODY_NAMES, re.IGNORECASE)


def best_box(survey: Survey) -> Box | None:
    """A paragraph's weight goes to its holder and half of it to the holder's parent; then the clues count."""
    weights = _weights(survey)
    best, best_score = None, 0.0
    for box in sorted(weights, key=weights.__getitem__, reverse=True)[:_FINALISTS]:
        if (
            weights[box] * _GREATEST_FACTOR > best_score
            and (score := weights[box] * _factor(survey, box)) > best_score
        ):
            best, best_score = box, score
    return best


def _weights(survey: Survey) -> dict[Box, float]:
    weights: dict[Box, float] = defaultdict(float)
    bulk = {holder: sum(survey.paragraphs[i] for i in held) for holder, held in survey.holders.items()}
    greatest = 0.0
    for holder in sorted(bulk, key=bulk.__getitem__, reverse=True):
        # Reading class names is the dear part, so holders too light to matter are left unread.
        if bulk[holder] < greatest * _NEGLIGIBLE:
            break
        for index in survey.holders[holder]:
            box = survey.blocks[index].box
            weight = survey.paragraphs[index] * survey.trust(box)
            # A lone paragraph may be the whole story, if its wrapper says so.
            owner = _named_wrapper(box) or holder
            weights[owner] += weight
            if owner.parent is not None:
                weights[owner.parent] += weight / 2
        greatest = max(greatest, weights[holder])
    return weights


def _named_wrapper(box: Box) -> Box | None:
    while box.parent is not None and box.end - box.start == 1:
        if box.tag not in PARTS and _names_body(box):
            return box
        box = box.parent
    return None


def _factor(survey: Survey, box: Box) -> float:
    factor = 1.0
    for clue in _CLUES:
        factor *= 1 + CANDIDATE[clue.__name__] * clue(survey, box)
    return factor


def _names_body(box: Box) -> bool:
    return bool(_BODY_NAME.search(" ".join(box.element.get(key, "") for key in ("class", "id", "itemprop"))))


def links(survey: Survey, box: Box) -> float:
    return survey.layout.link_share(box)


def named_as_body(survey: Survey, box: Box) -> float:
    return any(map(_names_body, box.lineage()[:2]))


def named_as_content(survey: Survey, box: Box) -> float:
    return box.tag in ("article", "main") or survey.role(box) == "content"


def shares_article_with_headline(survey: Survey, box: Box) -> float:
    article = next((outer for outer in box.lineage() if outer.tag == "article"), None)
    return article is not None and article.holds(survey.headline)


def opens_as_described(survey: Survey, box: Box) -> float:
    return any(map(box.holds, survey.described))


def before_headline(survey: Survey, box: Box) -> float:
    return survey.headline is not None and box.end <= survey.headline


def far_from_headline(survey: Survey, box: Box) -> float:
    """How much trusted prose a reader passes on the way from the headline."""
    if survey.headline is None:
        return 0.0
    passed = sum(
        weight
        for index, weight in survey.paragraphs.items()
        if survey.headline < index < box.start and survey.trust(survey.blocks[index].box) == 1
    )
    return min(1.0, max(0.0, passed - 200) / 800)


_CLUES: tuple[Callable[[Survey, Box], float], ...] = (
    links,
    named_as_body,
    named_as_content,
    shares_article_with_headline,
    opens_as_described,
    before_headline,
    far_from_headline,
)
