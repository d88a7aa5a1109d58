"""The run of lines that a story covers: its best node, grown over the paragraphs that continue it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from heapq import nlargest
from itertools import pairwise, takewhile

from model_scraper.articles.lines import Line
from model_scraper.articles.roles import shape_of
from model_scraper.articles.survey import Survey, ends_sentence
from model_scraper.articles.weights import PLACE
from model_scraper.document.nodes import Node

_FINALISTS = 5
_LEVELS = 4  # how many ancestors, wrappers aside, may hold more of the story
_SHORTEST_PART = 60


def best_node(survey: Survey) -> Node | None:
    """The node that its paragraphs give most weight to: all to their holder, and half to its parent."""
    weights: dict[Node, float] = defaultdict(float)
    for holder, lines in survey.holders.items():
        weight = sum(survey.paragraphs[line] * survey.trust(line.parent) for line in lines)
        weights[holder] += weight
        if holder.parent is not None:
            weights[holder.parent] += weight / 2
    if not any(weights.values()):
        return None
    finalists = nlargest(_FINALISTS, weights, key=weights.__getitem__)
    return max(finalists, key=lambda node: weights[node] * _place_factor(survey, node))


def _place_factor(survey: Survey, node: Node) -> float:
    """A story follows its headline, often in one <article> with it."""
    if survey.numbers[node].stop <= survey.top:
        return PLACE["above_headline"]
    return PLACE["own_article"] if survey.own_article(node) else 1.0


class Span:
    """The lines ``start`` up to ``end``, which lie inside ``frame`` and around ``core``."""

    def __init__(self, survey: Survey, core: Node) -> None:
        self._survey = survey
        self.core = self.frame = core
        self.start, self.end = survey.numbers[core].start, survey.numbers[core].stop
        self._ancestors = frozenset(core.lineage())
        self._own_names = {(shape_of(node), survey.role(node)) for node in self._ancestors if node.classes}
        self._grow()

    def foreign_role(self, node: Node) -> str:
        """A role that keeps a node out, unless the story's own nodes go by the same name."""
        role = self._survey.role(node)
        if not role or node in self._ancestors or (shape_of(node), role) in self._own_names:
            return ""
        return role

    def around(self, line: Line) -> list[Node]:
        """The nodes that hold a line and not the core."""
        nodes = []
        node: Node | None = line.parent
        while node is not None and node not in self._ancestors:
            nodes.append(node)
            node = node.parent
        return nodes

    def cover(self, paragraphs: Iterable[Line]) -> None:
        """Grow over these. Each brings its holder along, unless that holds the core too."""
        for line in paragraphs:
            holder = self._survey.holder(line)
            own = range(line.number, line.number + 1)
            numbers = own if holder in self._ancestors else self._survey.numbers[holder]
            self.start, self.end = min(self.start, numbers.start), max(self.end, numbers.stop)
            while self.frame.parent and not self.frame.holds(line.parent):
                self.frame = self.frame.parent

    def _grow(self) -> None:
        survey = self._survey
        level = 0
        for inner, outer in pairwise(self.core.lineage()):
            if level == _LEVELS or (inner.tag in ("article", "main") and survey.holds_headline(inner)):
                return
            if (numbers := survey.numbers[outer]) == survey.numbers[inner]:
                continue
            level += 1
            before = survey.lines[survey.top + 1 if survey.top in numbers else numbers.start : self.start]
            after = survey.lines[self.end : numbers.stop]
            if level > 1:  # another headline begins another story
                after = list(takewhile(lambda line: line.tag != "h1", after))
            self.cover([line for line in before + after if self._continues(line, outer, level == 1)])

    def _continues(self, line: Line, outer: Node, is_near: bool) -> bool:
        """Whether a paragraph is set like the story's, or is a sentence right beside them, as a lead is."""
        if self._survey.paragraphs.get(line, 0) < _SHORTEST_PART:
            return False
        is_kin = _setting(self._survey.holder(line)) == _setting(self.core)
        is_sibling = is_near and line.parent.parent is outer and (line.tag == "p" or line.number < self.start)
        if not (is_kin or (is_sibling and ends_sentence(line.text))):
            return False
        return not any(
            node.tag in ("article", "figure") or self.foreign_role(node) for node in self.around(line)
        )


def _setting(holder: Node) -> str:
    """How a holder's paragraphs are set: its shape, and its parent's if it has no class."""
    if holder.classes or holder.parent is None:
        return shape_of(holder)
    return f"{shape_of(holder.parent)} > {holder.tag}"
