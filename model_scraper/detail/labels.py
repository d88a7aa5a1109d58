"""The labels that a reader sees, and the value that each one introduces."""

from __future__ import annotations

import re
from itertools import islice, takewhile

from model_scraper.detail.facts import MARKUP, Facts, span_of
from model_scraper.detail.regions import (
    FOREIGN,
    Regions,
    is_heading,
    is_outermost,
    section_after,
    siblings_after,
)
from model_scraper.detail.words import AGENT_WORDS
from model_scraper.document import Document
from model_scraper.document.cells import Cell, cell_of, tidy
from model_scraper.document.flags import BLOCKS, BOLD, CONTROL, HEADING, LINK
from model_scraper.document.labels import Label, labelled_values
from model_scraper.document.nodes import TEXT, Node, class_kind
from model_scraper.document.tables import Grid, is_grid, label_of, value_in
from model_scraper.values.text import COLONS

LONGEST_LABEL = 50
_LABEL_CLASS = re.compile("label|key|term|caption|title|head", re.IGNORECASE)
_BRACKETED = re.compile(r"[【\[]([^\d】\]]{1,20})[】\]]\s*(?=\S)")
_DASHED = re.compile(r"((?:[^\W\d]+ ){0,2}[^\W\d]+) [-–—] (?=\S)")
_PREFIX = re.compile(
    r"((?:[^\W\d]+\.? ){1,3})[#№]?(?=[^\s\d]{0,8}\d)"
    rf"|((?:[^\W\d]+ ){{0,2}}(?:{AGENT_WORDS.replace(', ', '|')}) )",
    re.IGNORECASE,
)
_FIELDS = ("select", "input", "textarea")
_LONGEST_PREFIXED = 60
_LONGEST_LINE = 2000
_MOST_SIBLINGS = 200


def read_labels(document: Document, regions: Regions, nodes: list[Node], facts: Facts) -> None:
    lines: set[tuple[int, int]] = set()
    for node in nodes:
        if not node.has_text:
            continue
        if node.tag != "dl" and is_grid(node):
            _read_grid(document.grid(node), facts)
        if node.parent and is_outermost(node) and _may_be_label(node):
            _read_beside(regions, node, facts)
        if not node.children:
            _read_within(node, facts, lines)
        if node.tag == "tr" and node is nodes[0]:
            _read_row(document, node, facts)
    _read_tabs(document, nodes, facts)


def _may_be_label(node: Node) -> bool:
    if node.size > LONGEST_LABEL or node.leaf_count > 3:
        return False
    if node.tag == "tr" and len(node.children) > 1:
        return False
    text = node.flow.text[node.start : node.end]
    worded = any(map(str.isalpha, text)) and not text[0].isdigit()
    return worded and not any(mark in text[:-2] for mark in ":：\n")


def _read_beside(regions: Regions, label: Node, facts: Facts) -> None:
    """A label that is an element of its own names what follows it, or the figure above it."""
    assert label.parent is not None
    shown = [n for n in islice(label.parent.children, 8) if _has_words(n) and n.flow is label.flow]
    paired = len(shown) == 2 and len(label.parent.children) < 8
    if paired and shown[1] is label and any(map(str.isdigit, shown[0].text[:3])):
        facts.name(cell_of(shown[0]), Label(label.text, "caption"))
    value = next((n for n in siblings_after(label) if _has_words(n) or _is_valueless(label, n)), None)
    if value is None or _is_valueless(label, value) or regions.kind_of(value) == FOREIGN:
        return
    source = _kind_of_label(label, value, paired)
    if not source:
        return
    named = Label(label.text.strip(" :：•"), source)
    if source == "label" and (own := cell_of(label)):
        facts.at(own).is_label = True
    rest = takewhile(lambda n: _continues(label, value, n), islice(siblings_after(value), _MOST_SIBLINGS))
    last = [value, *filter(_has_words, rest)][-1]
    if (cell := span_of(value, last)) and (cell := tidy(cell, cell.start, cell.end)):
        facts.name(cell, named)
        if source in ("label", "pair") and label.flow is value.flow:
            _hand_over(facts, label.start, cell)
        if value is not last and value.tag == "a":
            facts.name(cell_of(value), named.faded(0.9))
        if (line_end := cell.source.find("\n", cell.start, cell.end)) > 0:
            facts.name(tidy(cell, cell.start, line_end), named.faded(0.85))
    if label.tag in BLOCKS and label.tag not in ("td", "th", "dt"):
        members = takewhile(lambda n: regions.kind_of(n) != FOREIGN, section_after(label))
        if section := list(islice(members, _MOST_SIBLINGS)):
            sure = source != "neighbour"
            facts.name(span_of(section[0], section[-1]), Label(named.text, "section", 1.0 if sure else 0.7))


def _is_valueless(label: Node, node: Node) -> bool:
    """Whether it is a form's field, or a blank cell, after which stands another label or its value."""
    if node.tag not in ("td", "dd") or node.has_text or node.parent is None:
        return node.tag in _FIELDS
    return label.tag == "dt" or (label.tag in ("td", "th") and len(node.parent.children) > 3)


def _has_words(node: Node) -> bool:
    return node.size > 2 or (node.has_text and node.text.strip(":：-–|•·, ") != "")


def _kind_of_label(label: Node, value: Node, paired: bool) -> str:
    leaf = label.flow.leaves[label.first]
    colon = label.flow.text[label.end - 1 : label.end + 2]
    if value.tag in ("th", "dt") or value.text[:LONGEST_LABEL].endswith(COLONS):
        return ""
    if label.tag in ("dt", "th") or ":" in colon or "：" in colon:
        return "label"
    if any(text.flags & (LINK | HEADING) == LINK for text in label.leaves) or (
        label.tag == "li" and value.tag == "li" and not paired
    ):
        return ""
    if leaf.flags & HEADING or is_heading(label) or leaf.flags & CONTROL:
        return "heading"
    if paired or leaf.flags & BOLD or label.tag == "label" or _LABEL_CLASS.search(" ".join(label.classes)):
        return "pair"
    return "neighbour"


def _continues(label: Node, value: Node, node: Node) -> bool:
    """More of the value: a further ``dd``, or the rest of the line up to the next label."""
    if value.tag in BLOCKS:
        return value.tag == node.tag == "dd"
    if node.tag == "br":
        return node.flow.text[node.start - 1 : node.start] == ","  # an address goes on in the next line
    if node.tag in BLOCKS or (label.tag != TEXT and class_kind(node) == class_kind(label)):
        return False
    return not (node.has_text and re.search("[:：](?!\\d|//)|[|·•]", node.text[:LONGEST_LABEL]))


def _read_within(leaf: Node, facts: Facts, lines: set[tuple[int, int]]) -> None:
    """Labels that share a text with their values: ``Size: M``, ``【Size】M``, ``Ref. 104``, ``By Ann``."""
    cell = Cell(leaf.flow.text, leaf.start, leaf.end, leaf)
    text = cell.raw
    if ":" in text[1:-1] or "：" in text[1:-1]:
        line = cell.line(_LONGEST_LINE)
        if (id(line.source), line.start) not in lines:
            lines.add((id(line.source), line.start))
            for label, (start, end) in labelled_values(line).items():
                value = tidy(line, start, end)
                if value and value.start < line.end:
                    facts.name(value, Label(label, "label"))
                    _hand_over(facts, line.source.rfind(label, line.start, value.start), value)
    elif bracketed := _BRACKETED.match(text):
        facts.name(cell.part(cell.start + bracketed.end(), cell.end), Label(bracketed[1], "label"))
    elif len(text) <= _LONGEST_PREFIXED and (dashed := _DASHED.match(text)):
        facts.name(cell.part(cell.start + dashed.end(), cell.end), Label(dashed[1], "prefix"))
    elif len(text) <= _LONGEST_PREFIXED and (prefix := _PREFIX.match(text)):
        value = cell.part(cell.start + prefix.end(), cell.end)
        facts.name(value, Label(prefix[0].strip(), "prefix"))
        if prefix[2] or "." in prefix[0]:
            _hand_over(facts, cell.start, value)


def _hand_over(facts: Facts, start: int, value: Cell) -> None:
    """What the markup calls a label and its value together, it calls the value."""
    for end in (value.end, value.end + 1):
        if (whole := facts.by_span.get((id(value.source), start, end))) and not whole.items:
            facts.name(value, *(named for named in whole.labels if named.source in MARKUP))
            if "\n" not in value.raw:
                whole.labels = [named for named in whole.labels if named.source not in MARKUP]
                whole.is_label = not whole.labels


def _read_grid(grid: Grid, facts: Facts) -> None:
    body = grid.body(with_totals=True)
    if grid.headers and (grid.is_pairs or grid.width > 2 or grid.slots[grid.head[-1]][-1].tag != "td"):
        # Under a header, one row describes the subject; many rows are other things.
        source = "label" if grid.is_pairs else "header" if len(body) == 1 else "column"
        for row in body[:_MOST_SIBLINGS]:
            for headers, slot in zip(grid.headers, grid.slots[row], strict=False):
                facts.name(value_in(slot), Label(" ".join(headers), source))
    for above, row in zip(grid.rows, grid.rows[1:], strict=False):
        if len(above.children) == 1 and len(row.children) == 2 and _may_be_label(above):
            group = f"{above.text} {label_of(row.children[0])}"
            facts.name(cell_of(row.children[1]), Label(group[: 2 * LONGEST_LABEL], "group"))


def _read_row(document: Document, row: Node, facts: Facts) -> None:
    """A row that is a record by itself has its table's headers for labels."""
    grid = document.grid_of(row)
    for headers, slot in zip(grid.headers, grid.slots[row], strict=False) if grid else ():
        facts.name(value_in(slot), Label(" ".join(headers), "header"))


def _read_tabs(document: Document, nodes: list[Node], facts: Facts) -> None:
    """A tab names the panel that it opens."""
    tabs = {}
    for node in document.nodes[nodes[0].index : nodes[0].last] if nodes else ():
        if node.tag in ("a", "button", "li") and 0 < node.size <= LONGEST_LABEL:
            href = node.get("href") or ""
            tabs[node.get("aria-controls") or (href[1:] if href[:1] == "#" else "")] = node.text
    tabs.pop("", None)
    for node in nodes if tabs else ():
        if label := tabs.get(node.get("id") or ""):
            facts.name(cell_of(node), Label(label, "section", 0.9))
