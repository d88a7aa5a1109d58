"""The words that a page sets near a column, which may name it: headers, labels, units, classes and icons."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from model_scraper.document.cells import Cell
from model_scraper.document.labels import LONGEST_LABEL, NAMING_ATTRIBUTES, TOOLTIPS, Label, icon_of
from model_scraper.document.nodes import COLUMN, Node, one_line
from model_scraper.document.tables import cells_across, header_row, label_of
from model_scraper.records.columns import Column, Sample
from model_scraper.records.proposals import common_edges
from model_scraper.signature.value_selectors import IMAGE, LINK, PLAYERS
from model_scraper.spec.plan import AttributePlan
from model_scraper.words.reading import kinds_in

SHOWN = ("header", "label", "unit")  # cues that a reader sees; the rest are markup
# Matched on the reversed text: marks, then up to four words.
_CLAUSE_BEFORE = re.compile(
    r"(\s?[^\w\s,;|·•]?[\s:：(#=-]{0,4})((?:[^\s\d,;|·•]+\s){0,3}[^\s\d,;|·•]*[^\W\d])"
)
_CLAUSE_AFTER = re.compile(r"\+?\s?(%|°\w?|[/(]?\s?[^\W\d][^\s\d,;|·•)]*(?:\s[^\W\d]+){0,2}2?)")
_REST_OF_PHRASE = re.compile(r"(?: [^\W\d]+){0,2} ([^\W\d]+)\.?")
_TELLING_TAGS = frozenset(("time", "address", "cite", "summary", "code", *PLAYERS))
_FILE_ENDING = re.compile(r"\.(?!s?html?$|php$|aspx?$|jsp$)(\w{2,4})$")
_IS_VALUE = re.compile(r"\d[.,]\d|\d{3}|[$€£]\s?\d")
_NO_WORDS = re.compile(r"[\W\d_]*")


def cues_of(column: Column) -> list[Label]:
    """The cues that most of a column's cells share."""
    if "cues" in column.memo:
        return column.memo["cues"]  # type: ignore[no-any-return]
    pairs = [(cell, record) for cell, record in zip(column.cells, column.sample.records, strict=True) if cell]
    count = 2 if len(column.cells) < 7 else 3
    pairs = pairs[len(pairs) > 3 :: max(1, len(pairs) // count)][:count]
    seen: dict[tuple[str, str], list[Label]] = defaultdict(list)
    for cell, record in pairs:
        own: dict[tuple[str, str], Label] = {}
        for cue in cues_of_cell(column.sample, cell, record):
            # Labels are alike in singular and plural.
            own.setdefault((cue.source, cue.text.casefold()[:4] if cue.source == "unit" else cue.text), cue)
        for key, cue in own.items():
            seen[key].append(cue)
    cues = [
        max(found, key=lambda cue: len(cue.text))._replace(
            strength=sum(c.strength for c in found) / len(pairs)
        )
        for found in seen.values()
        if 2 * len(found) > len(pairs)
    ]
    if not column.present[0].found and not column.address.source:
        edges = common_edges(column)[0], _common_unit(column)
        cues += [Label(edge, "prefix", 0.8) for edge in edges if edge]
    column.memo["cues"] = cues
    return cues


def _common_unit(column: Column) -> str:
    """The word that ends short texts which begin with a figure, as in "1 double bed"."""
    ends = [text.rpartition(" ")[2] for text in column.texts if text[0].isdigit() and len(text) < 30]
    stems = Counter(end[:3] for end in ends if end.isalpha())
    return ends[0] if stems and stems[ends[0][:3]] >= 0.7 * len(column.texts) else ""


def kinds_said(column: Column) -> frozenset[str]:
    """The kinds of value that the column's header or label, or else its own classes, speak of."""
    if "kinds" not in column.memo:
        shown = [cue.text for cue in cues_of(column) if cue.source in SHOWN and cue.strength > 0.8]
        cell = column.present[len(column.present) // 2]
        holders = takewhile(
            lambda node: node.end - node.start <= cell.end - cell.start + 2,
            (cell.node, *cell.node.ancestors()),
        )
        classes = [name for node in holders for name in node.classes[:3]] if not cell.attribute else []
        column.memo["kinds"] = frozenset().union(*map(kinds_in, shown)) or frozenset().union(
            *map(kinds_in, classes)
        )
    return column.memo["kinds"]  # type: ignore[no-any-return]


def label_key(cell: Cell, record: Node) -> str:
    """The words beside one cell, by which cells that only share a position are told apart."""
    cues = () if cell.attribute else _neighbours(cell, record)
    colon = ":" * cell.source[max(0, cell.start - 2) : cell.start].strip().endswith((":", "："))
    return "|".join(colon + cue.text[:4] for cue in cues if cue.strength > 0.7)


def cues_of_cell(sample: Sample, cell: Cell, record: Node) -> list[Label]:
    key = ("cues", *cell[1:5], bool(cell.found), record)
    if key not in sample.memo:
        beside = _of_attribute(cell, record) if cell.attribute else _neighbours(cell, record)
        cues = (*_headers(sample, cell, record), *_markup(sample, cell, record), *beside)
        sample.memo[key] = [cue for cue in cues if cue.text]
    return sample.memo[key]  # type: ignore[no-any-return]


def _lineage(node: Node, record: Node) -> Iterator[Node]:
    """The node and its ancestors inside the record, or inside the heading that it stands in."""
    yield node
    if node is record:
        return
    for parent in node.ancestors():
        if parent.holds(record) and (parent is not record or record.tag[0] == "#"):
            return
        yield parent
        if parent is record:
            return


def _headers(sample: Sample, cell: Cell, record: Node) -> Iterator[Label]:
    for node in _lineage(cell.node, record):
        texts = headers_over(sample, node, record)
        if texts:
            opens = cell.start == node.start and cell.node.flow is node.flow
            whole = (
                cell.attribute or cell.found or opens or 2 * (cell.end - cell.start) >= node.end - node.start
            )
            strength = 1.0 if whole else 0.8
            yield Label(" ".join(texts), "header", strength)
            if len(texts) > 1:
                yield Label(texts[-1], "header", 0.9 * strength)
                yield Label(texts[0], "header", 0.7 * strength)
            return


def headers_over(sample: Sample, node: Node, record: Node) -> tuple[str, ...]:
    row = node.parent
    if row is None:
        return ()
    row = row if node.tag in ("td", "th") else record
    if grid := sample.document.grid_of(row):
        if record.tag == COLUMN:
            return (label_of(grid.slots[row][0]),)
        if headers := grid.headers_of(row, node):
            return headers
    if "header row" not in sample.memo:
        sample.memo["header row"] = header_row(sample.document, sample.everyone)
    texts = sample.memo["header row"]
    if texts and node in (cells := cells_across(sample.document, record)) and len(cells) == len(texts):
        return (texts[cells.index(node)],)
    return ()


def _markup(sample: Sample, cell: Cell, record: Node) -> Iterator[Label]:
    own = cell.node.end - cell.node.start
    size = own if cell.attribute or (cell.found and own < 40) else cell.end - cell.start
    for level, node in enumerate(_lineage(cell.node, record)):
        share = (size + 4) / (node.end - node.start + 4) if node.flow is cell.node.flow else 0.5
        if cell.attribute in (LINK, IMAGE):
            share = 1.0 if level == 0 else min(share, 0.4) if level < 3 else 0.0
        if share < 0.12 or (node is record and level):
            return
        if node not in sample.memo:
            sample.memo[node] = [name for name in _names_of(node, sample.plans) if name[0]]
        for text, source in sample.memo[node]:
            if source != "icon" or share > 0.3:
                yield Label(text, source, min(1.0, 0.3 + share))


@lru_cache(maxsize=16384)
def _says_something(name: str, plans: tuple[AttributePlan, ...]) -> bool:
    return any(plan.name.match(name) for plan in plans)


def _names_of(node: Node, plans: tuple[AttributePlan, ...]) -> Iterator[tuple[str, str]]:
    siblings = node.parent.children if node.parent else []
    if 1 < len(siblings) < 30 and node in siblings and (at := siblings.index(node)):
        before = siblings[at - 1]
        yield (before.text[:LONGEST_LABEL] if before.flow is not node.flow else icon_of(before)), "icon"
    if node.tag[0] == "#":
        return
    yield from (
        (name, "class") for name in node.classes[:8] if len(name) > 2 and _says_something(name, plans)
    )
    if node.tag in _TELLING_TAGS or "-" in node.tag:
        yield "date" if node.tag == "time" else node.tag, "class"
    for name, value in ((str(n), str(v)) for n, v in node.element.items()):
        if name in NAMING_ATTRIBUTES or name in ("id", "rel", "headers", "name", "property"):
            yield re.sub(r"\d+", "", value[:80]), "property" if name in NAMING_ATTRIBUTES else "class"
        elif name in TOOLTIPS and value != node.text:
            yield re.sub(r"[\d.,]+", "", value[:80]), "property"
        elif name == "href":
            yield from ((word, "path") for word in _path_words(value))
        elif (
            name.startswith("data-") and value.replace("-", "").replace("_", "").isalpha() and len(value) < 30
        ):
            yield value, "class"


def _path_words(href: str) -> list[str]:
    path = href.partition("//")[2].partition("/")[2] if "//" in href[:8] else href
    parts = re.split(r"[/?&=:.]", path[:200])
    return [part for part in parts if 2 < len(part) < 24 and not _NO_WORDS.fullmatch(part)][:6]


def _of_attribute(cell: Cell, record: Node) -> Iterator[Label]:
    node = cell.node
    if cell.attribute == LINK:
        inner = next(filter(None, map(icon_of, node.children[:1])), "")
        words = node.text[:LONGEST_LABEL].lstrip("0123456789,. ")  # "61 comments"
        yield Label(words, "label", 1.0) if node.end > node.start else Label(inner, "icon", 1.0)
        if ending := _FILE_ENDING.search(cell.source.partition("?")[0]):
            yield Label(ending[1], "property", 1.0)
    elif cell.attribute == IMAGE:
        yield from (Label(word, "path", 1.0) for word in _path_words(re.sub(r"[-_]", "/", cell.source)))
    elif cell.attribute.startswith("data-"):
        yield Label(cell.attribute[5:], "property", 1.0)
    if cell.found:
        yield from _inline(cell, 0, len(cell.source))
    if node.end > node.start:
        yield from _neighbours(Cell(node.flow.text, node.start, node.end, node), record)


def _inline(cell: Cell, start: int, end: int) -> Iterator[Label]:
    """The words beside a cell in its own text."""
    backwards = cell.source[max(start, cell.start - 2 * LONGEST_LABEL) : cell.start][::-1]
    before = _CLAUSE_BEFORE.match(backwards)
    after = _CLAUSE_AFTER.match(cell.source, cell.end, end) if cell.found else None
    # In "3 beds 2 baths", "beds" is the unit of the 3.
    if before and not (after and backwards[before.end() :].lstrip()[:1].isdigit() and ":" not in before[1]):
        # In "Received: Wed 11 Nov", the label ends at the colon.
        words = (re.split("[:：]", before[2], maxsplit=1)[-1] or before[2])[::-1].split()
        yield Label(" ".join(words), "label", 1.0)
        yield Label(words[-1] if len(words) > 1 else "", "label", 0.9)
    if after and cell.source[after.end() : after.end() + 1] != ":" and not after[1].endswith(":"):
        yield Label(one_line(after[1]), "unit", 1.0)
        if rest := _REST_OF_PHRASE.fullmatch(cell.source, after.end(), end):  # "people found this helpful"
            yield Label(rest[1], "unit", 0.7)


def _neighbours(cell: Cell, record: Node) -> Iterator[Label]:
    node = cell.node
    leaves = cell.leaves() if node.children else [node]
    if not leaves:
        return
    first, last = leaves[0], leaves[-1]
    inline = list(_inline(cell, first.start, last.end))
    yield from inline
    source = cell.source
    opens = not any(map(str.isalnum, source[first.start : cell.start])) or bool(cell.found and not inline)
    closes = not any(map(str.isalnum, source[cell.end : last.end]))
    before, near_before = _next_words(first, -1, record) if opens or cell.found else ("", 0)
    after, near_after = _next_words(last, 1, record) if closes else ("", 0)
    if after.endswith((":", "：")):
        after = ""
    leads = before.endswith((":", "：")) or not after or near_before < near_after
    if before and after and near_before == near_after and not leads:
        leads = not (cell.found and _opens_with_figure(first, last))
    if before:
        # A caption over a figure is its label, though a unit follows on the figure's own line.
        is_caption = near_before <= 3 and not before[0].isdigit()
        has_both = cell.found and is_caption and "\n" not in source[cell.end : last.end + 1]
        yield Label(before, "label", (1.0 if leads or has_both else 0.3) * _fade(near_before, before))
    if after:
        yield Label(
            after, "unit", (0.3 if before and leads else 1.0 if cell.found else 0.6) * _fade(near_after, "")
        )


def _fade(texts_in_reach: int, label: str) -> float:
    return 1.0 if texts_in_reach <= 4 or label.endswith((":", "：")) else 0.75


def _next_words(leaf: Node, step: int, record: Node) -> tuple[str, int]:
    """The short text next to a leaf in its record, and how many texts the element that holds both has."""
    leaves = leaf.flow.leaves
    for position in (leaf.first + step, leaf.first + 2 * step):
        if not 0 <= position < len(leaves):
            break
        other = leaves[position]
        inside = record.holds(leaf)
        if inside != record.holds(other) or other.end - other.start > LONGEST_LABEL:
            break
        text = other.text
        if _IS_VALUE.search(text) and not text.endswith((":", "：")):
            break
        if any(map(str.isalpha, text)) or text in ("%", "°"):
            shared = next(parent for parent in leaf.ancestors() if parent.holds(other))
            if (not inside and shared.holds(record)) or (shared is record and record.tag == "tr"):
                return (text, 9) if text.endswith(":") and step < 0 else ("", 0)
            return text, shared.stop - shared.first
        if any(map(str.isdigit, text)):
            break
    return "", 0


def _opens_with_figure(first: Node, last: Node) -> bool:
    parent = next((p for p in first.ancestors() if p.stop - p.first > last.stop - first.first + 1), first)
    return parent.text[:1].isdigit()
