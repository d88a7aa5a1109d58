"""A page as a reader meets it: a row of text blocks, and the boxes that hold them."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import accumulate

from lxml import etree

from model_scraper.document import Element
from model_scraper.document.tree import HIDDEN_MARK

CELLS = frozenset({"td", "th"})
BREAK = "\0"  # stands for <br>: a parsed page holds no NUL

# The last three kinds are not entered.
_UNKNOWN, _BOX, _INLINE, _LINK, _IMAGE, _BREAK, _UNREAD = range(7)
_TAGS = {
    # With <head>: where a page has no <body> tag, libxml2 leaves HTML5's elements in there.
    _BOX: """html head body div p section article main header footer aside form fieldset address center
        details summary dialog hgroup h1 h2 h3 h4 h5 h6 ul ol li dl dt dd menu blockquote pre figure
        figcaption table caption thead tbody tfoot tr td th hr""",
    _LINK: "a",
    _IMAGE: "img amp-img",
    _BREAK: "br",
    _UNREAD: """title meta link script style noscript template nav svg canvas iframe object video audio
        map select datalist textarea input button label rt rp annotation""",
}
_KINDS = {tag: kind for kind, tags in _TAGS.items() for tag in tags.split()}
_KINDS_WITH_MENUS = {**_KINDS, "nav": _BOX, "label": _BOX, "button": _BOX}
_GROUPS = frozenset({"div", "ul", "section", "aside", "footer"})
Skips = Callable[[Element], bool]
_HIDDEN = etree.XPath(f"descendant-or-self::*/@{HIDDEN_MARK}/..")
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
        self.text = text = collapse("".join(pieces).replace(BREAK, " "))
        self.size = size = size_of(text)
        if len(linked) == len(pieces):
            self.link_size = size
        else:
            self.link_size = min(size, size_of(collapse("".join(linked)))) if linked else 0


def collapse(text: str) -> str:
    """Single spaces between words. Most texts have them already, and asking is quicker than splitting."""
    text = text.strip()
    if "\n" in text or "\xa0" in text or "\t" in text or "\r" in text or "  " in text:
        return " ".join(text.split())
    return text


def is_read(element: Element) -> bool:
    return _KINDS.get(element.tag) != _UNREAD and element.get(HIDDEN_MARK) is None


def size_of(text: str) -> int:
    """The length of a text, as it would be in an alphabet."""
    if text.isascii() or 2 * len(text.encode()) < 3 * len(text):
        return len(text)
    return len(text) + 3 * sum(map(len, _DENSE.findall(text))) // 2


class Layout:
    """The blocks under ``root``, without the content of the boxes that ``skips`` says yes to."""

    def __init__(self, root: Element, with_menus: bool = False, skips: Skips | None = None) -> None:
        self.top = Box(root, "", None, 0)
        self.blocks = _read(self.top, _KINDS_WITH_MENUS if with_menus else _KINDS, skips)
        self._sizes = [0, *accumulate(block.size for block in self.blocks)]
        self._link_sizes = [0, *accumulate(block.link_size for block in self.blocks)]

    def size(self, start: int, end: int) -> int:
        return self._sizes[end] - self._sizes[start]

    def link_size(self, start: int, end: int) -> int:
        return self._link_sizes[end] - self._link_sizes[start]

    def link_share(self, box: Box) -> float:
        return self.link_size(box.start, box.end) / (self.size(box.start, box.end) or 1)


def _read(top: Box, kind_of: dict[str, int], skips: Skips | None) -> list[Block]:
    """One pass without recursion. A third of an extraction's time is spent here, so it calls no helpers."""
    blocks: list[Block] = []
    pieces: list[str] = []
    marks: list[Mark] = []
    linked: list[str] = []
    box, links, filled = top, 0, False
    hidden = set(_HIDDEN(top.element))  # type: ignore[arg-type]
    entered: list[Element] = []
    kinds: list[int] = []
    element: Element | None = top.element
    while element is not None or entered:
        if element is None:
            here, kind, opens = entered.pop(), kinds.pop(), False
        else:
            here, tag, opens = element, element.tag, True
            kind = _UNREAD if here in hidden else kind_of.get(tag, _UNKNOWN)
            if kind == _UNKNOWN:
                kind = _BOX if not entered or (len(here) and here[0].tag in _BOX_TAGS) else _INLINE
        if opens and kind < _IMAGE:
            entered.append(here)
            kinds.append(kind)
            text, element = here.text, here[0] if len(here) else None
        else:
            text, element = (here.tail, here.getnext()) if entered else (None, None)

        if kind == _BOX or (kind == _BREAK and _ends_in_break(pieces)):
            # An empty cell still keeps the cells after it in their columns.
            if filled or (not opens and box.tag in CELLS and box.start == len(blocks)):
                blocks.append(Block(box, pieces, marks, linked))
                pieces, marks, linked, filled = [], [], [], False
            elif marks:
                marks = []
            if kind == _BOX and opens:
                box = Box(here, tag, box, len(blocks))
                if element is not None and skips and tag in _GROUPS and skips(here):
                    text, element, filled = None, None, True  # an empty block keeps its place
            elif kind == _BOX and box.parent is not None:
                box.end = len(blocks)
                if box.end > box.start:
                    box.parent.children.append(box)
                box = box.parent
        elif kind == _BREAK:
            if filled:
                pieces.append(BREAK)
        elif kind != _UNREAD:
            marks.append((len(pieces), here, opens))
            if kind == _IMAGE:
                filled = True
            elif kind == _LINK and here.get("href") is not None:
                links += 1 if opens else -1

        if text and (filled or not text.isspace() or box.tag == "pre"):
            pieces.append(text)
            filled = True
            if links:
                linked.append(text)
    top.end = len(blocks)
    return blocks


def _ends_in_break(pieces: list[str]) -> bool:
    """Two line breaks in a row end a paragraph."""
    return BREAK in pieces[-2:] and (pieces[-1] == BREAK or pieces[-1].isspace())
