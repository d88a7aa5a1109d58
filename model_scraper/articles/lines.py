"""A page's nodes as a row of lines: the paragraphs, headings, cells and pictures that a reader meets."""

from __future__ import annotations

import re
from dataclasses import dataclass

from model_scraper.document.flags import BLOCKS, CONTROL, HEADING, HEADINGS, HIDDEN, LINK
from model_scraper.document.nodes import Node, one_line
from model_scraper.document.tree import HIDDEN_MARK

CELLS = frozenset({"td", "th"})
PICTURES = frozenset({"img", "amp-img"})
_BLOCKS = BLOCKS - {"br"}
_MENUS = frozenset({"nav", "label"})
# Han, kana and Hangul say in one character what an alphabet says in two or three.
_DENSE = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")


@dataclass(eq=False, slots=True)
class Line:
    """The children of ``parent`` that stand between two blocks."""

    number: int
    parent: Node
    nodes: list[Node]  # those children, with their descendants
    text: str
    size: int
    link_size: int

    @property
    def tag(self) -> str:
        return self.parent.tag


def read_lines(nodes: list[Node], with_menus: bool = False) -> tuple[list[Line], dict[Node, range]]:
    """The lines, and the numbers of those in each node that has any. What the markup hides is among them."""
    blocks = _blocks(nodes)
    lines: list[Line] = []
    numbers: dict[Node, range] = {}
    entered = [(nodes[0], 0)]
    start = index = 1
    while entered:
        parent, first = entered[-1]
        node = nodes[index] if index < parent.last else None
        if node is not None and node not in blocks:
            index = node.last
            continue
        has_content = start < index or (node is None and not parent.children)
        if has_content and (line := _line(len(lines), parent, nodes[start:index])):
            lines.append(line)
        if node is None:
            entered.pop()
            if len(lines) > first:
                numbers[parent] = range(first, len(lines))
        elif _is_unread(node, with_menus):
            index = node.last
        elif node.tag == "pre":
            lines.append(Line(len(lines), node, [], node.text, node.size, 0))
            numbers[node] = range(len(lines) - 1, len(lines))
            index = node.last
        else:
            entered.append((node, len(lines)))
            index += 1
        start = index
    return lines, numbers


def _blocks(nodes: list[Node]) -> set[Node]:
    """The nodes that end a line: blocks, the second of two line breaks, and whatever holds one of these."""
    ends = [node for node in nodes if node.tag in _BLOCKS]
    ends += [node for node in nodes if node.tag == "br" and nodes[node.index - 1].tag == "br"]
    blocks = set(ends)
    for end in ends:
        node = end.parent
        while node is not None and node not in blocks:
            blocks.add(node)
            node = node.parent
    return blocks


def _is_unread(node: Node, with_menus: bool) -> bool:
    if node.tag in _MENUS and not with_menus:
        # One that is left open holds the rest of the page.
        return next(node.element.iter("h1", "main"), None) is None
    if node.tag == "button":
        return is_control(node)
    return bool(node.flags & HIDDEN) and (node.tag == "noscript" or node.get(HIDDEN_MARK) is not None)


def _line(number: int, parent: Node, nodes: list[Node]) -> Line | None:
    flow = parent.flow
    leaves = [
        node
        for node in nodes or [parent]
        if node.end > node.start and not node.children and node.flow is flow
    ]
    text = one_line(flow.text[leaves[0].start : leaves[-1].end]) if leaves else ""
    if text in ("", "\u200d"):  # editors fill an empty paragraph with a joiner
        # An empty cell still keeps the cells after it in their columns.
        is_cell = parent.tag in CELLS and not parent.has_text
        is_shown = is_cell or any(node.tag in PICTURES or node.tag == "math" for node in nodes)
        return Line(number, parent, nodes, "", 0, 0) if is_shown else None
    if leaves[0].flags & CONTROL and any(node.size == len(text) and is_control(node) for node in nodes):
        return None
    size = size_of(text)
    linked = sum(leaf.end - leaf.start + 1 for leaf in leaves if leaf.flags & LINK and _is_linked(leaf))
    return Line(number, parent, nodes, text, size, min(size, linked * size // len(text)))


def is_control(node: Node) -> bool:
    """Whether it is a button, other than a heading or a question that opens its section."""
    if node.tag != "button" or node.flags & HEADING or node.text.endswith(("?", "？")):
        return False
    return next(node.element.iter(*HEADINGS), None) is None


def _is_linked(leaf: Node) -> bool:
    """False in an anchor, and in a heading that links to its own section."""
    link: Node | None = leaf
    while link is not None and link.tag != "a":
        link = link.parent
    href = link.get("href") if link else None
    return href is not None and not (leaf.flags & HEADING and href.startswith("#"))


def size_of(text: str) -> int:
    """The length of a text, as it would be in an alphabet."""
    if text.isascii() or 2 * len(text.encode()) < 3 * len(text):
        return len(text)
    return len(text) + 3 * sum(map(len, _DENSE.findall(text))) // 2
