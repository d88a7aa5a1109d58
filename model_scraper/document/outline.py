"""The page flattened once: nodes in document order, each a span of the text that a reader sees."""

from __future__ import annotations

import re
from collections.abc import Collection

from lxml import etree

from model_scraper.document.flags import (
    BLOCKS,
    EMPHASIS,
    HIDDEN,
    OPAQUE,
    PREFORMATTED,
    SKIPPED,
    STRUCK,
    TAG_FLAGS,
    read_classes,
    style_flags,
)
from model_scraper.document.nodes import SEAM, TEXT, Flow, Node
from model_scraper.document.tree import HIDDEN_MARK, STRUCK_MARK, Element

_NOTHING, _BOUNDARY, _SIBLINGS, _SPACE, _LINE = range(5)
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ue000-\uf8ff]")
_PLAIN_TAG = re.compile(r"[a-z][a-z0-9_-]*")
_FOOTNOTE = re.compile(r"\s*(?:\[[^\]]{1,20}\]\s*)+")
_PERMALINK_SIGNS = frozenset(("¶", "§", "🔗"))  # shown only under the pointer
_TABLE_LEVELS = frozenset(("table", "thead", "tbody", "tfoot", "tr"))
_STRAY_IN_TABLE = frozenset(("form", "font", "center", "b", "span", "div", "p", "a"))


def _append(flow: Flow, leaf: Node, raw: str) -> None:
    text = " ".join(raw.split())
    if flow.parts:
        gap = _SPACE if flow.gap < _SPACE and raw[0].isspace() else flow.gap
        if separator := "\n" if gap == _LINE else _separator(gap, flow.parts[-1][-1], text[0]):
            flow.parts.append(separator)
            flow.size += 1
    leaf.first = len(flow.leaves)
    leaf.stop = leaf.first + 1
    leaf.start = flow.size
    leaf.end = flow.size = flow.size + len(text)
    flow.parts.append(text)
    flow.leaves.append(leaf)
    flow.gap = _SPACE if raw[-1].isspace() else _NOTHING


def _separator(gap: int, before: str, after: str) -> str:
    if before.isdigit() and after.isdigit():
        return SEAM
    if gap == _SIBLINGS:
        return SEAM if before.isalnum() and after.isalnum() else ""
    return " " if gap == _SPACE else ""


class Outline:
    def __init__(self, root: Element, flags: int = 0, parts: Collection[Element] = ()) -> None:
        """Given ``parts``, what lies beside those elements is left empty."""
        above = {parent for part in parts for parent in part.iterancestors()}
        self._beside = {child for parent in above.difference(parts) for child in parent} - above.union(parts)
        self._flows = [Flow()]
        self._paths: dict[tuple[int, str], int] = {}
        self.root = Node("#document", root, None, self._flows[0], 0)
        self.root.flags = flags
        self.nodes = [self.root]
        self._walk(root)
        self._close(self.root)
        for flow in self._flows:
            flow.text = "".join(flow.parts)
            flow.parts = []

    def _walk(self, root: Element) -> None:
        parent = self.root
        walker = etree.iterwalk(root, events=("start", "end"))
        for event, element in walker:
            if event == "end":
                if parent.element is element and parent.parent is not None:
                    self._close(parent)
                    parent = parent.parent
                if (tail := element.tail) and element is not root:
                    self._add_text(parent, tail)
                continue
            tag = element.tag
            if tag in SKIPPED:
                walker.skip_subtree()
                continue
            if tag == "tr" == parent.tag and parent.parent:  # a stray tag kept the last row open
                self._close(parent)
                parent = parent.parent
            if _is_real(tag, parent):
                parent = self._open(tag, element, parent)
            if tag in OPAQUE or element in self._beside:
                walker.skip_subtree()
            elif text := element.text:
                self._add_text(parent, text, alone=parent.element is element and not len(element))

    def _add(self, tag: str, element: Element, parent: Node, flow: Flow) -> Node:
        node = Node(tag, element, parent, flow, len(self.nodes))
        node.path = self._paths.setdefault((parent.path, tag), len(self._paths) + 1)
        node.flags = parent.flags
        self.nodes.append(node)
        parent.children.append(node)
        return node

    def _open(self, tag: str, element: Element, parent: Node) -> Node:
        flags = TAG_FLAGS.get(tag, 0)
        classes: tuple[str, ...] = ()
        for name in element.keys():  # noqa: SIM118 - an element iterates over its children
            if name == "class":
                classes, said = read_classes(element.get("class", ""))
                flags |= said
            elif name == "style":
                flags |= style_flags(element.get("style", ""))
            elif name == "hidden" or name == HIDDEN_MARK:
                flags |= HIDDEN
            elif name == STRUCK_MARK:
                flags |= STRUCK
        if tag == "a" and element.text in _PERMALINK_SIGNS and not len(element):
            flags |= HIDDEN if element.get("href", "").startswith("#") else 0
        if tag == "sup" and _FOOTNOTE.fullmatch("".join(map(str, element.itertext()))):
            flags |= HIDDEN
        flow = parent.flow
        if flags & HIDDEN and tag in ("html", "body"):  # pages hide themselves until their script has run
            flags ^= HIDDEN
        if flags & HIDDEN:
            flow = Flow()
            self._flows.append(flow)
        elif tag in BLOCKS:
            flow.gap = _LINE
        elif flow.gap == _BOUNDARY and tag not in EMPHASIS:
            flow.gap = _SIBLINGS
        node = self._add(tag, element, parent, flow)
        node.classes = classes
        node.flags |= flags
        return node

    def _close(self, node: Node) -> None:
        flow = node.flow
        node.last = len(self.nodes)
        node.stop = len(flow.leaves)
        if node.stop > node.first:
            node.start, node.end = flow.leaves[node.first].start, flow.size
        if node.tag in BLOCKS:
            flow.gap = _LINE
        elif flow.gap == _NOTHING:
            flow.gap = _BOUNDARY

    def _add_text(self, parent: Node, raw: str, alone: bool = False) -> None:
        if parent.flags & PREFORMATTED and "\n" in raw:
            self._add_lines(parent, raw)
            return
        flow = parent.flow
        if not raw.isascii():
            raw = _UNSEEN.sub("", raw)
        if raw and not raw.isspace():
            _append(flow, parent if alone else self._add(TEXT, parent.element, parent, flow), raw)
        elif flow.gap < _SPACE:
            flow.gap = _SPACE

    def _add_lines(self, parent: Node, raw: str) -> None:
        for number, line in enumerate(raw.split("\n")):
            if number:
                self._add("br", parent.element, parent, parent.flow)
                parent.flow.gap = _LINE
            # Runs of spaces are the columns of preformatted text.
            for piece in re.split(r"(?<=\S)(?=\s{3,}\S)", line):
                self._add_text(parent, piece)


def _is_real(tag: str, parent: Node) -> bool:
    """Stray tags that would come between a table and its rows, or are no tags at all, get no node."""
    if parent.tag in _TABLE_LEVELS and tag in _STRAY_IN_TABLE:
        return False
    return tag.isalnum() or _PLAIN_TAG.fullmatch(tag) is not None
