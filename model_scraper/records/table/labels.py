"""The words near a record's cell, which may name it. The model learns how far to trust each source."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.labels import LONGEST_LABEL, NAMING_ATTRIBUTES, TOOLTIPS, Label, icon_of
from model_scraper.document.nodes import COLUMN, Node, class_kind, one_line
from model_scraper.document.tables import cells_across, header_row, label_of
from model_scraper.shortcuts import lazy
from model_scraper.signature.sources import IMAGE, LINK, PLAYERS
from model_scraper.values.text import COLONS

# Those that a reader sees, and then those of the markup.
SHOWN = ("header", "header part", "label", "words before", "unit", "text before", "text after", "link text")
SOURCES = (
    *SHOWN,
    *(
        "other side",
        "far label",
        "own words",
        "class",
        "outer class",
        "inner class",
        "property",
        "icon",
        "path",
    ),
)
# Matched on the reversed text: marks, then up to four words.
_CLAUSE_BEFORE = re.compile(
    r"(\s?[^\w\s,;|·•]?[\s:：(#=-]{0,4})((?:[^\s\d,;|·•]+\s){0,3}[^\s\d,;|·•]*[^\W\d])"
)
_CLAUSE_AFTER = re.compile(r"\+?\s?(%|°\w?|[/(]?\s?[^\W\d][^\s\d,;|·•)]*(?:\s[^\W\d]+){0,2}2?)")
_REST_OF_PHRASE = re.compile(r"(?: [^\W\d]+){0,2} ([^\W\d]+)\.?")
_TELLING_TAGS = frozenset(("time", "address", "cite", "summary", "code", *PLAYERS))
_FILE_ENDING = re.compile(r"\.(?!s?html?$|php$|aspx?$|jsp$)(\w{2,4})$")
_PICTURE_KIND = re.compile(r"(?<![a-z])(logo|avatar|flag|icon|badge|cover|poster|photo|thumb)")
_IS_VALUE = re.compile(r"\d[.,]\d|\d{3}|[$€£]\s?\d")
_FIGURES = re.compile(r"[\d.,]*\d")
_PATH_WORD = re.compile(r"(?<![^/?&=:.#])[^\W\d][^/?&=:.#%]{2,22}(?![^/?&=:.#])")
_LETTER, _LETTER_OR_DIGIT = re.compile(r"[^\W\d_]"), re.compile(r"[^\W_]")


class Labels:
    """Finds the labels of cells in one record set."""

    def __init__(self, document: Document, records: list[Node]) -> None:
        self._document = document
        self._records = records
        self._names: dict[Node, list[Label]] = {}
        self._headers: dict[Node, dict[Node, tuple[str, ...]]] = {}

    def of(self, cell: Cell, record: Node) -> list[Label]:
        lineage = _lineage(cell.node, record)
        labels = self._marked(cell, lineage, record)
        if holder := self.under_header(lineage, record):
            texts = holder[1]
            labels.append(Label(" ".join(texts), "header"))
            labels += [Label(text, "header part") for text in texts] if len(texts) > 1 else ()
        labels += _of_attribute(cell, record) if cell.attribute else _beside(cell, record)
        return labels

    def under_header(self, lineage: Iterable[Node], record: Node) -> tuple[Node, tuple[str, ...]] | None:
        """The table's cell among these nodes, and the texts of the header over it."""
        grid = self._document.grid_of(record)
        for node in lineage:
            if node.parent is not None and (texts := self._headers_in(node.parent, record).get(node)):
                return node, texts
            if grid and node.get("role") and (texts := grid.headers_of(record, node)):  # a pinned cell
                return node, texts
        return None

    def _headers_in(self, row: Node, record: Node) -> dict[Node, tuple[str, ...]]:
        if row not in self._headers:
            found: dict[Node, tuple[str, ...]] = {}
            if grid := self._document.grid_of(row):
                cells = grid.slots[row]
                if record.tag == COLUMN:
                    found = dict.fromkeys(cells, (label_of(cells[0]),))
                elif grid.headers:
                    found = dict(zip(cells[::-1], grid.headers[: len(cells)][::-1], strict=False))
            if not found and self._header_row:
                cells = cells_across(self._document, record)
                if len(cells) == len(self._header_row) and cells[0].parent is row:
                    found = {cell: (text,) for cell, text in zip(cells, self._header_row, strict=True)}
                    if not record.is_element:  # the runs of one parent share it
                        return found
            self._headers[row] = found
        return self._headers[row]

    @lazy
    def _header_row(self) -> list[str]:
        return header_row(self._document, self._records)

    def _marked(self, cell: Cell, lineage: list[Node], record: Node) -> list[Label]:
        """Names in the markup. Those of an element that holds much more than the cell are "outer"."""
        own = cell.node.size
        size = own if cell.attribute or (cell.found and own < 40) else cell.end - cell.start
        labels: list[Label] = []
        for level, node in enumerate(lineage[:6]):
            if node is record and level:
                break
            if node not in self._names:
                self._names[node] = list(_names_of(node))
            if node.size <= 1.3 * size + 8 and (level < 3 or cell.attribute not in (LINK, IMAGE)):
                labels += self._names[node]
            elif node.size <= 8 * size + 40:
                labels += [Label(label.text, "outer class") for label in self._names[node]]
        if cell.node.children and cell.node is not record:
            inner = self._document.descendants(cell.node)[:6]
            labels += [Label(name, "inner class") for node in inner for name in node.classes[:2]]
        return labels


def _lineage(node: Node, record: Node) -> list[Node]:
    """The node and its ancestors inside the record, or inside the heading that it stands in."""
    lineage = [node]
    while node is not record and (parent := node.parent) is not None:
        if parent.index <= record.index < parent.last and parent is not record:
            break
        lineage.append(node := parent)
    return lineage


def _names_of(node: Node) -> Iterator[Label]:
    siblings = node.parent.children if node.parent else []
    if 1 < len(siblings) < 30 and node in siblings and (at := siblings.index(node)):
        before = siblings[at - 1]
        is_field = before.tag in ("td", "th", "dd") or before.get("role") in ("cell", "gridcell")
        icon = before.text[:LONGEST_LABEL] if before.flow is not node.flow else icon_of(before)
        if icon and not is_field:
            yield Label(icon, "icon")
    if not node.is_element:
        return
    yield from (Label(name, "class") for name in node.classes[:8] if len(name) > 2)
    if node.tag in _TELLING_TAGS or "-" in node.tag:
        yield Label("date" if node.tag == "time" else node.tag, "class")
    for key, found in node.element.items():
        name, value = str(key), str(found)
        if name in NAMING_ATTRIBUTES or name in ("id", "rel", "headers", "name", "property"):
            yield Label(_FIGURES.sub("", value[:80]), "property" if name in NAMING_ATTRIBUTES else "class")
        elif name in TOOLTIPS and len(value) < 2 * LONGEST_LABEL and value != node.text:
            yield Label(_FIGURES.sub("", value), "property")
        elif name == "href":
            yield from _path_words(value)
        elif name[:5] == "data-" and len(value) < 30 and value.replace("-", "").replace("_", "").isalpha():
            yield Label(value, "class")


def _path_words(url: str) -> list[Label]:
    path = url.partition("//")[2].partition("/")[2] if "//" in url[:8] else url
    return [Label(word, "path") for word in _PATH_WORD.findall(path[:200])[:5] if word.count("-") < 2]


def _of_attribute(cell: Cell, record: Node) -> Iterator[Label]:
    node = cell.node
    if cell.attribute == LINK:
        if 0 < node.size <= LONGEST_LABEL:
            yield Label(node.text.lstrip("0123456789,. "), "link text")  # "61 comments"
        yield from (Label(icon, "icon") for icon in map(icon_of, node.children[:1]) if icon)
        if ending := _FILE_ENDING.search(cell.source.partition("?")[0]):
            yield Label(ending[1], "property")
    elif cell.attribute == IMAGE:
        yield from _path_words(re.sub(r"[-_]", "/", cell.source))
        yield from (Label(word, "property") for word in _PICTURE_KIND.findall(cell.source[:300])[-1:])
        if 0 < len(alt := node.get("alt") or "") < LONGEST_LABEL:
            yield Label(alt, "icon")
    elif cell.attribute.startswith("data-"):
        yield Label(cell.attribute[5:], "property")
    if cell.attribute not in (LINK, IMAGE):
        yield from _inline(cell, 0, len(cell.source))
    if node.has_text:
        yield from _beside(Cell(node.flow.text, node.start, node.end, node), record)


def _inline(cell: Cell, start: int, end: int) -> Iterator[Label]:
    """The words beside a cell in its own text."""
    backwards = cell.source[max(start, cell.start - 2 * LONGEST_LABEL) : cell.start][::-1]
    before = _CLAUSE_BEFORE.match(backwards) if backwards else None
    after = _CLAUSE_AFTER.match(cell.source, cell.end, end) if cell.end < end else None
    if before:
        has_colon = ":" in before[1] or "：" in before[1]
        # In "3 beds 2 baths", "beds" is the unit of the 3.
        is_taken = after and not has_colon and backwards[before.end() :].lstrip()[:1].isdigit()
        # In "Received: Wed 11 Nov", the label ends at the colon.
        *weekday, words = re.split("[:：]", before[2], maxsplit=1)
        source = "other side" if is_taken else "label" if has_colon or weekday else "words before"
        said = (words or before[2])[::-1].split()
        yield Label(" ".join(said), source)
        if len(said) > 1:
            yield Label(said[-1], "far label" if source == "label" else source)
    if after and cell.source[after.end() : after.end() + 1] != ":" and not after[1].endswith(":"):
        yield Label(one_line(after[1]), "unit" if cell.found else "text after")
        if cell.found and (rest := _REST_OF_PHRASE.fullmatch(cell.source, after.end(), end)):
            yield Label(rest[1], "far label")  # "people found this helpful"


def _beside(cell: Cell, record: Node) -> Iterator[Label]:
    leaves = cell.leaves() if cell.node.children else [cell.node]
    if not leaves:
        return
    first, last, source = leaves[0], leaves[-1], cell.source
    is_piece = first.start < cell.start or cell.end < last.end
    inline = list(_inline(cell, first.start, last.end)) if is_piece else []
    yield from inline
    opens = not _LETTER_OR_DIGIT.search(source, first.start, cell.start)
    closes = not _LETTER_OR_DIGIT.search(source, cell.end, last.end)
    before, near_before = _next_words(first, -1, record)
    after, near_after = _next_words(last, 1, record) if closes else ("", 0)
    after = "" if after.endswith(COLONS) else after
    has_colon = before.endswith(COLONS)
    is_term = bool(before) and opens and _follows_term(first)
    leads = has_colon or is_term or not after or near_before < near_after
    if before and not leads and near_before == near_after:
        leads = not (cell.found and _opens_with_figure(first, last))
    if before and not opens and (inline or not cell.found):
        yield Label(before, "far label")
    elif before:
        # A caption over a figure is its label, though a unit follows on the figure's own line.
        has_both = cell.found and near_before <= 3 and "\n" not in source[cell.end : last.end + 1]
        near = "label" if has_colon or is_term else "text before" if near_before <= 4 else "far label"
        yield Label(before, near if leads or has_both else "other side")
    if after:
        near = "far label" if near_after > 4 else "unit" if cell.found else "text after"
        yield Label(after, "other side" if before and leads else near)


def _next_words(leaf: Node, step: int, record: Node) -> tuple[str, int]:
    """The short text next to a leaf in its record, and how many texts the element that holds both has."""
    leaves, inside, colon = leaf.flow.leaves, record.holds(leaf), ""
    for position in (leaf.first + step, leaf.first + 2 * step):
        if not 0 <= position < len(leaves):
            break
        other = leaves[position]
        if inside != record.holds(other) or other.size > LONGEST_LABEL:
            break
        text = other.text
        if _IS_VALUE.search(text) and not text.endswith(COLONS):
            break
        if _LETTER.search(text) or text in ("%", "°"):
            shared = leaf.parent
            while shared is not None and not shared.holds(other):
                shared = shared.parent
            if (
                shared is None
                or (not inside and shared.holds(record))
                or (shared is record and record.tag == "tr")
            ):
                return (text, 9) if text.endswith(COLONS) and step < 0 else ("", 0)
            return text + colon, shared.leaf_count
        if _LETTER_OR_DIGIT.search(text):
            break
        colon = ":" * (text in COLONS and step < 0)
    return "", 0


def _follows_term(first: Node) -> bool:
    """The text before is in an element that is made for labels, or of the kind that opens their parent."""
    term, value = first.flow.leaves[first.first - 1], first
    while term.parent and not term.parent.holds(first):
        term = term.parent
    while value.parent and value.parent is not term.parent:
        value = value.parent
    if term.leaf_count > 2 or value.start != first.start or term.parent is None:
        return False
    if term.tag in ("dt", "th", "label"):
        return True
    shown = [child for child in term.parent.children[:40] if child.has_text]
    kinds = [*map(class_kind, shown)]
    return len(shown) > 3 and kinds[0] == class_kind(term) != class_kind(value) and kinds[:2] == kinds[2:4]


def _opens_with_figure(first: Node, last: Node) -> bool:
    parent = next((p for p in first.ancestors() if p.leaf_count > last.stop - first.first + 1), first)
    return parent.flow.text[parent.start].isdigit()
