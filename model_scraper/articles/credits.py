"""The short lines around an article that may say who wrote it, and when."""

from __future__ import annotations

from model_scraper.articles.body import Body
from model_scraper.articles.lines import Line
from model_scraper.articles.survey import ends_sentence

_BELOW, _ABOVE, _AFTER = 12, 3, 6  # lines
_LONGEST = 200
_ANOTHERS = frozenset({"comments", "consent", "hidden", "repeated"})


def head_lines(body: Body) -> list[Line]:
    """Those below the headline, then those above it."""
    lines, top = body.survey.lines, (body.survey.headline or body.lines[0]).number
    above = [line for line in lines[max(0, top - 2 * _ABOVE) : top] if line.size][::-1][:_ABOVE]
    return _own(body, lines[top + 1 : top + _BELOW] + above)


def foot_lines(body: Body) -> list[Line]:
    """Those that end the text or follow it."""
    last = body.lines[-1].number
    return _own(body, body.survey.lines[last : max(last + _AFTER, body.span.end + 2)])


def _own(body: Body, lines: list[Line]) -> list[Line]:
    """Without the story's sentences, and what belongs to a comment, a teaser or a side bar."""
    survey, span = body.survey, body.span
    short = (line for line in lines if 0 < line.size < _LONGEST)
    unsaid = (
        line
        for line in short
        if not (line in survey.paragraphs and ends_sentence(line.text) and line in body.lines)
    )
    return [line for line in unsaid if _ANOTHERS.isdisjoint(map(span.foreign_role, span.around(line)))]
