"""The article's lines: those of its span, without what is foreign to it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection

from model_scraper.articles.lines import CELLS, PICTURES, Line
from model_scraper.articles.markup import is_small
from model_scraper.articles.phrases import is_byline, is_consent_notice, is_filler, points_elsewhere
from model_scraper.articles.roles import shape_of
from model_scraper.articles.span import Span
from model_scraper.articles.survey import Survey, ends_sentence
from model_scraper.document.flags import HEADINGS
from model_scraper.document.nodes import Node
from model_scraper.shortcuts import lazy
from model_scraper.values.forms import MODERN_YEAR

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
        native = [
            x for x in survey.lines[span.start : span.end] if x not in self._foreign and self._belongs(x)
        ]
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
            if line.size or all(
                is_small(node, _LARGEST_PORTRAIT) for node in line.nodes if node.tag in PICTURES
            ):
                continue
            around = span.around(line)
            if all(span.foreign_role(node) in ("", "caption") for node in around):
                figure = next((n for n in around if n.tag == "figure"), None)
                lead = survey.lines_in(figure) if figure else [line]
                self.captions.update(lead)
                return lead
        return []

    def _carries_story(self, block: Node, role: str) -> bool:
        """A name is no reason to drop most of the text, nor a list's entry that trafilatura keeps."""
        survey = self.survey
        if role in ("consent", "comments") or (role == "hidden" and len(survey.numbers[block]) == 1):
            return False
        if role == "repeated" and (block.tag == "tr" or survey.metadata.is_documentation):
            return True
        prose = survey.prose(survey.numbers[block])
        chosen = survey.weight(line for line in survey.lines_in(block) if line in self._chosen)
        if role == "repeated" and 2 * chosen > prose > _SHORTEST_ENTRY:
            return True
        if role == "repeated" and block.parent:
            prose = sum(survey.prose(survey.numbers[part]) for part in survey.records(block.parent))
        elif block.classes and role == "clutter":
            prose = self._prose_by_shape[shape_of(block)]
        return prose > survey.prose(range(self.span.start, self.span.end)) / 2

    @lazy
    def _prose_by_shape(self) -> dict[str, float]:
        survey, span = self.survey, range(self.span.start, self.span.end)
        shapes: dict[str, float] = defaultdict(float)
        for block, numbers in survey.numbers.items():
            if numbers.start in span and self.span.frame.holds(block) and (prose := survey.prose(numbers)):
                shapes[shape_of(block)] += prose
        return shapes

    def _is_link_list(self, block: Node) -> bool:
        survey = self.survey
        numbers = survey.numbers[block]
        if len(numbers) < 2 or block.tag in ("td", "th", "tr", "tbody", "thead", "li", "p"):
            return False
        if block.tag in ("ul", "ol", "dl", "table") and self._is_introduced(block):
            return False
        share = survey.link_share(block)
        if block.tag == "ul" and share > 0.35 and not survey.prose(range(numbers.stop, self.span.end)):
            return all(line.link_size for line in survey.lines_in(block))
        return share > (0.85 if block.tag == "table" else 0.6) and survey.prose(numbers) < 100

    def _is_introduced(self, block: Node) -> bool:
        """Whether a list follows a heading or a colon of the text's own, and leads nowhere on this page."""
        survey, first = self.survey, self.survey.numbers[block].start
        if block.parent and block.parent.tag in ("li", "dd"):
            return True
        above = survey.lines[first - 1]
        if (
            first <= self.span.start
            or points_elsewhere(above.text)
            or next(block.element.iter("img"), None) is not None
        ):
            return False
        if all(link.get("href", "").startswith("#") for link in block.element.iter("a")):
            return False
        if survey.metadata.is_documentation:
            return True
        if not survey.prose(range(first, self.span.end)):
            return False
        return above.tag in HEADINGS or above.text.endswith((":", "："))

    def _belongs(self, line: Line) -> bool:
        if not line.size or line.tag in CELLS or line.tag == "pre":
            return True
        if line is self.survey.headline or is_filler(line.text):
            return False
        if line not in self.survey.paragraphs and is_consent_notice(line.text):
            return self._is_amid_story(line)
        if _is_link(line) and (line.text.isupper() or line.tag == "div"):
            return False
        linked = 3 * line.link_size > line.size
        return not ((linked or self._heads_nothing(line)) and points_elsewhere(line.text))

    def _is_amid_story(self, line: Line) -> bool:
        """Between two paragraphs of its own holder, "for these cookies we use butter" is no notice."""
        around = self.survey.lines[line.number - 1 : line.number + 2 : 2]
        return sum(x in self.survey.paragraphs and x.parent.parent is line.parent.parent for x in around) == 2

    def _heads_nothing(self, line: Line) -> bool:
        """A short label, such as "Related", over links."""
        following = self.survey.lines[line.number + 1 : line.number + 2]
        return line.size < 40 and all(x in self._foreign or _is_link(x) for x in following)

    def _without_head(self, kept: list[Line]) -> list[Line]:
        """Drop what stands above the headline, and the author and date below it."""
        survey, span, top = self.survey, self.span, self.survey.top
        if (
            top < span.end
            and survey.prose(range(span.start, top)) < survey.prose(range(max(0, top), span.end)) / 3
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
