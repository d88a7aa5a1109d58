"""A page weighed: its headline, its paragraphs, and how far each node is to be trusted."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, takewhile

from model_scraper.articles.headline import find_headline
from model_scraper.articles.lines import CELLS, Line, read_lines
from model_scraper.articles.metadata import Declared
from model_scraper.articles.phrases import heads_comments, is_consent_notice
from model_scraper.articles.roles import role_of, shape_of
from model_scraper.articles.weights import TRUST
from model_scraper.document import Document
from model_scraper.document.flags import HEADINGS
from model_scraper.document.nodes import Node

_SHORTEST_PARAGRAPH = 25
# These are parts of a text, never the whole of one.
PARTS = frozenset({"p", "pre", "blockquote", "ul", "ol", "li", "dl", "dd", "dt", "tr", "tbody", "figure"})
# Thai, Lao, Burmese and Khmer end a sentence with a space or nothing.
_UNPUNCTUATED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_SENTENCE_END = re.compile(rf"[.!?…。！？؟۔।։።{_UNPUNCTUATED}][\"'”’»«」』)\]]*$")


class Survey:
    def __init__(self, page: Document, with_menus: bool = False) -> None:
        self.page = page
        self.metadata = Declared(page)
        self.lines, self.numbers = read_lines(page.nodes, with_menus)
        self.titles = self.metadata.titles
        self.headline = find_headline(self.lines, self.titles)
        self.top = -1 if self.headline is None else self.headline.number
        self.paragraphs = {
            line: weight
            for line in self.lines
            if line.size - line.link_size >= _SHORTEST_PARAGRAPH and (weight := _prose_weight(line))
        }
        self.holders: dict[Node, list[Line]] = {}
        for line in self.paragraphs:
            self.holders.setdefault(self.holder(line), []).append(line)
        self._prose = [0.0, *accumulate(self.paragraphs.get(line, 0.0) for line in self.lines)]
        self._roles: dict[Node, str] = {}
        self._trust: dict[Node | None, float] = {None: 1.0}
        self._records: dict[Node, dict[Node, float]] = {}

    def lines_in(self, node: Node) -> list[Line]:
        numbers = self.numbers[node]
        return self.lines[numbers.start : numbers.stop]

    def blocks_in(self, node: Node) -> list[Node]:
        """The children that hold lines."""
        return [child for child in node.children if child in self.numbers]

    def prose(self, numbers: range) -> float:
        """The weight of the paragraphs among these lines, trusted or not."""
        return self._prose[numbers.stop] - self._prose[numbers.start] if numbers else 0.0

    def weight(self, lines: Iterable[Line]) -> float:
        return sum(self.paragraphs.get(line, 0.0) for line in lines)

    def link_share(self, node: Node) -> float:
        lines = self.lines_in(node)
        return sum(line.link_size for line in lines) / (sum(line.size for line in lines) or 1)

    def holds_headline(self, node: Node) -> bool:
        return self.top in self.numbers[node]

    def holder(self, line: Line) -> Node:
        """The node that a paragraph stands in, past wrappers that hold nothing else."""
        node = line.parent
        while node.parent is not None and (node.tag in PARTS or len(self.numbers[node]) == 1):
            node = node.parent
        return node

    def role(self, node: Node) -> str:
        if (role := self._roles.get(node)) is None:
            role = self._roles[node] = self._role(node)
        return role

    def _role(self, node: Node) -> str:
        """What holds the headline wraps the page, whatever it is called. Nor is a datum clutter."""
        if node.parent is None or node.tag in ("html", "body"):
            return ""
        role = role_of(node)
        is_single = len(self.numbers[node]) == 1
        if self.holds_headline(node) or (is_single and node.tag in CELLS):
            return ""
        if role or is_single:
            return role
        if node in self.records(node.parent):
            return "repeated"
        return "comments" if self._is_thread(node) else ""

    def _is_thread(self, node: Node) -> bool:
        """A heading such as "12 comments" over entries, where a story's section would have paragraphs."""
        numbers = self.numbers[node]
        first = self.lines[numbers.start]
        if len(numbers) < 4 or first.tag not in HEADINGS or not heads_comments(first.text):
            return False
        return not any(child.tag in ("p", "pre") for child in self.blocks_in(node)[2:])

    def trust(self, node: Node) -> float:
        """The least trust that the roles of a node and its ancestors deserve."""
        unknown = []
        known: Node | None = node
        while known is not None and known not in self._trust:
            unknown.append(known)
            known = known.parent
        trust = self._trust[known]
        for outer in reversed(unknown):
            trust = self._trust[outer] = min(trust, TRUST.get(self.role(outer), 1.0))
        return trust

    def records(self, parent: Node) -> dict[Node, float]:
        """The children that are teasers or comments, each with the prose of them all.

        They are three or more alike, and open with a line that is a link.
        """
        if len(parent.children) < 3:
            return {}
        if parent not in self._records:
            shapes = {node: shape_of(node) for node in self.blocks_in(parent) if self._may_be_record(node)}
            counts = Counter(shapes.values())
            records = [node for node, shape in shapes.items() if counts[shape] >= 3]
            self._records[parent] = dict.fromkeys(records, sum(self.prose(self.numbers[r]) for r in records))
        return self._records[parent]

    def _may_be_record(self, node: Node) -> bool:
        if (
            not 2 <= len(self.numbers[node]) <= 20
            or self.holds_headline(node)
            or node.tag in ("p", "ul", "ol")
        ):
            return False
        lines = [line for line in self.lines_in(node) if line.size]
        if len(lines) < 2 or any(line.tag == "pre" for line in lines):
            return False
        opening = takewhile(lambda line: line.size < 100, lines[:3])
        return any(3 * line.link_size > line.size and line.size < 200 for line in opening)

    def own_article(self, node: Node) -> Node | None:
        """The nearest <article> around a node, if that holds the headline too."""
        article = next((outer for outer in node.lineage() if outer.tag == "article"), None)
        return article if article and self.holds_headline(article) else None


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-4:]))


def _prose_weight(line: Line) -> float:
    """About the length of what is said outside links."""
    if line.tag in HEADINGS or is_consent_notice(line.text):
        return 0.0
    return (line.size - line.link_size) * (1 - line.link_size / line.size)
