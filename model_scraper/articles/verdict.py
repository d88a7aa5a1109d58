"""Whether a page's best text is an article: the clues for and against it, each from 0 to 1."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from model_scraper.articles.body import Body
from model_scraper.articles.lines import Line
from model_scraper.articles.phrases import asks_to_pass_wall, is_consent_notice, speaks_of_privacy
from model_scraper.articles.roles import role_of
from model_scraper.articles.survey import Survey, ends_sentence
from model_scraper.articles.weights import CONFIDENCE, TRUST, VERDICT
from model_scraper.confidence import LEVELS, Confidence
from model_scraper.document.flags import HEADINGS, LINK
from model_scraper.document.nodes import Node
from model_scraper.values.text import DIGIT

_LONGEST_WALL = 1000  # characters of prose
_WORD = re.compile(r"[^\W\d_]{2,}")


@dataclass(frozen=True)
class Verdict:
    evidence: dict[str, float]  # what each clue adds

    @property
    def confidence(self) -> Confidence | None:
        """None means "no article"."""
        total = sum(self.evidence.values())
        return next((level for level in reversed(LEVELS) if total >= CONFIDENCE[level]), None)

    @property
    def objection(self) -> str:
        """The clue that speaks most against an article, if one does so clearly."""
        name = min(self.evidence, key=self.evidence.__getitem__)
        return name if self.evidence[name] <= -1 else ""


def judge(body: Body) -> Verdict:
    clues = _CLUES if body.prose else ()
    return Verdict({clue.__name__: VERDICT[clue.__name__] * clue(body) for clue in clues})


def prose(body: Body) -> float:
    return float(min(1.0, body.prose / 1000) ** 0.5)


def paragraphs_in_a_row(body: Body) -> float:
    whole = [line in body.survey.paragraphs and ends_sentence(line.text) for line in body.lines]
    longest = max((len(list(run)) for is_whole, run in groupby(whole) if is_whole), default=1)
    return min(1.0, (longest - 1) / 3)


def declared_article(body: Body) -> float:
    """Templates put Open Graph's "article" on listings too, so without JSON-LD it counts half."""
    metadata = body.survey.metadata
    return (metadata.declares_article + bool(metadata.article)) / 2 * min(1.0, body.prose / 200)


def under_headline(body: Body) -> float:
    """Little but the story follows a headline of some length."""
    headline = body.survey.headline
    if headline is None or body.lines[-1].number < headline.number:
        return 0.0
    return min(1.0, headline.size / 30) * (1 - after_other_content(body))


def after_other_content(body: Body) -> float:
    """The page's real matter comes first, as with the blurb under a shop's list."""
    survey = body.survey
    if survey.headline is None:
        return 0.0
    first = next(line for line in body.lines if line in survey.paragraphs)
    passed = survey.lines[survey.top + 1 : first.number]
    size = sum(line.size for line in passed if survey.trust(line.parent) in (1, TRUST["repeated"]))
    return min(1.0, max(0.0, size - 300) / 900)


def own_article(body: Body) -> float:
    """An <article> holds the headline and this text."""
    return body.survey.own_article(body.span.core) is not None


def titled_url(body: Body) -> float:
    """The URL ends in a title's words."""
    name = body.survey.page.address.partition("?")[0].rstrip("/").rpartition("/")[2]
    return len(_WORD.findall(name.partition(".")[0])) >= 4


def documentation(body: Body) -> float:
    """The URL says so, or the text has code in it."""
    if body.survey.metadata.is_documentation:
        return 1.0
    return any(node.tag in ("pre", "code") for line in body.lines for node in (line.parent, *line.nodes)) / 5


def teasers(body: Body) -> float:
    """The share of the prose that comes in short pieces, each under a link or in a record of its own."""
    return _share(body, lambda line: _is_teaser(body, line))


def _is_teaser(body: Body, line: Line) -> bool:
    survey = body.survey
    if survey.trust(line.parent) < 1 and any(
        survey.role(node) == "repeated" for node in line.parent.lineage()
    ):
        return True
    above = next((x for x in reversed(survey.lines[max(0, line.number - 3) : line.number]) if x.size), line)
    longest = 1000 if above.tag in HEADINGS else 400
    under_link = above.size > 15 and above.link_size > 0.8 * above.size and not above.text.isupper()
    return line.size < longest and (under_link or _opens_with_link_and_break(line))


def _opens_with_link_and_break(line: Line) -> bool:
    if line.link_size < 15:
        return False
    after = next((node for node in line.nodes if not node.flags & LINK), None)
    return after is not None and after.tag == "br"


def scraps(body: Body) -> float:
    """The share of the text that is in cells and labels, not in sentences."""
    paragraphs = body.survey.paragraphs
    sentences = {line for line in body.lines if ends_sentence(line.text)}
    weights = ((line, paragraphs.get(line, 0.0)) for line in body.lines)
    said = sum(weight if weight > 300 or line in sentences else weight / 4 for line, weight in weights)
    # Among many lines, hardly one is a sentence.
    rare = min(1.0, len(body.lines) / 20) * max(0.0, 1 - 8 * len(sentences) / len(body.lines))
    return max(rare, 1 - 1.5 * said / sum(line.size for line in body.lines))


def figures(body: Body) -> float:
    """Prices, scores and dates abound around the text."""
    survey, own = body.survey, set(body.lines)
    short = (line for line in survey.lines if 0 < line.size < 40 and DIGIT.search(line.text))
    count = sum(0.1 if line in own else _may_be_listed(survey, line) for line in short)
    return min(1.0, 25 * count / max(body.prose, 1500))


def _may_be_listed(survey: Survey, line: Line) -> bool:
    """A list's own names, such as "search" or "teaser", may be clutter's. A linked item there is a menu's."""
    trust = survey.trust(line.parent)
    return trust > TRUST["clutter"] or (
        trust == TRUST["clutter"] and not (line.tag == "li" and line.link_size)
    )


def out_of_place(body: Body) -> float:
    """The longest paragraph stands in a footer or comments, or in clutter away from the headline."""
    survey = body.survey
    longest = max(body.lines, key=lambda line: survey.paragraphs.get(line, 0))
    outers = [outer for outer in longest.parent.lineage() if survey.role(outer) not in ("", "repeated")]
    if any(outer.tag == "footer" or survey.role(outer) == "comments" for outer in outers):
        return 1.0
    return bool(outers) and under_headline(body) < 0.5


def declared_listing(body: Body) -> float:
    return body.survey.metadata.declares_listing


def wall(body: Body) -> float:
    """The little that there is asks the reader to log in, subscribe or enable scripts."""
    if body.prose > _LONGEST_WALL:
        return 0.0
    has_password = body.prose < 400 and any(map(_is_main_password, body.survey.page.nodes))
    return min(1.0, 2 * _share(body, lambda line: asks_to_pass_wall(line.text)) + has_password / 3)


def _is_main_password(node: Node) -> bool:
    is_password = node.tag == "input" and node.get("type") == "password"
    return is_password and not any(map(role_of, node.ancestors()))


def consent(body: Body) -> float:
    """The text is the rest of a consent notice."""
    spanned = body.survey.lines[body.span.start : body.span.end]
    if body.prose > 2 * _LONGEST_WALL or not any(is_consent_notice(line.text) for line in spanned):
        return 0.0
    return _share(body, lambda line: speaks_of_privacy(line.text))


def _share(body: Body, is_such: Callable[[Line], bool]) -> float:
    paragraphs = body.survey.paragraphs
    return sum(paragraphs[line] for line in body.lines if line in paragraphs and is_such(line)) / body.prose


_CLUES: tuple[Callable[[Body], float], ...] = (
    prose,
    paragraphs_in_a_row,
    declared_article,
    under_headline,
    own_article,
    titled_url,
    documentation,
    teasers,
    scraps,
    figures,
    after_other_content,
    out_of_place,
    declared_listing,
    wall,
    consent,
)
