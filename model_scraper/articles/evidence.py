"""The clues for and against a text being an article. Each runs from 0 to 1."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby

from model_scraper.articles.addresses import is_front_page
from model_scraper.articles.body import Body
from model_scraper.articles.candidates import shares_article_with_headline
from model_scraper.articles.layout import BREAK, Block, Box
from model_scraper.articles.phrases import asks_to_pass_wall, is_consent_notice, speaks_of_privacy
from model_scraper.articles.roles import FOREIGN, role_of
from model_scraper.articles.survey import ends_sentence
from model_scraper.document import Element
from model_scraper.document.flags import HEADINGS

_LONGEST_WALL = 1000  # characters of prose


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
    if headline is None or body.lines[-1] < headline:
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
        amount = size(max(start, box.start), min(end, box.end))  # negative for a box outside the range
        if amount < 60:
            continue
        if not box.holds(body.span.core.start) and _is_apart(body, box):
            content -= amount
        elif amount > 200:
            boxes += box.children
    return content


def _is_apart(body: Body, box: Box) -> bool:
    """Menus and the like, or a box that holds nothing but a consent notice."""
    survey = body.survey
    if box.tag in ("header", "figure") or survey.role(box) in FOREIGN:
        return True
    return not survey.prose(box.start, box.end) and is_consent_notice(survey.blocks[box.start].text)


def own_article(body: Body) -> float:
    """An <article> holds the headline and this text."""
    return shares_article_with_headline(body.survey, body.span.core)


def opens_as_described(body: Body) -> float:
    return any(index in body.lines for index in body.survey.described)


def teasers(body: Body) -> float:
    """The share of the prose that comes in short pieces, each under a link or in a record of its own."""
    survey = body.survey
    teased = 0.0
    for index in body.lines:
        if (weight := survey.paragraphs.get(index)) and _is_teaser(body, index):
            teased += weight
    return teased / body.prose


def _is_teaser(body: Body, index: int) -> bool:
    survey = body.survey
    block = survey.blocks[index]
    if survey.trust(block.box) < 1 and any(survey.role(box) == "repeated" for box in block.box.lineage()):
        return True
    above = next((b for b in reversed(survey.blocks[max(0, index - 3) : index]) if b.size), block)
    longest = 1000 if above.box.tag in HEADINGS else 400
    under_link = above.size > 15 and above.link_size > 0.8 * above.size and not above.text.isupper()
    return block.size < longest and (under_link or _opens_with_linked_line(block))


def _opens_with_linked_line(block: Block) -> bool:
    if block.link_size < 15 or BREAK not in block.pieces:
        return False
    first_line = "".join(block.pieces[: block.pieces.index(BREAK)]).strip()
    starts_with_link = any(place == 0 and element.tag == "a" for place, element, _ in block.marks[:3])
    return starts_with_link and len(first_line) <= block.link_size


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
    """The page says far more outside the text.

    What is above the headline may be an unnamed menu, and what is outside the story's <article> counts half.
    """
    survey, span = body.survey, body.span
    if survey.layout.size(0, len(survey.blocks)) < 3 * body.prose:
        return 0.0
    top = min(survey.headline or 0, span.start)
    outside = (
        _content_size(body, 0, top) / 3
        + _content_size(body, top, span.start)
        + _content_size(body, span.end, len(survey.blocks))
    )
    return min(1.0, max(0.0, outside / body.prose - 1) / 4) / (1 + own_article(body))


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
    if body.prose > _LONGEST_WALL:
        return 0.0
    has_password = body.prose < 400 and any(map(_is_main_password, survey.layout.top.element.iter("input")))
    return min(1.0, 2 * _share(body, asks_to_pass_wall) + has_password / 3)


def _is_main_password(field: Element) -> bool:
    return field.get("type") == "password" and all(role_of(e) not in FOREIGN for e in field.iterancestors())


def consent(body: Body) -> float:
    """The text is the rest of a consent notice."""
    if body.prose > 2 * _LONGEST_WALL:
        return 0.0
    blocks = body.survey.blocks
    unweighed = (i for i in range(body.span.start, body.span.end) if i not in body.survey.paragraphs)
    return (
        _share(body, speaks_of_privacy) if any(is_consent_notice(blocks[i].text) for i in unweighed) else 0.0
    )


def _share(body: Body, is_such: Callable[[str], bool]) -> float:
    survey = body.survey
    return sum(survey.paragraphs.get(i, 0) for i in body.lines if is_such(survey.blocks[i].text)) / body.prose


CLUES: tuple[Callable[[Body], float], ...] = (
    prose,
    paragraphs_in_a_row,
    declared_article,
    under_headline,
    own_article,
    opens_as_described,
    teasers,
    scraps,
    other_content,
    after_other_content,
    out_of_place,
    declared_listing,
    front_page,
    wall,
    consent,
)
