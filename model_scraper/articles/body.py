"""From the best box to the article's blocks: grow over like siblings, then leave out what is foreign."""

from __future__ import annotations

import re

from model_scraper.articles.layout import CELLS, Block, Box
from model_scraper.articles.markup import is_small
from model_scraper.articles.phrases import is_byline, is_consent_notice, is_filler, points_elsewhere
from model_scraper.articles.span import Span
from model_scraper.articles.survey import Survey, ends_sentence
from model_scraper.document.flags import HEADINGS
from model_scraper.values.forms import MODERN_YEAR

_ADDRESS = re.compile(r"https?://|www\.")
_YEAR_OR_TIME = re.compile(rf"\b{MODERN_YEAR}(?!\d)|\b\d\d?:\d\d\b")
_PICTURE_REACH = 15  # blocks
_LARGEST_PORTRAIT = 150  # pixels: an author's photograph is no lead picture


class Body:
    """``kept`` are the article's blocks. ``lines`` are those that make its text: no picture, no caption."""

    def __init__(self, survey: Survey, core: Box) -> None:
        self.survey = survey
        self.span = Span(survey, core)
        self._span_prose = survey.prose(self.span.start, self.span.end)
        self._captions: set[int] = set()
        self._foreign: set[int] = set()
        self._sort_boxes()
        native = [
            i for i in range(self.span.start, self.span.end) if i not in self._foreign and self._belongs(i)
        ]
        self.kept = self._lead_picture() + self._without_foot(self._without_head(native))
        self.lines = [i for i in self.kept if survey.blocks[i].size and i not in self._captions]
        self.prose = sum(survey.paragraphs.get(index, 0.0) for index in self.lines)

    @property
    def captions(self) -> set[Block]:
        return {self.survey.blocks[index] for index in self._captions}

    def _sort_boxes(self) -> None:
        span = self.span
        boxes = list(span.frame.children)
        while boxes:
            box = boxes.pop()
            if box.end <= span.start or box.start >= span.end:
                continue
            role = span.foreign_role(box) or ("caption" if _is_picture(box) else "")
            if role and self._carries_story(box, role):
                role = ""
            if role == "caption":
                self._captions.update(range(box.start, box.end))
            if role not in ("", "caption") or self._is_link_list(box):
                self._foreign.update(range(box.start, box.end))
            else:
                boxes += box.children

    def _lead_picture(self) -> list[int]:
        """The first large picture between the headline and the text, with its caption."""
        survey, span = self.survey, self.span
        first = span.start if survey.headline is None else survey.headline + 1
        for index in range(max(first, span.start - _PICTURE_REACH), span.start):
            block = survey.blocks[index]
            pictures = (element for _, element, _ in block.marks if element.tag == "img")
            if block.size or all(is_small(picture, _LARGEST_PORTRAIT) for picture in pictures):
                continue
            boxes = block.box.lineage()
            if all(span.foreign_role(box) in ("", "caption") for box in boxes):
                figure = next((box for box in boxes if box.tag == "figure" and box.end <= span.start), None)
                lead = range(index, figure.end if figure else index + 1)
                self._captions.update(lead)
                return list(lead)
        return []

    def _carries_story(self, box: Box, role: str) -> bool:
        """A name is no reason to drop most of the text."""
        if role in ("consent", "comments") or (role == "hidden" and box.end - box.start == 1):
            return False
        if role == "repeated" and box.tag == "tr":
            return True
        parts = self.survey.records(box.parent) if role == "repeated" and box.parent else [box]
        return sum(self.survey.prose(part.start, part.end) for part in parts) > self._span_prose / 2

    def _is_link_list(self, box: Box) -> bool:
        if box.end - box.start < 2 or box.tag in ("td", "th", "tr", "tbody", "thead", "li", "p"):
            return False
        share = self.survey.layout.link_share(box)
        if box.tag == "ul" and share > 0.35 and not self.survey.prose(box.end, max(box.end, self.span.end)):
            return all(block.link_size for block in self.survey.blocks[box.start : box.end])
        return share > (0.85 if box.tag == "table" else 0.6) and self.survey.prose(box.start, box.end) < 100

    def _belongs(self, index: int) -> bool:
        block = self.survey.blocks[index]
        if not block.size or block.box.tag in CELLS or block.box.tag == "pre":
            return True
        if index == self.survey.headline or is_filler(block.text):
            return False
        if index not in self.survey.paragraphs and is_consent_notice(block.text):
            return self._is_amid_story(index)
        if _is_link(block) and (block.text.isupper() or block.box.tag == "div"):
            return False
        linked = 3 * block.link_size > block.size
        return not ((linked or self._heads_nothing(index)) and points_elsewhere(block.text))

    def _is_amid_story(self, index: int) -> bool:
        """Between two paragraphs of its own box, "for these cookies we use butter" is no notice."""
        blocks, parent = self.survey.blocks, self.survey.blocks[index].box.parent
        return all(
            i in self.survey.paragraphs and blocks[i].box.parent is parent for i in (index - 1, index + 1)
        )

    def _heads_nothing(self, index: int) -> bool:
        """A short label, such as "Related", over links."""
        blocks = self.survey.blocks
        following = index + 1
        return blocks[index].size < 40 and (
            following in self._foreign or following == len(blocks) or _is_link(blocks[following])
        )

    def _without_head(self, kept: list[int]) -> list[int]:
        """Drop what stands above the headline, and the author and date below it."""
        survey = self.survey
        headline = survey.headline
        if headline is not None and self._opens_span(headline):
            kept = [index for index in kept if index > headline]
        opening: set[int] = set()
        lines = [index for index in kept[:12] if survey.blocks[index].size and index not in self._captions]
        for index in lines[:4]:
            block = survey.blocks[index]
            if block.size > 150 or ends_sentence(block.text) or block.box.tag not in ("p", "div", "header"):
                break
            if is_byline(block.text) or _YEAR_OR_TIME.search(block.text):
                opening.add(index)
        return [index for index in kept if index not in opening]

    def _opens_span(self, index: int) -> bool:
        span, prose = self.span, self.survey.prose
        return span.start <= index < span.end and prose(span.start, index) < prose(index, span.end) / 3

    def _without_foot(self, kept: list[int]) -> list[int]:
        """Drop the headings and links that trail the last sentence."""
        blocks = self.survey.blocks
        end = len(kept)
        for place in reversed(range(len(kept))):
            block = blocks[kept[place]]
            if block.box.tag in HEADINGS or (_is_link(block) and block.box.tag not in CELLS):
                end = place if block.size else end
            elif block.size:
                break
        return kept[:end]


def _is_picture(box: Box) -> bool:
    return box.tag == "figure" and next(box.element.iter("table", "pre", "blockquote"), None) is None


def _is_link(block: Block) -> bool:
    """A line that is one link. An address that is written out is something that the author says."""
    return 5 * block.link_size > 4 * block.size and not _ADDRESS.search(block.text)
