"""The article's lines: those of its span, without what is foreign to it."""

from __future__ import annotations

import re
from collections.abc import Collection

from model_scraper.articles.lines import CELLS, PICTURES, Line
from model_scraper.articles.markup import is_small
from model_scraper.articles.phrases import is_byline, is_consent_notice, is_filler, points_elsewhere
from model_scraper.articles.span import Span
from model_scraper.articles.survey import Survey, ends_sentence
from model_scraper.document.flags import HEADINGS
from model_scraper.document.nodes import Node
from model_scraper.values.forms import MODERN_YEAR
from model_scraper.values.text import COLONS

_ADDRESS = re.compile(r"https?://|www\.")
_YEAR_OR_TIME = re.compile(rf"\b{MODERN_YEAR}(?!\d)|\b\d\d?:\d\d\b")
_SHORTEST_ENTRY = 50  # characters of prose
_PICTURE_REACH = 15  # lines
_LARGEST_PORTRAIT = 150  # pixels: an author's photograph is no lead picture


class Body:
    """``kept`` are the article's lines. ``lines`` are those that make its text: no picture, no caption."""

    def __init__(self, survey: Survey, span: Span, chosen: Collection[Line] = ()) -> None:
        self.survey = survey
        self.span = span
        self._chosen = chosen
        self.captions: set[Line] = set()
        self._foreign: set[Line] = set()
        self._sort_blocks()
        spanned = survey.lines[span.start : span.end]
        native = [line for line in spanned if line not in self._foreign and self._belongs(line)]
        self.kept = self._lead_picture() + _without_foot(self._without_head(native))
        self.lines = [line for line in self.kept if line.size and line not in self.captions]
        self.prose = survey.weight(self.lines)

    def _sort_blocks(self) -> None:
        survey, span = self.survey, self.span
        blocks = survey.blocks_in(span.frame)
        while blocks:
            block = blocks.pop()
            if survey.numbers[block].stop <= span.start or survey.numbers[block].start >= span.end:
                continue
            role = span.foreign_role(block) or ("caption" if _is_picture(block) else "")
            if role and self._carries_story(block, role):
                role = ""
            if role == "caption":
                self.captions.update(survey.lines_in(block))
            if role not in ("", "caption") or self._is_link_list(block):
                self._foreign.update(survey.lines_in(block))
            else:
                blocks += survey.blocks_in(block)

    def _lead_picture(self) -> list[Line]:
        """The first large picture between the headline and the text, with its caption."""
        survey, span = self.survey, self.span
        for line in survey.lines[max(survey.top + 1, span.start - _PICTURE_REACH) : span.start]:
            pictures = (node for node in line.nodes if node.tag in PICTURES)
            if line.size or all(is_small(picture, _LARGEST_PORTRAIT) for picture in pictures):
                continue
            around = span.around(line)
            if all(span.foreign_role(node) in ("", "caption") for node in around):
                figure = next((node for node in around if node.tag == "figure"), None)
                lead = survey.lines_in(figure) if figure else [line]
                self.captions.update(lead)
                return lead
        return []

    def _carries_story(self, block: Node, role: str) -> bool:
        """A name is no reason to drop most of the text, nor a list's entry that trafilatura keeps."""
        survey = self.survey
        if role in ("consent", "comments") or (role == "hidden" and len(survey.numbers[block]) == 1):
            return False
        prose = survey.prose(survey.numbers[block])
        if role == "repeated":
            chosen = survey.weight(line for line in survey.lines_in(block) if line in self._chosen)
            if block.tag == "tr" or survey.metadata.is_documentation or 2 * chosen > prose > _SHORTEST_ENTRY:
                return True
            prose = survey.records(block.parent or block)[block]
        return prose > survey.prose(range(self.span.start, self.span.end)) / 2

    def _is_link_list(self, block: Node) -> bool:
        survey, numbers = self.survey, self.survey.numbers[block]
        if len(numbers) < 2 or block.tag in ("td", "th", "tr", "tbody", "thead", "li", "p"):
            return False
        return survey.prose(numbers) < 100 and survey.link_share(block) > 0.6 and not self._is_own_list(block)

    def _is_own_list(self, block: Node) -> bool:
        """Whether the text introduces a list of links, which has no pictures and is no table of contents."""
        survey, first = self.survey, self.survey.numbers[block].start
        if block.tag not in ("ul", "ol", "dl", "table") or block.element.find(".//img") is not None:
            return False
        if all(link.get("href", "").startswith("#") for link in block.element.iter("a")):
            return False
        above = survey.lines[first - 1]
        if first <= self.span.start or points_elsewhere(above.text):
            return False
        is_introduced = above.tag in HEADINGS or above.text.endswith(COLONS)
        return survey.metadata.is_documentation or (
            is_introduced and survey.prose(range(first, self.span.end)) > 0
        )

    def _belongs(self, line: Line) -> bool:
        if not line.size or line.tag in CELLS or line.tag == "pre":
            return True
        if line is self.survey.headline or is_filler(line.text):
            return False
        if line not in self.survey.paragraphs and is_consent_notice(line.text):
            return self._is_amid_story(line)
        if _is_link(line) and (line.text.isupper() or line.tag == "div"):
            return False
        return not ((3 * line.link_size > line.size or line.size < 40) and points_elsewhere(line.text))

    def _is_amid_story(self, line: Line) -> bool:
        """Between two paragraphs of its own holder, "for these cookies we use butter" is no notice."""
        around = self.survey.lines[line.number - 1 : line.number + 2 : 2]
        return sum(x in self.survey.paragraphs and x.parent.parent is line.parent.parent for x in around) == 2

    def _without_head(self, kept: list[Line]) -> list[Line]:
        """Drop what stands above the headline, and the author and date below it."""
        survey, span, top = self.survey, self.span, self.survey.top
        if span.start <= top and 3 * survey.prose(range(span.start, top)) < survey.prose(
            range(top, span.end)
        ):
            kept = [line for line in kept if line.number > top]
        opening = set()
        for line in [line for line in kept[:12] if line.size and line not in self.captions][:4]:
            if line.size > 150 or ends_sentence(line.text) or line.tag not in ("p", "div", "header"):
                break
            if is_byline(line.text) or _YEAR_OR_TIME.search(line.text):
                opening.add(line)
        return [line for line in kept if line not in opening]


def _without_foot(kept: list[Line]) -> list[Line]:
    """Drop the headings and links that trail the last sentence."""
    end = len(kept)
    for place, line in reversed(list(enumerate(kept))):
        if line.tag in HEADINGS or (_is_link(line) and line.tag not in CELLS):
            end = place if line.size else end
        elif line.size:
            break
    return kept[:end]


def _is_picture(node: Node) -> bool:
    return node.tag == "figure" and next(node.element.iter("table", "pre", "blockquote"), None) is None


def _is_link(line: Line) -> bool:
    """A line that is one link. An address that is written out is something that the author says."""
    return 5 * line.link_size > 4 * line.size and not _ADDRESS.search(line.text)
