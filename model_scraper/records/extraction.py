"""Read records by a signature's templates. Inference ends here too, so both ways give the same records."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from model_scraper.page.outline import Node
from model_scraper.records.addresses import Address
from model_scraper.records.cells import Cell
from model_scraper.records.cues import cells_across
from model_scraper.records.reading import read_cells
from model_scraper.records.rules import replies_in, without_figures
from model_scraper.records.scene import COLUMN, Scene, Taken
from model_scraper.records.signature import Template
from model_scraper.records.wishes import Wish
from model_scraper.values.currencies import currency_code

_ELLIPSES = ("...", "…")


@dataclass(eq=False)
class Row:
    """One record: its place, its values, and the cells that they were read from."""

    node: Node
    values: dict[str, Any]
    cells: dict[str, list[Cell]]


def extract_rows(
    scene: Scene, templates: Iterable[Template], wishes: tuple[Wish, ...]
) -> tuple[list[Row], int]:
    """The whole records in page order, and how many places the rules found."""
    rows: list[Row] = []
    places = set()
    origins: dict[Row, int] = {}
    sources = [(template, rule) for template in templates for rule in template.rules]
    for number, (template, rule) in enumerate(sources):
        nodes = rule.find(scene)
        if template.header:
            nodes = [node for node in nodes if not _is_header(scene, node, template.header)]
        places |= {node.index for node in nodes}
        found = whole_rows(scene, nodes, dict(template.values), wishes)
        if rule.threaded:
            found = _without_borrowed(scene, found, wishes)
        if len(sources) > 1:
            origins |= dict.fromkeys(found, number)
        rows += found
    if len(sources) > 1:
        # Another part of the page may repeat a record; within one list, equal rows are the site's own.
        rows = _without_overlaps(rows)
        first = {repr(row.values): origins[row] for row in sorted(rows, key=lambda row: -origins[row])}
        rows = [row for row in rows if first[repr(row.values)] == origins[row]]
    return rows, len(places)


def left_out(
    scene: Scene, templates: Iterable[Template], wishes: tuple[Wish, ...], rows: list[Row]
) -> dict[str, int]:
    """For each required attribute, the entries that look like records and were dropped for lack of it."""
    given = Taken([row.node for row in rows])
    required = [wish.key for wish in wishes if wish.required and not wish.loose]
    lacking: dict[int, str] = {}
    for template in templates:
        nodes = [node for rule in template.rules for node in rule.find(scene) if node not in given]
        nodes = [node for node in nodes if not (template.header and _is_header(scene, node, template.header))]
        for row in read_rows(scene, nodes, dict(template.values), wishes):
            absent = [key for key in required if key not in row.cells]
            if len(absent) == 1 and row.cells:
                lacking.setdefault(row.node.index, absent[0])
    return dict(Counter(lacking.values()))


def _without_borrowed(scene: Scene, rows: list[Row], wishes: tuple[Wish, ...]) -> list[Row]:
    """What a record lacks, an address may find in one of its replies."""
    for row in rows:
        replies = replies_in(scene, row.node)
        for key, cells in list(row.cells.items()) if replies else ():
            if any(reply.holds(cells[0].node) for reply in replies):
                row.values[key] = None
                del row.cells[key]
    return [row for row in rows if is_whole(row, wishes)]


def _is_header(scene: Scene, node: Node, header: tuple[str, ...]) -> bool:
    cells = cells_across(scene, node)
    return len(cells) == len(header) and without_figures([cell.text for cell in cells]) == header


def _without_overlaps(rows: list[Row]) -> list[Row]:
    """Of records inside each other the outer one stays, unless it holds several."""
    rows = sorted(rows, key=lambda row: (row.node.index, -row.node.last))
    kept: list[Row] = []
    for position, row in enumerate(rows):
        inner = [other.node for other in rows[position + 1 : position + 4] if row.node.holds(other.node)]
        holds_several = any(not inner[0].holds(node) for node in inner)
        if row.node.tag == COLUMN or (
            not holds_several and (not kept or row.node.index >= kept[-1].node.last)
        ):
            kept.append(row)
    return kept


def whole_rows(
    scene: Scene, nodes: list[Node], addresses: Mapping[str, tuple[Address, ...]], wishes: tuple[Wish, ...]
) -> list[Row]:
    return [row for row in read_rows(scene, nodes, addresses, wishes) if is_whole(row, wishes)]


def read_rows(
    scene: Scene, nodes: list[Node], addresses: Mapping[str, tuple[Address, ...]], wishes: tuple[Wish, ...]
) -> list[Row]:
    rows = [Row(node, dict.fromkeys(wish.key for wish in wishes), {}) for node in nodes]
    for wish in wishes:
        lacking = rows
        for address in addresses.get(wish.key, ()):
            lacking = _fill(scene, wish, address, lacking)
        if wish.attribute.type == "bool":
            _settle_absent(wish, rows)
    _take_currency_from_price(scene, rows, wishes)
    for wish in wishes:
        if (lower := wish.above) and not wish.many:
            for row in rows:
                high, low = row.values[wish.key], row.values.get(lower)
                if high is not None and low is not None and not isinstance(low, list) and high <= low:
                    row.values[wish.key] = None
                    del row.cells[wish.key]
    return rows


def _take_currency_from_price(scene: Scene, rows: list[Row], wishes: tuple[Wish, ...]) -> None:
    price = next((wish.key for wish in wishes if wish.plays("price") and not wish.many), "")
    for key in [wish.key for wish in wishes if wish.plays("currency") and not wish.many]:
        for row in rows:
            if key not in row.cells and price in row.cells and (sign := row.cells[price][0].found.currency):
                row.values[key] = currency_code(sign, scene.language, scene.page.url)
                row.cells[key] = row.cells[price]


def is_whole(row: Row, wishes: tuple[Wish, ...]) -> bool:
    if wishes[0].loose:
        # An example does not say what is required, but its first value usually tells the record.
        if len(wishes) <= 2:
            return len(row.cells) == len(wishes)
        has_first = wishes[0].key in row.cells
        return 3 * len(row.cells) >= len(wishes) if has_first else 2 * len(row.cells) > len(wishes)
    return bool(row.cells) and all(row.values[wish.key] is not None for wish in wishes if wish.required)


def _fill(scene: Scene, wish: Wish, address: Address, rows: list[Row]) -> list[Row]:
    """Give the rows what this address holds, and return those that are still without."""
    found = [address.cells(scene, row.node) for row in rows]
    values = iter(read_cells(scene, wish, [cell for cells in found for cell in cells]))
    key, count, is_text = wish.key, wish.attribute.count, wish.attribute.type == "string"
    lacking = []
    for row, cells in zip(rows, found, strict=True):
        read = [(cell, value) for cell in cells if (value := next(values)) is not None]
        if not read or (count is not None and len(read) not in count):
            lacking.append(row)
            continue
        row.cells[key] = [cell for cell, _ in read]
        value = read[0][1]
        if count is not None:
            value = [value for _, value in read]
        elif is_text and value.endswith(_ELLIPSES):
            value = _in_full(scene, row.node, value)
        row.values[key] = value
    return lacking


def _in_full(scene: Scene, record: Node, text: str) -> str:
    """A text that is cut short often stands whole in a tooltip."""
    opening = text.rstrip(".… ")
    tooltips = (
        " ".join(value.split())
        for node in scene.nodes[record.index : record.last]
        for name in ("title", "aria-label", "alt", "content", "data-title")
        if (value := node.get(name))
    )
    return next(
        (whole for whole in tooltips if len(whole) > len(opening) > 3 and whole.startswith(opening)), text
    )


def _settle_absent(wish: Wish, rows: list[Row]) -> None:
    """Where a badge only ever says one thing, a record without it says the other."""
    if wish.many:
        return
    said = {row.values[wish.key] for row in rows} - {None}
    if wish.attribute.conditions.regexes or (wish.attribute.hints and not said):
        absent: bool | None = False
    else:
        absent = not said.pop() if len(said) == 1 else None
    for row in rows:
        if row.values[wish.key] is None:
            row.values[wish.key] = absent
