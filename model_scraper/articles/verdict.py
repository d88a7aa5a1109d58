"""Is the best text on the page an article? Each clue runs from 0 to 1."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from model_scraper.articles.addresses import is_front_page
from model_scraper.articles.body import Body
from model_scraper.articles.layout import HEADINGS
from model_scraper.articles.phrases import asks_to_pass_wall
from model_scraper.articles.roles import FOREIGN
from model_scraper.articles.survey import ends_sentence
from model_scraper.articles.weights import CONFIDENCE, VERDICT

Confidence = Literal["sure", "likely", "doubtful"]


@dataclass(frozen=True)
class Verdict:
    evidence: dict[str, float]  # what each clue adds

    @property
    def confidence(self) -> Confidence | None:
        """None means "no article"."""
        total = sum(self.evidence.values())
        levels: tuple[Confidence, ...] = ("sure", "likely", "doubtful")
        return next((level for level in levels if total >= CONFIDENCE[level]), None)

    @property
    def objection(self) -> str:
        """The clue that speaks most against an article, if one does so clearly."""
        name = min(self.evidence, key=self.evidence.__getitem__)
        return name if self.evidence[name] <= -1 else ""


def judge(body: Body) -> Verdict:
    return Verdict({clue.__name__: VERDICT[clue.__name__] * clue(body) for clue in _CLUES})


def prose(body: Body) -> float:
    return float(min(1.0, body.prose / 2000) ** 0.5)


def paragraphs_in_a_row(body: Body) -> float:
    survey = body.survey
    whole = [i in survey.paragraphs and ends_sentence(survey.blocks[i].text) for i in body.lines]
    longest = max((len(list(run)) for is_whole, run in groupby(whole) if is_whole), default=1)
    return min(1.0, (longest - 1) / 3)


def declared_article(body: Body) -> float:
    return body.survey.metadata.declares_article * min(1.0, body.prose / 200)


def under_headline(body: Body) -> float:
    """Little but the story follows a headline of some length."""
    headline = body.survey.headline
    if headline is None or not body.lines or body.lines[-1] < headline:
        return 0.0
    return min(1.0, body.survey.blocks[headline].size / 30) * (1 - after_other_content(body))


def after_other_content(body: Body) -> float:
    """The page's real matter comes first, as with the blurb under a shop's list."""
    survey = body.survey
    first = next((index for index in body.lines if index in survey.paragraphs), 0)
    if survey.headline is None:
        return 0.0
    return min(1.0, max(0.0, _content_size(body, survey.headline + 1, first) - 300) / 900)


def _content_size(body: Body, start: int, end: int) -> int:
    """How much these blocks say outside menus, side bars and comments."""
    survey, size = body.survey, body.survey.layout.size
    content = size(start, max(start, end))
    boxes = [survey.layout.top]
    while boxes and content > 300:
        box = boxes.pop()
        if (
            box.start >= end
            or box.end <= start
            or (amount := size(max(start, box.start), min(end, box.end))) < 60
        ):
            continue
        if not box.holds(body.span.core.start) and (
            box.tag in ("header", "figure") or survey.role(box) in FOREIGN
        ):
            content -= amount
        elif amount > 200:
            boxes += box.children
    return content


def opens_as_described(body: Body) -> float:
    return any(index in body.lines for index in body.survey.described)


def teasers(body: Body) -> float:
    """The share of the prose that comes in short pieces, each under a link or in a record of its own."""
    survey = body.survey
    teased = 0.0
    for index in body.lines:
        if (weight := survey.paragraphs.get(index)) and _is_teaser(body, index):
            teased += weight
    return teased / (body.prose or 1)


def _is_teaser(body: Body, index: int) -> bool:
    survey = body.survey
    block = survey.blocks[index]
    if survey.trust(block.box) < 1 and any(survey.role(box) == "repeated" for box in block.box.lineage()):
        return True
    above = next((b for b in reversed(survey.blocks[max(0, index - 3) : index]) if b.size), block)
    longest = 1000 if above.box.tag in HEADINGS else 400
    return (
        block.size < longest
        and above.size > 15
        and above.link_size > 0.8 * above.size
        and not above.text.isupper()
    )


def scraps(body: Body) -> float:
    """The share of the text that is in cells and labels, not in sentences."""
    survey = body.survey
    total = sum(survey.blocks[index].size for index in body.lines)
    said = sum(
        weight if weight > 300 or ends_sentence(survey.blocks[index].text) else weight / 4
        for index in body.lines
        if (weight := survey.paragraphs.get(index))
    )
    sentences = sum(ends_sentence(survey.blocks[index].text) for index in body.lines)
    # Among many lines, hardly one is a sentence.
    rare = min(1.0, len(body.lines) / 20) * max(0.0, 1 - 8 * sentences / len(body.lines))
    return max(rare, 1 - 1.5 * said / total)


def other_content(body: Body) -> float:
    """The page says far more outside the text. What is above the headline may be an unnamed menu."""
    survey, span = body.survey, body.span
    if survey.layout.size(0, len(survey.blocks)) < 3 * body.prose:
        return 0.0
    top = min(survey.headline or 0, span.start)
    outside = (
        _content_size(body, 0, top) / 3
        + _content_size(body, top, span.start)
        + _content_size(body, span.end, len(survey.blocks))
    )
    return min(1.0, max(0.0, outside / (body.prose or 1) - 1) / 4)


def out_of_place(body: Body) -> float:
    """The longest paragraph stands in a footer or comments, or in clutter away from the headline."""
    survey = body.survey
    box = survey.blocks[max(body.lines, key=lambda index: survey.paragraphs.get(index, 0))].box
    if survey.trust(box) == 1:
        return 0.0
    outers = [outer for outer in box.lineage() if survey.role(outer) in FOREIGN]
    if any(outer.tag == "footer" or survey.role(outer) == "comments" for outer in outers):
        return 1.0
    return bool(outers) and under_headline(body) < 0.5


def declared_listing(body: Body) -> float:
    return body.survey.metadata.declares_listing


def front_page(body: Body) -> float:
    return is_front_page(body.survey.page.url)


def wall(body: Body) -> float:
    """The little that there is asks the reader to log in, subscribe or enable scripts."""
    survey = body.survey
    if body.prose > 1000:
        return 0.0
    asking = sum(survey.paragraphs.get(i, 0) for i in body.lines if asks_to_pass_wall(survey.blocks[i].text))
    has_password = any(field.get("type") == "password" for field in body.span.frame.element.iter("input"))
    return min(1.0, 2 * asking / (body.prose or 1) + has_password / 2)


_CLUES: tuple[Callable[[Body], float], ...] = (
    prose,
    paragraphs_in_a_row,
    declared_article,
    under_headline,
    opens_as_described,
    teasers,
    scraps,
    other_content,
    after_other_content,
    out_of_place,
    declared_listing,
    front_page,
    wall,
)
