"""Read records by a signature's layouts. Inference ends here too, so both ways give the same records."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any
from urllib.parse import unquote

from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.nodes import COLUMN, Node, Taken
from model_scraper.document.tables import cells_across
from model_scraper.signature.model import Layout
from model_scraper.signature.prices import may_be_replaced, paid_instead, paid_price
from model_scraper.signature.reading import Formats, read_cells
from model_scraper.signature.record_selectors import RecordSelector, replies_in, without_figures
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.currencies import currency_code

_UNPROVEN: Mapping[str, Formats] = {}
_ELLIPSES = ("...", "…", "..>")


@dataclass(eq=False, slots=True)
class Row:
    """One record: its place, its values, and the cells that they were read from."""

    node: Node
    values: dict[str, Any]
    cells: dict[str, list[Cell]]


def first_cells(rows: list[Row], key: str) -> list[Cell]:
    """An attribute's cell in each row that has one."""
    return [row.cells[key][0] for row in rows if key in row.cells]


def extract_rows(
    document: Document,
    layouts: Iterable[Layout],
    plans: tuple[AttributePlan, ...],
    formats: Mapping[str, Formats] = _UNPROVEN,
) -> tuple[list[Row], int]:
    """The whole records in page order, and how many places the record selectors found."""
    rows: list[Row] = []
    places = set()
    origins: dict[Row, int] = {}
    sources = [(layout, selector) for layout in layouts for selector in layout.records]
    for number, (layout, selector) in enumerate(sources):
        nodes = entries_of(document, layout, selector)
        places |= {node.index for node in nodes}
        found = whole_rows(document, nodes, dict(layout.values), plans, formats)
        if selector.threaded:
            found = _without_borrowed(document, found, plans)
        if len(sources) > 1:
            origins |= dict.fromkeys(found, number)
        rows += found
    if len(sources) > 1:
        rows = _without_copies(_without_overlaps(rows), origins)
    return rows, len(places)


def entries_of(document: Document, layout: Layout, selector: RecordSelector) -> list[Node]:
    """What one of a layout's record selectors finds, less the list's header rows."""
    nodes = selector.find(document)
    return [n for n in nodes if not _is_header(document, n, layout.header)] if layout.header else nodes


def left_out(
    document: Document,
    layouts: Iterable[Layout],
    plans: tuple[AttributePlan, ...],
    rows: list[Row],
    places: int,
) -> dict[str, int]:
    """For each required attribute, the entries that look like records and were dropped for lack of it."""
    if len(rows) >= places:
        return {}
    given = Taken([row.node for row in rows])
    is_pair = sum(not plan.attribute.is_absent for plan in plans) == 2  # of an example, both are needed
    required = [plan.key for plan in plans if plan.required and (is_pair or not plan.from_example)]
    lacking: dict[int, str] = {}
    for layout in layouts:
        nodes = [n for one in layout.records for n in entries_of(document, layout, one) if n not in given]
        for row in read_rows(document, nodes, dict(layout.values), plans):
            absent = [key for key in required if key not in row.cells]
            if len(absent) == 1 and row.cells:
                lacking.setdefault(row.node.index, absent[0])
    return dict(Counter(lacking.values()))


def _without_borrowed(document: Document, rows: list[Row], plans: tuple[AttributePlan, ...]) -> list[Row]:
    """What a record lacks, a selector may find in one of its replies."""
    for row in rows:
        replies = replies_in(document, row.node)
        for key, cells in list(row.cells.items()) if replies else ():
            if any(reply.holds(cells[0].node) for reply in replies):
                row.values[key] = None
                del row.cells[key]
    return [row for row in rows if is_whole(row, plans)]


def _is_header(document: Document, node: Node, header: tuple[str, ...]) -> bool:
    cells = cells_across(document, node)
    return len(cells) == len(header) and without_figures([cell.text for cell in cells]) == header


def _without_copies(rows: list[Row], origins: dict[Row, int]) -> list[Row]:
    """Another part of the page may show a record again. Within one list, equal rows are two records."""
    first = {repr(row.values): row for row in sorted(rows, key=lambda row: -origins[row])}
    originals = ((row, first[repr(row.values)]) for row in rows)
    return [
        row for row, one in originals if origins[row] == origins[one] or row.node.parent is one.node.parent
    ]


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
    document: Document,
    nodes: list[Node],
    selectors: Mapping[str, tuple[ValueSelector, ...]],
    plans: tuple[AttributePlan, ...],
    formats: Mapping[str, Formats] = _UNPROVEN,
) -> list[Row]:
    return [row for row in read_rows(document, nodes, selectors, plans, formats) if is_whole(row, plans)]


def read_rows(
    document: Document,
    nodes: list[Node],
    selectors: Mapping[str, tuple[ValueSelector, ...]],
    plans: tuple[AttributePlan, ...],
    formats: Mapping[str, Formats] = _UNPROVEN,
) -> list[Row]:
    empty = dict.fromkeys(plan.key for plan in plans)
    rows = [Row(node, empty.copy(), {}) for node in nodes]
    for plan in plans:
        lacking = rows
        for selector in selectors.get(plan.key, ()):
            lacking = fill(document, plan, selector, lacking, formats.get(plan.key))
    settle(document, rows, plans, formats)
    return rows


def settle(
    document: Document,
    rows: list[Row],
    plans: tuple[AttributePlan, ...],
    formats: Mapping[str, Formats] = _UNPROVEN,
) -> None:
    """Apply the rules that span a record's values, in a list or on a detail page."""
    plans = tuple(plan for plan in plans if not plan.attribute.is_absent)
    for plan in plans:
        if plan.attribute.type == "bool" and not document.data:  # there, a missing key says nothing
            _settle_absent(plan, rows)
    if (price := paid_price(plans)) and not document.data:
        _take_sale_prices(document, price, rows, formats.get(price.key))
    _take_currency_from_price(document, rows, plans)
    for plan in plans:
        if (lower := plan.above) and not plan.many:
            for row in rows:
                high, low = row.values[plan.key], row.values.get(lower)
                if high is not None and low is not None and not isinstance(low, list) and high <= low:
                    row.values[plan.key] = None
                    del row.cells[plan.key]


def _take_sale_prices(
    document: Document, plan: AttributePlan, rows: list[Row], formats: Formats | None
) -> None:
    key = plan.key
    rows = [row for row in rows if key in row.cells]
    paid = {}
    for row in rows:
        own = row.cells[key][0]
        for cell in paid_instead(document, plan, row.node, own) if may_be_replaced(row.node, own) else ():
            if not any(cells[0].found and cells[0].overlaps(cell) for cells in row.cells.values()):
                paid[row] = cell
                break
    if not paid or any(row.values[key] in plan.attribute.example for row in paid):  # the user wants that one
        return
    cells = [paid.get(row) or row.cells[key][0] for row in rows]
    for row, cell, value in zip(rows, cells, read_cells(document, plan, cells, formats), strict=True):
        if row in paid and value is not None:
            row.cells[key], row.values[key] = [cell], value


def _take_currency_from_price(document: Document, rows: list[Row], plans: tuple[AttributePlan, ...]) -> None:
    price = next((plan.key for plan in plans if plan.plays("price") and not plan.many), "")
    for key in [plan.key for plan in plans if plan.plays("currency") and not plan.many]:
        for row in rows:
            if key not in row.cells and price in row.cells and (sign := row.cells[price][0].found.currency):
                row.values[key] = currency_code(sign, document.language, document.url)
                row.cells[key] = row.cells[price]


def is_whole(row: Row, plans: tuple[AttributePlan, ...]) -> bool:
    if len(row.cells) == len(plans):
        return True
    if plans[0].from_example:
        # An example does not say what is required, but its first value usually tells the record.
        plans = tuple(plan for plan in plans if not plan.attribute.is_absent)
        if len(plans) <= 2:
            return len(row.cells) == len(plans) > 0
        has_first = plans[0].key in row.cells
        return 3 * len(row.cells) >= len(plans) if has_first else 2 * len(row.cells) > len(plans)
    return bool(row.cells) and all(row.values[plan.key] is not None for plan in plans if plan.required)


def fill(
    document: Document,
    plan: AttributePlan,
    selector: ValueSelector,
    rows: list[Row],
    formats: Formats | None = None,
) -> list[Row]:
    """Give the rows what this selector holds, and return those that are still without."""
    found = selector.column(document, [row.node for row in rows])
    values = iter(read_cells(document, plan, list(chain.from_iterable(found)), formats))
    key, count, is_text = plan.key, plan.attribute.count, plan.type.name == "string"
    lacking = []
    for row, cells in zip(rows, found, strict=True):
        if count is None and len(cells) == 1:  # by far the commonest case
            value = next(values)
        else:
            read = [(cell, value) for cell in cells if (value := next(values)) is not None]
            cells, all_values = [cell for cell, _ in read], [value for _, value in read]
            is_read = read and (count is None or len(read) in count)
            value = None if not is_read else all_values[0] if count is None else all_values
        if value is None:
            lacking.append(row)
            continue
        if is_text and count is None and value.endswith(_ELLIPSES):
            value = _in_full(document, row.node, value)
        row.cells[key] = cells
        row.values[key] = value
    return lacking


def _in_full(document: Document, record: Node, text: str) -> str:
    """A text that is cut short often stands whole in a tooltip, and a file's name in its link."""
    opening = text.rstrip(".…> ")
    nodes = (record, *document.descendants(record))
    tooltips = (
        " ".join(value.split())
        for node in nodes
        for name in ("title", "aria-label", "alt", "content", "data-title")
        if (value := node.get(name))
    )
    files = (unquote(href) for node in nodes if (href := node.get("href")))
    longer = (whole for whole in chain(tooltips, files) if len(whole) > len(opening) > 3)
    return next((whole for whole in longer if whole.startswith(opening) and not whole.startswith(text)), text)


def _settle_absent(plan: AttributePlan, rows: list[Row]) -> None:
    """Where a badge only ever says one thing, a record without it says the other."""
    if plan.many:
        return
    said = {row.values[plan.key] for row in rows} - {None}
    if plan.attribute.conditions.regexes or (plan.attribute.hints and not said):
        absent: bool | None = False
    else:
        absent = not said.pop() if len(said) == 1 else None
    for row in rows:
        if row.values[plan.key] is None:
            row.values[plan.key] = absent
