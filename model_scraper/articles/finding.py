"""The steps from a page to its story: our own quick reading, and trafilatura's where that leaves much out."""

from __future__ import annotations

from dataclasses import dataclass

from model_scraper.articles.body import Body
from model_scraper.articles.lines import Line
from model_scraper.articles.metadata import Declared
from model_scraper.articles.span import Span, best_node
from model_scraper.articles.survey import Survey
from model_scraper.articles.trafilatura_adapter import chosen_lines
from model_scraper.articles.verdict import Verdict, judge
from model_scraper.document import Document, Element
from model_scraper.document.flags import HEADINGS
from model_scraper.document.nodes import Node
from model_scraper.document.tree import text_in

_SCOPE_SHARE = 0.5
_NOTABLE = 0.1  # of the story's prose
_LEAST_CHOSEN = 0.2  # of the prose grown over: one stray paragraph does not bring in a side bar
_AMPLE = 1000  # characters of prose


@dataclass(frozen=True)
class Finding:
    body: Body
    verdict: Verdict


def find(page: Document) -> tuple[Survey, Finding | None]:
    """The page's best text with the verdict on it. It is read near its headline first, and whole in doubt."""
    if Declared(page).declares_article and (scope := _likely_scope(page.tree)) is not None:
        survey = Survey(page.around([scope]))
        if (finding := _best_text(survey)) and _is_sure(finding.body, finding.verdict):
            return survey, finding
    survey = Survey(page)
    return survey, _best_text(survey)


def _likely_scope(root: Element) -> Element | None:
    """The nearest element around the main heading that holds most of the page's paragraphs."""
    heading = max(root.iter("h1"), key=lambda h1: len(text_in(h1)), default=None)
    if heading is None:
        return None
    least = _SCOPE_SHARE * _paragraphs(root)
    return next((outer for outer in heading.iterancestors() if _paragraphs(outer) > least), None)


def _paragraphs(element: Element) -> int:
    return len(list(element.iter("p")))


def _is_sure(body: Body, verdict: Verdict) -> bool:
    return verdict.confidence == "sure" and body.prose > _AMPLE


def _best_text(survey: Survey) -> Finding | None:
    if (core := best_node(survey)) is None:
        return None
    body = Body(survey, Span(survey, core))
    verdict = judge(body)
    left_out = _left_out(body, verdict)
    if survey.weight(left_out) > _NOTABLE * body.prose:
        chosen = chosen_lines(survey.page, survey.paragraphs)
        if missed := _missed(body, left_out, chosen):
            body.span.cover(missed)
            body = Body(survey, body.span, chosen)
            verdict = judge(body)
    return Finding(body, verdict) if body.prose else None


def _left_out(body: Body, verdict: Verdict) -> list[Line]:
    """The paragraphs below the headline that may yet be the story's."""
    survey, span, kept = body.survey, body.span, set(body.kept)
    scope = survey.own_article(span.core) or survey.page.root
    is_sure = _is_sure(body, verdict) and not survey.metadata.is_documentation

    def keeps_out(node: Node, line: Line) -> bool:
        role = span.foreign_role(node)
        if span.start <= line.number < span.end:
            return role not in ("", "repeated")
        if role == "repeated":  # the entries of a list have headings, and comments have none
            return is_sure or not any(other.tag in HEADINGS for other in survey.lines_in(node))
        return node.tag in ("aside", "footer") or (bool(role) and (is_sure or role != "clutter"))

    below = (line for line in survey.lines_in(scope) if line.number > survey.top and line not in kept)
    paragraphs = (line for line in below if line in survey.paragraphs)
    return [line for line in paragraphs if not any(keeps_out(node, line) for node in span.around(line))]


def _missed(body: Body, left_out: list[Line], chosen: set[Line]) -> list[Line]:
    """Those that trafilatura chose, if they add much to the story."""
    survey, span = body.survey, body.span
    missed = [line for line in left_out if line in chosen]
    if survey.weight(missed) <= _NOTABLE * body.prose:
        return []
    before, after = range(missed[0].number, span.start), range(span.end, missed[-1].number + 1)
    passed = survey.weight(line for line in left_out if line.number in before or line.number in after)
    return missed if survey.weight(missed) > _LEAST_CHOSEN * passed else []
