"""The page flattened once: nodes in document order, each a span of the text that a reader sees."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import lru_cache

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
from model_scraper.document.nodes import SEAM, TEXT, Flow, Node, new_node
from model_scraper.document.tree import HIDDEN_MARK, STRUCK_MARK, Element

# What has come since a flow's last text. A greater gap replaces a lesser.
_NOTHING, _BOUNDARY, _SIBLINGS, _SPACE, _LINE = range(5)
# What the walk does with an element.
_SKIP, _UNWRAP, _OPAQUE, _ENTER, _STRAY_IN_TABLE = range(5)

_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ue000-\uf8ff]")
_PLAIN_TAG = re.compile(r"[a-z][a-z0-9_-]*")
_FOOTNOTE = re.compile(r"\s*(?:\[[^\]]{1,20}\]\s*)+")
_SIGNED = re.compile(r"[-+−–]\d")
_PERMALINK_SIGNS = frozenset(("¶", "§", "🔗"))  # shown only under the pointer
_TABLE_LEVELS = frozenset(("table", "thead", "tbody", "tfoot", "tr"))
_STRAY_TAGS = frozenset(("form", "font", "center", "b", "span", "div", "p", "a"))
_STYLING_ATTRIBUTES = frozenset(("style", "hidden", HIDDEN_MARK, STRUCK_MARK))


def outline(tree: Element, flags: int = 0, parts: Collection[Element] = ()) -> list[Node]:
    """The tree's nodes, the root first. Given ``parts``, what lies beside those elements is left empty.

    Every page passes through this loop, where a call for each step would cost a third more.
    """
    above = {parent for part in parts for parent in part.iterancestors()}
    beside = {child for parent in above.difference(parts) for child in parent} - above.union(parts)
    flow = Flow()
    parent = new_node("#document", tree, None, flow, 0, flags, 0)
    nodes, flows = [parent], [flow]
    paths: list[dict[str, int]] = [{}]  # for each path, those of its children's tags
    entered: list[Element] = []
    element = tree
    while True:
        tag, treatment, flags, gap = _traits(element.tag)
        if treatment == _STRAY_IN_TABLE and parent.tag in _TABLE_LEVELS:
            treatment = _UNWRAP
        if treatment == _SKIP or treatment == _OPAQUE or element in beside:  # noqa: SIM109
            text, goes_on = None, False
        else:
            text, goes_on = element.text, len(element) > 0
        if treatment > _UNWRAP:
            classes: tuple[str, ...] = ()
            if names := element.keys():
                if "class" in names:
                    classes, said = read_classes(element.get(b"class", ""))  # bytes are looked up sooner
                    flags |= said
                if not _STYLING_ATTRIBUTES.isdisjoint(names):
                    flags |= _styled(element, names)
            if (tag == "sup" or (tag == "a" and text in _PERMALINK_SIGNS)) and _is_reference_mark(element):
                flags |= HIDDEN
            if flags & HIDDEN and tag in ("html", "body"):  # hidden only until a script has run
                flags ^= HIDDEN
            if flags & HIDDEN:
                flow = Flow()
                flows.append(flow)
            elif gap == _LINE or (gap and flow.gap == _BOUNDARY):
                flow.gap = gap
            path = paths[parent.path].get(tag) or _new_path(paths, parent, tag)
            node = new_node(tag, element, parent, flow, len(nodes), parent.flags | flags, path)
            node.classes = classes
            nodes.append(node)
            if parent.children:
                parent.children.append(node)
            else:
                parent.children = [node]
            parent = node
        if text and (flow.gap < _SPACE or not text.isspace() or parent.flags & PREFORMATTED):
            _add_text(nodes, paths, parent, text, not goes_on and treatment > _UNWRAP)
        if goes_on:
            entered.append(element)
            element = element[0]
            continue
        while True:
            if parent.element is element and parent.parent is not None:
                if parent.children:
                    parent.last = len(nodes)
                    parent.stop = stop = len(flow.leaves)
                    if stop > parent.first:
                        parent.start, parent.end = flow.leaves[parent.first].start, flow.size
                if parent.tag in BLOCKS:
                    flow.gap = _LINE
                elif flow.gap == _NOTHING:
                    flow.gap = _BOUNDARY
                parent = parent.parent
                flow = parent.flow
            if not entered:
                return _finished(nodes, flows)
            text = element.tail
            if text and (flow.gap < _SPACE or not text.isspace() or parent.flags & PREFORMATTED):
                _add_text(nodes, paths, parent, text, False)
            if (following := element.getnext()) is not None:
                element = following
                break
            element = entered.pop()


@lru_cache(maxsize=1024)
def _traits(tag: str) -> tuple[str, int, int, int]:
    """One copy of the tag's name, how the walk treats it, its flags, and the gap that it opens."""
    if tag in SKIPPED:
        treatment = _SKIP
    elif not (tag.isalnum() or _PLAIN_TAG.fullmatch(tag)):
        treatment = _UNWRAP
    else:
        treatment = _OPAQUE if tag in OPAQUE else _STRAY_IN_TABLE if tag in _STRAY_TAGS else _ENTER
    gap = _LINE if tag in BLOCKS else _NOTHING if tag in EMPHASIS else _SIBLINGS
    return tag, treatment, TAG_FLAGS.get(tag, 0), gap


def _styled(element: Element, names: Collection[object]) -> int:
    hidden = "hidden" in names or HIDDEN_MARK in names
    return style_flags(element.get("style", "")) | HIDDEN * hidden | STRUCK * (STRUCK_MARK in names)


def _is_reference_mark(element: Element) -> bool:
    """Whether it is a footnote's number in brackets, or the sign of a heading's own link."""
    if element.tag == "sup":
        return _FOOTNOTE.fullmatch("".join(map(str, element.itertext()))) is not None
    return not len(element) and element.get("href", "").startswith("#")


def _new_path(paths: list[dict[str, int]], parent: Node, tag: str) -> int:
    paths[parent.path][tag] = len(paths)
    paths.append({})
    return len(paths) - 1


def _add_child(nodes: list[Node], paths: list[dict[str, int]], parent: Node, tag: str) -> Node:
    path = paths[parent.path].get(tag) or _new_path(paths, parent, tag)
    node = new_node(tag, parent.element, parent, parent.flow, len(nodes), parent.flags, path)
    nodes.append(node)
    if parent.children:
        parent.children.append(node)
    else:
        parent.children = [node]
    return node


def _add_text(nodes: list[Node], paths: list[dict[str, int]], parent: Node, raw: str, alone: bool) -> None:
    """Append a text to its flow. An element that holds it ``alone`` is its leaf; else it gets a node."""
    flow = parent.flow
    if parent.flags & PREFORMATTED and "\n" in raw:
        for number, line in enumerate(raw.split("\n")):
            if number:
                _add_child(nodes, paths, parent, "br")
                flow.gap = _LINE
            # Runs of spaces are the columns of preformatted text.
            for piece in re.split(r"(?<=\S)(?=\s{3,}\S)", line):
                _add_text(nodes, paths, parent, piece, False)
        return
    if not raw.isascii():
        raw = _UNSEEN.sub("", raw)
    if not (text := " ".join(raw.split())):
        flow.gap = max(flow.gap, _SPACE)
        return
    leaf = parent if alone else _add_child(nodes, paths, parent, TEXT)
    parts, start = flow.parts, flow.size
    if start and (separator := "\n" if flow.gap == _LINE else _separator(parent, raw, text)):
        parts.append(separator)
        start += 1
    leaf.stop += 1
    leaf.start = start
    leaf.end = flow.size = start + len(text)
    parts.append(text)
    flow.leaves.append(leaf)
    flow.gap = _SPACE if raw[-1].isspace() else _NOTHING


def _separator(parent: Node, raw: str, text: str) -> str:
    """What stands between a text and the one before it in its line."""
    gap, before = parent.flow.gap, parent.flow.parts[-1][-1]
    if before.isdigit() and (text[0].isdigit() or (parent.tag == "sup" and _SIGNED.match(text))):
        return SEAM
    if gap == _SPACE or raw[0].isspace():
        return " "
    return SEAM if gap == _SIBLINGS and before.isalnum() and text[0].isalnum() else ""


def _finished(nodes: list[Node], flows: list[Flow]) -> list[Node]:
    root = nodes[0]
    root.last, root.stop, root.end = len(nodes), len(root.flow.leaves), root.flow.size
    for flow in flows:
        flow.text = "".join(flow.parts)
        flow.parts = []
    return nodes
