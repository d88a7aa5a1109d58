"""A page weighed: its headline, its paragraphs, and how far each box is to be trusted."""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property
from itertools import accumulate

from model_scraper.articles.headline import find_headline
from model_scraper.articles.layout import CELLS, Block, Box, Layout
from model_scraper.articles.metadata import Declared
from model_scraper.articles.phrases import heads_comments, is_consent_notice
from model_scraper.articles.roles import role_of, shape_of
from model_scraper.articles.weights import TRUST
from model_scraper.document import Document
from model_scraper.document.flags import HEADINGS

_SHORTEST_PARAGRAPH = 25
# These are parts of a text, never the whole of one.
PARTS = frozenset({"p", "pre", "blockquote", "ul", "ol", "li", "dl", "dd", "dt", "tr", "tbody", "figure"})
# Thai, Lao, Burmese and Khmer end a sentence with a space or nothing.
_UNPUNCTUATED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_SENTENCE_END = re.compile(rf"[.!?…。！？؟۔।։።{_UNPUNCTUATED}][\"'”“’»«」』)\]]*$")
_PUNCTUATION = re.compile(rf"[.,;!?。，、！？،؟۔।։።{_UNPUNCTUATED}](?!\d)")


class Survey:
    def __init__(self, page: Document, metadata: Declared, layout: Layout) -> None:
        self.page = page
        self.metadata = metadata
        self.layout = layout
        self.blocks = self.layout.blocks
        self.titles = metadata.titles
        self.headline = find_headline(self.layout, self.titles)
        self._roles: dict[Box, str] = {}
        self._trust: dict[Box | None, float] = {None: 1.0}
        self._records: dict[Box, frozenset[Box]] = {}
        self.paragraphs = {
            index: weight
            for index, block in enumerate(self.blocks)
            if block.size - block.link_size >= _SHORTEST_PARAGRAPH and (weight := _prose_weight(block))
        }
        self.holders: dict[Box, list[int]] = {}
        for index in self.paragraphs:
            self.holders.setdefault(holder_of(self.blocks[index].box), []).append(index)
        self._prose = [0.0, *accumulate(self.paragraphs.get(i, 0.0) for i in range(len(self.blocks)))]

    def prose(self, start: int, end: int) -> float:
        """The weight of the paragraphs among these blocks, trusted or not."""
        return self._prose[end] - self._prose[start]

    def role(self, box: Box) -> str:
        if (role := self._roles.get(box)) is None:
            role = self._roles[box] = self._role(box)
        return role

    def _role(self, box: Box) -> str:
        """A box that holds the headline wraps the page, whatever it is called. Nor is a datum clutter."""
        role = "" if box.tag in ("", "html", "body") else role_of(box.element)
        is_single = box.end - box.start == 1
        if box.holds(self.headline) or (is_single and box.tag in CELLS):
            return "" if role in TRUST else role
        if role in TRUST or is_single or box.parent is None:
            return role
        if box in self.records(box.parent):
            return "repeated"
        return "comments" if self._is_thread(box) else role

    def _is_thread(self, box: Box) -> bool:
        """A heading such as "12 comments" over entries, where a story's section would have paragraphs."""
        if box.end - box.start < 4:
            return False
        first = self.blocks[box.start]
        if first.box.tag not in HEADINGS or not heads_comments(first.text):
            return False
        return not any(child.tag in ("p", "pre") for child in box.children[2:])

    def trust(self, box: Box) -> float:
        """The least trust that the roles of a box and its ancestors deserve."""
        unknown = []
        known: Box | None = box
        while known is not None and known not in self._trust:
            unknown.append(known)
            known = known.parent
        trust = self._trust[known]
        for outer in reversed(unknown):
            trust = self._trust[outer] = min(trust, TRUST.get(self.role(outer), 1.0))
        return trust

    def records(self, parent: Box) -> frozenset[Box]:
        """The children that are teasers or comments: three or more alike, each with a line that is a link."""
        if len(parent.children) < 3:
            return frozenset()
        if parent not in self._records:
            shapes = {child: shape_of(child) for child in parent.children if self._may_be_record(child)}
            counts = Counter(shapes.values())
            self._records[parent] = frozenset(box for box, shape in shapes.items() if counts[shape] >= 3)
        return self._records[parent]

    def _may_be_record(self, box: Box) -> bool:
        if not 2 <= box.end - box.start <= 20 or box.holds(self.headline) or box.tag in ("p", "ul", "ol"):
            return False
        lines = [block for block in self.blocks[box.start : box.end] if block.size]
        return len(lines) > 1 and any(
            3 * line.link_size > line.size and line.size < 200 for line in lines[:3]
        )

    @cached_property
    def described(self) -> list[int]:
        """The paragraphs that the page's description quotes."""
        quotes = [text[15:45] for text in self.metadata.descriptions if len(text) >= 45]
        after = [index for index in self.paragraphs if index > (self.headline or -1)][:8]
        return [index for index in after for quote in quotes if quote in self.blocks[index].text]


def holder_of(box: Box) -> Box:
    """The box that a paragraph stands in, past wrappers that hold nothing else."""
    while box.parent is not None and (box.end - box.start == 1 or box.tag in PARTS):
        box = box.parent
    return box


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-4:]))


def _prose_weight(block: Block) -> float:
    """About the length of what is said in sentences, outside links."""
    if block.box.tag in HEADINGS or is_consent_notice(block.text):
        return 0.0
    weight = (block.size - block.link_size) * (1 - block.link_size / block.size)
    return weight if _PUNCTUATION.search(block.text) else weight / 3
