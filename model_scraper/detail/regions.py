"""Which parts of a page speak of its subject, and how near to the title each stands."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from model_scraper.detail.words import OTHER_RECORDS
from model_scraper.document import Document
from model_scraper.document.flags import HEADING, HEADINGS, HIDDEN, LINK
from model_scraper.document.furniture import ROLES, parts_named
from model_scraper.document.nodes import TEXT, Node, class_kind, is_bold
from model_scraper.document.titles import likeness, title_key
from model_scraper.values.links import is_followable
from model_scraper.values.text import listed, phrase_pattern, word_key

OWN, CARD, FOREIGN = range(3)  # a card is one of several entries that may serve only as a list's items

_OTHERS = frozenset(("related", "consent", "widget", "advert"))
_MENUS = frozenset(("navigation", "menu", "breadcrumbs"))
_TOP = frozenset(("header", "cart"))
_REMARKS = re.compile("comment|review|opinion|testimonial", re.IGNORECASE)
_TELLING_TAGS = frozenset(("form", "table", "dl", "li", "label", "figure", "details", "article", "main"))
_PLAIN_TAGS = frozenset(("div", "span", "p", "li", "td", "tr", "br"))
_HALFWAY = 30  # texts between the title and a place that is half near
_LONGEST_CARD = 700


class Regions:
    def __init__(self, document: Document, title: Node | None, nodes: list[Node]) -> None:
        """``nodes`` are one element and all that is inside it."""
        self._document, self._title, self._first = document, title, nodes[0].index
        self._kinds = bytearray(len(nodes))
        self._zones: dict[Node, frozenset[str]] = {}
        for at, node in enumerate(nodes):
            if at and self._kinds[at] == OWN and node.tag != TEXT:
                self._classify(node)
        self.own = [node for node, kind in zip(nodes, self._kinds, strict=True) if kind == OWN]
        self.texts = [n for n in self.own if not n.children and n.end > n.start and not n.flags & HIDDEN]
        self._places = [text.index for text in self.texts]
        self._headings = [node.index for node in self.own if node.tag in HEADINGS and node is not title]
        self._title_place = self.place_of(title) if title else 0

    def kind_of(self, node: Node) -> int:
        at = node.index - self._first
        return self._kinds[at] if 0 <= at < len(self._kinds) else FOREIGN

    def place_of(self, node: Node) -> int:
        """How many of the subject's shown texts stand before the node."""
        return bisect_left(self._places, node.index)

    def distance(self, node: Node) -> int:
        """In shown texts from the title; negative before it."""
        return self.place_of(node) - self._title_place

    def nearness(self, node: Node) -> float:
        """From 1 at the title towards 0. What stands before the title is further away."""
        texts = self.distance(node)
        return 1 / (1 + (texts if texts >= 0 else 5 - 3 * texts) / _HALFWAY)

    def around_title(self, before: int, after: int) -> list[Node]:
        return self.texts[max(0, self._title_place - before) : self._title_place + after]

    def headings_between(self, node: Node) -> int:
        start = self._title.index if self._title else self._first
        return abs(bisect_left(self._headings, node.index) - bisect_left(self._headings, start))

    def shared_block(self, node: Node) -> Node:
        """The smallest element that holds both the node and the title."""
        return next((n for n in node.lineage() if self._title and n.holds(self._title)), node)

    def zones_of(self, node: Node) -> frozenset[str]:
        """What the elements around the node, below the title's own, are: a side bar, a form, a lone card."""
        lineage = []
        while node not in self._zones and node.parent and node.index > self._first:
            if self._title and node.holds(self._title):
                break
            lineage.append(node)
            node = node.parent
        zones = self._zones.get(node, frozenset())
        for inner in reversed(lineage):
            zones = self._zones[inner] = zones.union(self._own_zones(inner)) if inner.is_element else zones
        return zones

    def _own_zones(self, node: Node) -> Iterator[str]:
        names = " ".join((node.tag, *node.classes, node.get("id") or ""))
        yield from parts_named(names)
        if node.tag in _TELLING_TAGS:
            yield node.tag
        if role := ROLES.get(node.get("role") or ""):
            yield role
        if node.leaf_count > 4 and _REMARKS.search(names):
            yield "comments"
        if 1 < node.leaf_count < 9 and self._leading_link(node):
            yield "card"

    def _classify(self, node: Node) -> None:
        if not self._holds_title(node):
            if self._is_frame(node) or self._is_other_item(node):
                self._mark(node, FOREIGN)
                return
            if is_heading(node) and _other_records().search(word_key(node.text[:80])):
                for member in section_after(outermost(node)):
                    if self._holds_title(member):
                        break
                    self._mark(member, FOREIGN)
        if len(node.children) > 1:
            for card in self._cards(node):
                self._mark(card, CARD)

    def _mark(self, node: Node, kind: int) -> None:
        at, size = node.index - self._first, node.last - node.index
        self._kinds[at : at + size] = bytes([kind]) * size

    def _holds_title(self, node: Node) -> bool:
        return self._title is not None and (node.holds(self._title) or self._title.holds(node))

    def _is_frame(self, node: Node) -> bool:
        if node.tag in ("html", "body", "main") or (node.tag in _PLAIN_TAGS and not node.element.keys()):
            return False
        if node.tag == "nav" or ROLES.get(node.get("role") or "", "sidebar") not in ("sidebar", "dialog"):
            return True
        parts = parts_named(" ".join((node.tag, *node.classes, node.get("id") or "")))
        if (parts & _OTHERS and not _is_one_value(node, parts)) or (
            parts & _MENUS and self._is_mostly_links(node)
        ):
            return True
        if parts & _TOP and self._title and node.index < self._title.index:
            return not self._is_in_subject(node)
        return "footer" in parts and not self._is_in_subject(node)

    def _is_in_subject(self, node: Node) -> bool:
        """A card's or an article's header and footer are not the page's."""
        for parent in node.ancestors():
            if self._holds_title(parent):
                if parent is not node.parent and node.tag not in ("header", "footer"):
                    return 4 * (parent.last - parent.index) < 3 * len(self._kinds)
                return any(n.tag in ("article", "main") for n in parent.lineage())
        return False

    def _is_mostly_links(self, node: Node) -> bool:
        leaves = [n for n in self._document.subtree(node) if not n.children and n.has_text]
        return 2 * sum(bool(leaf.flags & LINK) for leaf in leaves) >= len(leaves)

    def _is_other_item(self, node: Node) -> bool:
        """Microdata about a review, or about something with a name and an address of its own."""
        if node.get("itemscope") is None:
            return False
        if role := node.get("itemprop"):
            return role in ("review", "reviews", "comment", "isRelatedTo", "isSimilarTo", "itemListElement")
        inner = self._document.subtree(node)
        names = [n.text or n.get("content") or "" for n in inner if n.get("itemprop") == "name"]
        if not names or self._title is None or node.size > _LONGEST_CARD:
            return False
        return all(likeness(title_key(name), title_key(self._title.text)) < 0.3 for name in names)

    def _cards(self, parent: Node) -> Iterator[Node]:
        groups = defaultdict(list)
        for child in parent.children:
            if child.leaf_count > 1 and not self._holds_title(child):
                groups[class_kind(child)].append(child)
        for group in groups.values():
            if len(group) < 2 or not self._are_alike(group):
                continue
            if _REMARKS.search(f"{parent.get('class')} {parent.get('id')} {group[0].get('class')}"):
                yield from (member for member in group if member.leaf_count > 2 and _has_prose(member))
            targets = {member: href for member in group if (href := self._leading_link(member))}
            if len(set(targets.values())) > max(1, 0.6 * len(group)):
                yield from targets

    def _are_alike(self, group: list[Node]) -> bool:
        shapes = [self._document.shape(member) for member in group[:4] if member.last - member.index < 300]
        return any(2 * len(one & other) >= len(one | other) for one, other in pairwise(shapes))

    def _leading_link(self, node: Node) -> str | None:
        """The link of an entry that opens with it, or has it on its picture or heading."""
        if node.size > _LONGEST_CARD:
            return None
        for inner in self._document.subtree(node):
            if inner.tag == "a" and is_followable(href := inner.get("href")):
                pictured = next(inner.element.iter("img"), None) is not None
                opens = inner.first == node.first and inner.has_text and node.tag != "tr"
                if (pictured and node.tag != "tr") or opens or inner.flags & HEADING:
                    return href
        return None


def _is_one_value(node: Node, parts: frozenset[str]) -> bool:
    """A "recommended price" is no recommendation."""
    return "related" in parts and node.leaf_count < 4 and node.element.find(".//a") is None


def is_heading(node: Node) -> bool:
    return node.tag in HEADINGS or node.tag in ("legend", "summary", "caption")


def outermost(node: Node) -> Node:
    """The highest element that shows no other text than this node's."""
    return next(filter(is_outermost, node.lineage()))


def is_outermost(node: Node) -> bool:
    parent = node.parent
    return (
        parent is None
        or parent.parent is None
        or parent.flow is not node.flow
        or (parent.first, parent.stop) != (node.first, node.stop)
        or any(child.flow is not parent.flow and child.size > 20 for child in parent.children)
    )


def section_after(heading: Node) -> Iterator[Node]:
    """The siblings that follow a heading, up to the next one of its rank or its look."""
    rank = _rank(heading)
    for sibling in siblings_after(heading):
        if sibling.has_text:
            alike = heading.classes and class_kind(sibling) == class_kind(heading)
            alike = alike or (_is_bold_line(heading) and _is_bold_line(sibling))
            if alike or (_rank(sibling) <= rank and _rank(sibling) < "p"):
                return
            yield sibling


def siblings_after(node: Node) -> Iterator[Node]:
    siblings = node.parent.children if node.parent else []
    at = bisect_right(siblings, node.index, key=lambda sibling: sibling.index)
    return (siblings[position] for position in range(at, len(siblings)))


def _rank(node: Node) -> str:
    """The tag of the heading that the node opens with; "p", which sorts last, for none."""
    leaf = node.flow.leaves[node.first]
    if not leaf.flags & HEADING:
        return "p"
    return next((n.tag for n in leaf.lineage() if n.tag[0] == "h" and is_heading(n)), "p")


def _is_bold_line(node: Node) -> bool:
    """A paragraph that serves as a heading."""
    return node.tag in ("p", "div") and 0 < node.size < 60 and is_bold(node)


def _has_prose(node: Node) -> bool:
    return any(leaf.size > 12 for leaf in node.leaves)


@cache
def _other_records() -> re.Pattern[str]:
    return phrase_pattern(listed(OTHER_RECORDS))
