"""An inert copy of a page, with its records and their values marked.

It is written from the outline, so that the marks fall on the very characters that were read. What
nobody sees on the page may be a secret, so it stays out unless it is a record's value.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape

import nh3
from lxml import etree

from model_scraper.document.cells import Cell
from model_scraper.document.flags import EMBEDDED, HIDDEN
from model_scraper.document.nodes import TEXT, Node
from model_scraper.explain.assets import Assets
from model_scraper.explain.css import without_urls
from model_scraper.signature.rows import Row

# These load, run or embed something, or would have their content read as other than markup.
_LEFT_OUT = frozenset(
    """applet audio base embed frame frameset head iframe link math meta noembed noframes noscript object
    param plaintext portal script source style template title track video xmp""".split()  # noqa: SIM905
)
_BUTTONS = ("button", "submit", "reset")
_VOID = frozenset(("area", "br", "col", "hr", "img", "input", "wbr"))
_SVG_TAGS = frozenset(("svg", "g", "path", "circle", "ellipse", "rect", "line", "polyline", "polygon"))
_ATTRIBUTES = frozenset(
    """align alt bgcolor border cellpadding cellspacing class color colspan dir height hidden id lang open
    role rowspan size start style type valign value width
    cx cy d fill points r rx ry stroke stroke-width transform viewBox x x1 x2 y y1 y2""".split()  # noqa: SIM905
)


class Facsimile:
    def __init__(self, root: Node, rows: Sequence[Row], colours: Mapping[str, int], assets: Assets) -> None:
        self._root, self._assets = root, assets
        self._tags = {"ms-text", "ms-value", *_SVG_TAGS}
        self._records: dict[Node, list[int]] = defaultdict(list)
        self._outlined: dict[Node, int] = {}
        self._spans: dict[Node, list[tuple[int, int, int]]] = defaultdict(list)
        self._spaced: set[tuple[int, int]] = set()
        self._button_labels: set[str | None] = set()
        for number, row in enumerate(rows):
            for member in row.node.children if row.node.tag[0] == "#" else [row.node]:
                self._records[member].append(number)
            for key, cells in row.cells.items():
                for cell in cells:
                    self._mark(cell, colours[key])

    def markup(self) -> str:
        """What goes inside ``body``."""
        written = "".join(self._pieces())
        return nh3.clean(
            written,
            tags=self._tags,
            attributes={"*": set(_ATTRIBUTES), "img": {"src"}},
            generic_attribute_prefixes={"data-", "aria-"},
            attribute_filter=self._kept_value,
            url_schemes={"data"},
            link_rel=None,
        )

    def _kept_value(self, tag: str, name: str, value: str) -> str | None:
        if name == "style":
            return without_urls(value)
        if name == "value":
            return value if tag == "li" or value in self._button_labels else None
        if name.startswith(("data-", "aria-")) and not name.startswith("data-report-") and value:
            return self._assets.styled_value(name, value)
        return value

    def _is_shown(self, leaf: Node) -> bool:
        """Of a page's JSON, the records are shown."""
        if leaf.flags & EMBEDDED:
            return any(node in self._records for node in (leaf, *leaf.ancestors()))
        return not leaf.flags & HIDDEN

    def _mark(self, cell: Cell, colour: int) -> None:
        if cell.attribute:
            self._outlined[cell.node] = colour
        for leaf in cell.leaves():
            span = max(cell.start, leaf.start), min(cell.end, leaf.end), colour
            if span not in self._spans[leaf]:
                self._spans[leaf].append(span)

    def _pieces(self) -> Iterator[str]:
        pending: list[Node | str] = [self._root]
        while pending:
            node = pending.pop()
            if isinstance(node, str):
                yield node
            elif node.tag == "svg":
                yield etree.tostring(node.element, encoding="unicode", method="html", with_tail=False)
            elif node.tag not in _LEFT_OUT:
                tag = self._tag_of(node)
                yield self._space_before(node)
                yield f"<{tag}{self._attributes(node)}>" if tag else ""
                yield "" if node.children else self._text(node)
                pending += [f"</{tag}>" if tag and tag not in _VOID else "", *reversed(node.children)]

    def _tag_of(self, node: Node) -> str:
        if node.tag == TEXT:
            return "ms-text" if node in self._records else ""
        if node.tag in ("#document", "html", "body"):
            return ""
        self._tags.add(node.tag)
        return node.tag

    def _space_before(self, node: Node) -> str:
        """Once, before the outermost node that begins here."""
        place = id(node.flow), node.start
        if node.end == node.start or not node.start or place in self._spaced:
            return ""
        self._spaced.add(place)
        return " " if node.flow.text[node.start - 1] in " \n" else ""

    def _attributes(self, node: Node) -> str:
        own = () if node.tag == TEXT else ((str(name), str(value)) for name, value in node.element.items())
        kept = {
            name: value
            for name, value in own
            if (name in _ATTRIBUTES or name.startswith(("data-", "aria-")))
            and name.replace("-", "").isalnum()
            and not name.startswith("data-report-")
        }
        if node.tag == "input" and kept.get("type", "").lower() in _BUTTONS:
            self._button_labels.add(kept.get("value"))
        if node.tag == "img" and (picture := self._assets.picture(node.element)):
            kept["src"] = picture
        if node in self._records:
            kept["data-report-record"] = " ".join(map(str, self._records[node]))
        if node in self._outlined:
            kept["data-report-colour"] = str(self._outlined[node])
        return "".join(f' {name}="{escape(value)}"' for name, value in kept.items())

    def _text(self, leaf: Node) -> str:
        text, at, parts = leaf.flow.text, leaf.start, []
        # Of two values that overlap, as a price and its currency do, the shorter keeps its part.
        spans = sorted(self._spans.get(leaf, ()), key=lambda span: span[1] - span[0])
        if not spans and not self._is_shown(leaf):
            return ""
        edges = sorted({edge for span in spans for edge in span[:2]} | {leaf.end})
        for edge in edges:
            colour = next((colour for start, end, colour in spans if start <= at and edge <= end), None)
            piece = escape(text[at:edge])
            is_marked = colour is not None and piece
            parts.append(
                f'<ms-value data-report-colour="{colour}">{piece}</ms-value>' if is_marked else piece
            )
            at = edge
        return "".join(parts)
