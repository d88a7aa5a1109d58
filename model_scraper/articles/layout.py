"""A page as a reader meets it: a row of text blocks, and the boxes that hold them."""

from __future__ import annotations

import re
from itertools import accumulate
from typing import Any

from lxml import etree

from model_scraper.page import Element
from model_scraper.page.document import HIDDEN_MARK

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
CELLS = frozenset({"td", "th"})
BREAK = "\0"  # stands for <br>: a parsed page holds no NUL

_BOX, _INLINE, _LINK, _IMAGE, _BREAK, _UNREAD = range(6)
_TAGS = {
    _BOX: """html body div p section article main header footer aside form fieldset address center details
        summary dialog hgroup h1 h2 h3 h4 h5 h6 ul ol li dl dt dd menu blockquote pre figure figcaption
        table caption thead tbody tfoot tr td th hr""",
    _LINK: "a",
    _IMAGE: "img amp-img",
    _BREAK: "br",
    _UNREAD: """head title meta link script style noscript template nav svg canvas iframe object video audio
        map select datalist textarea input button label rt rp annotation""",
}
_KINDS = {tag: kind for kind, tags in _TAGS.items() for tag in tags.split()}
_BOX_TAGS = frozenset(_TAGS[_BOX].split())
# Han, kana and Hangul say in one character what an alphabet says in two or three.
_DENSE = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")


class Box:
    """A block-level element, which holds the blocks ``start`` up to ``end``."""

    __slots__ = ("children", "element", "end", "parent", "start", "tag")

    def __init__(self, element: Element, tag: str, parent: Box | None, start: int) -> None:
        self.element = element
        self.tag = tag
        self.parent = parent
        self.start = self.end = start
        self.children: list[Box] = []

    def lineage(self) -> list[Box]:
        """This box, then its ancestors from the nearest outwards."""
        boxes = [self]
        while (parent := boxes[-1].parent) is not None:
            boxes.append(parent)
        return boxes

    def holds(self, index: int | None) -> bool:
        return index is not None and self.start <= index < self.end


# Where an inline element opens (True) or closes (False), as a place among a block's pieces of text.
Mark = tuple[int, Element, bool]


class Block:
    """A run of text and pictures between two line-breaking elements."""

    __slots__ = ("box", "link_size", "marks", "pieces", "size", "text")

    def __init__(self, box: Box, pieces: list[str], marks: list[Mark], linked: list[str]) -> None:
        self.box = box
        self.pieces = pieces
        self.marks = marks
        self.text = text = " ".join("".join(pieces).replace(BREAK, " ").split())
        self.size = size_of(text)
        self.link_size = min(self.size, size_of(" ".join("".join(linked).split()))) if linked else 0


def size_of(text: str) -> int:
    """The length of a text, as it would be in an alphabet."""
    if text.isascii() or not _DENSE.search(text):
        return len(text)
    return len(text) + 3 * sum(map(len, _DENSE.findall(text))) // 2


class Layout:
    def __init__(self, root: Element) -> None:
        self.blocks: list[Block] = []
        self.top = Box(root, "", None, 0)
        self._read(root)
        self._sizes = [0, *accumulate(block.size for block in self.blocks)]
        self._link_sizes = [0, *accumulate(block.link_size for block in self.blocks)]

    def size(self, start: int, end: int) -> int:
        return self._sizes[end] - self._sizes[start]

    def link_size(self, start: int, end: int) -> int:
        return self._link_sizes[end] - self._link_sizes[start]

    def link_share(self, box: Box) -> float:
        return self.link_size(box.start, box.end) / (self.size(box.start, box.end) or 1)

    def _read(self, root: Element) -> None:
        """One pass without recursion. Most of an extraction's time is spent here, hence the locals."""
        blocks, box = self.blocks, self.top
        pieces: list[str] = []
        marks: list[Mark] = []
        linked: list[str] = []
        kinds: list[int] = []
        links = 0
        filled = False
        walker: Any = etree.iterwalk(root, events=("start", "end"))
        for event, element in walker:
            opens = event == "start"
            if opens:
                tag = element.tag
                kind = _KINDS.get(tag)
                if kind is None:
                    kind = _BOX if len(element) and element[0].tag in _BOX_TAGS else _INLINE
                if kind == _UNREAD or element.get(HIDDEN_MARK) is not None:
                    kind = _UNREAD
                    walker.skip_subtree()
                    kinds.append(kind)
                    continue
                kinds.append(kind)
                text = element.text
            else:
                kind = kinds.pop()
                text = element.tail

            if kind == _BOX or (kind == _BREAK and opens and _ends_in_break(pieces)):
                # An empty cell still keeps the cells after it in their columns.
                if filled or (not opens and box.tag in CELLS and box.start == len(blocks)):
                    blocks.append(Block(box, pieces, marks, linked))
                    filled = False
                if pieces or marks:
                    pieces, marks, linked = [], [], []
                if kind == _BOX and opens:
                    box = Box(element, tag, box, len(blocks))
                elif kind == _BOX and box.parent is not None:
                    box.end = len(blocks)
                    if box.end > box.start:
                        box.parent.children.append(box)
                    box = box.parent
            elif kind == _BREAK:
                if opens and filled:
                    pieces.append(BREAK)
            elif kind != _UNREAD:
                marks.append((len(pieces), element, opens))
                if kind == _IMAGE:
                    filled = True
                elif kind == _LINK and element.get("href") is not None:
                    links += 1 if opens else -1

            if text and (filled or not text.isspace() or box.tag == "pre"):
                pieces.append(text)
                filled = True
                if links:
                    linked.append(text)
        self.top.end = len(blocks)


def _ends_in_break(pieces: list[str]) -> bool:
    """Two line breaks in a row end a paragraph."""
    return BREAK in pieces[-2:] and (pieces[-1] == BREAK or pieces[-1].isspace())
