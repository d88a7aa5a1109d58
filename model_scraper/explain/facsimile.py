"""An inert copy of a page, in which the report's script can find each record and value.

It is written from the outline, so that the marks fall on the very characters that were read. What
nobody sees on the page may be a secret, so it stays out unless it is a record's value.
"""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

import nh3
from lxml import etree

from model_scraper.document.cells import Cell
from model_scraper.document.flags import EMBEDDED, HIDDEN
from model_scraper.document.nodes import TEXT, Flow, Node
from model_scraper.explain.assets import Assets
from model_scraper.explain.css import without_urls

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


class Places:
    """Numbers for the nodes and the texts that a report points at. The copy of the page bears the same."""

    def __init__(self) -> None:
        self.records: set[Node] = set()
        self.elements: set[Node] = set()
        self.leaves: set[Node] = set()
        self._starts: dict[Flow, int] = {}
        self._size = 0

    def of_record(self, record: Node) -> list[int]:
        members = [record] if record.is_element else record.children
        self.records.update(members)
        return [member.index for member in members]

    def of_cell(self, cell: Cell) -> int | list[int]:
        """The number of the element whose attribute it is, or else where its text starts and ends."""
        if cell.attribute:
            self.elements.add(cell.node)
            return cell.node.index
        self.leaves.update(cell.leaves())
        start = self.start_of(cell.node.flow)
        return [start + cell.start, start + cell.end]

    def start_of(self, flow: Flow) -> int:
        """The flows are counted as one text."""
        if flow not in self._starts:
            self._starts[flow] = self._size
            self._size += len(flow.text) + 1
        return self._starts[flow]


class Facsimile:
    def __init__(self, root: Node, places: Places, assets: Assets) -> None:
        self._root, self._places, self._assets = root, places, assets
        self._tags = {"ms-part", "ms-text", *_SVG_TAGS}
        self._spaced: set[tuple[int, int]] = set()
        self._button_labels: set[str | None] = set()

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
            return any(node in self._places.records for node in leaf.lineage())
        return not leaf.flags & HIDDEN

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
            return "ms-part" if node in self._places.records else ""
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
        if node in self._places.records or node in self._places.elements:
            kept["data-report-node"] = str(node.index)
        return "".join(f' {name}="{escape(value)}"' for name, value in kept.items())

    def _text(self, leaf: Node) -> str:
        text = escape(leaf.flow.text[leaf.start : leaf.end])
        if leaf in self._places.leaves:
            return f"<ms-text data-report-at={self._places.start_of(leaf.flow) + leaf.start}>{text}</ms-text>"
        return text if self._is_shown(leaf) else ""
