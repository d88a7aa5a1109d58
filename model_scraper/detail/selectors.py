"""From a chosen value to the selector that is least likely to give a wrong one on another page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from model_scraper.detail.candidates import Candidate, key_of
from model_scraper.detail.facts import SHOWN
from model_scraper.document import Document, Element
from model_scraper.document.cells import Cell
from model_scraper.document.declared import Datum
from model_scraper.document.figures import dates_in, numbers_in
from model_scraper.document.nodes import Node, class_kind
from model_scraper.signature import text_ops as ops
from model_scraper.signature.page_selectors import (
    Between,
    Declared,
    PagePath,
    Side,
    elements_at,
    label_beside,
)
from model_scraper.signature.reading import Formats, read_cells
from model_scraper.signature.sources import read_source
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec.plan import AttributePlan

_STEADY_NAME = re.compile(r"(?!.*(?:[-_]\d\d+$|active|selected|disabled|stock|sale))[\w:/.-]+")
_PLAIN_TAG = re.compile(r"[a-z][a-z0-9-]*")
_SIDES: tuple[Side, ...] = ("before", "after", "icon")
_LEVELS = 3
_LONGEST_LEAD = 40
_NAMED = 0.3

Ops = tuple[ops.TextOp, ...]


def selector_of(
    document: Document, plan: AttributePlan, candidate: Candidate, data: Sequence[Datum] | None = None
) -> ValueSelector | None:
    """None where no selector gives just this value. ``data`` is that of a nested record."""
    for selector in _proposals(document, plan, candidate):
        value, cells = read_by(document, plan, selector, data=data)
        if cells and key_of(value) == candidate.key and cells[0].node is candidate.cells[0].node:
            return selector
    return None


def read_by(
    document: Document,
    plan: AttributePlan,
    selector: ValueSelector,
    formats: Formats | None = None,
    data: Sequence[Datum] | None = None,
) -> tuple[object, list[Cell]]:
    """The value with its cells, or None with none."""
    if data is not None and isinstance(selector.node, Declared):
        cells = selector.node.cells_in(document, data, selector.every)
        for op in selector.ops:
            cells = [part for cell in cells for part in op.apply(document, cell)]
    else:
        cells = selector.cells(document, document.root)
    if plan.kind in ("number", "date"):
        cells = [cell for cell in cells if cell.found]
    read = [
        pair
        for pair in zip(read_cells(document, plan, cells, formats), cells, strict=True)
        if pair[0] is not None
    ]
    if not read or plan.attribute.count is None:
        return (read[0][0], [read[0][1]]) if read else (None, [])
    values = [value for value, _ in read]
    values = list(dict.fromkeys(values)) if plan.kind in ("link", "image") else values
    return (values, [cell for _, cell in read]) if len(values) in plan.attribute.count else (None, [])


def xpath_of(element: Element) -> str:
    """By tags, and by names that a site's pages share; never by position."""
    return "".join(f"/{_step(step)}" for step in (*reversed([*element.iterancestors()]), element))


def _step(element: Element) -> str:
    tag = element.tag if _PLAIN_TAG.fullmatch(element.tag) else "*"
    if _STEADY_NAME.fullmatch(name := element.get("itemprop", "")):
        return f"{tag}[@itemprop='{name}']"
    classes = element.get("class", "").split() if tag not in ("html", "body") else []
    name = next(filter(_STEADY_NAME.fullmatch, classes), "")
    return f"{tag}[contains(@class,'{name}')]" if name else tag


def _proposals(document: Document, plan: AttributePlan, candidate: Candidate) -> Iterator[ValueSelector]:
    """First those that a label guards, and then those that only a place does."""
    fact, cell = candidate.fact, candidate.cells[0]
    if fact.datum:
        whole = cell._replace(start=0, end=len(cell.source), found=None)
        for cuts in _cuts(document, plan, whole, cell):
            yield ValueSelector(Declared(fact.datum.source, fact.datum.path), "", cuts, plan.many)
        return
    source = cell.attribute
    holders = [node for node in islice(cell.node.lineage(), _LEVELS + 1) if node.is_element]
    wholes = {node: one for node in holders[: 1 if source else None] if (one := read_source(node, source))}
    naming = [
        text
        for text, origin, _ in fact.labels
        if origin in (*SHOWN, "icon") and plan.name.match(text) > _NAMED
    ]
    for node, whole in wholes.items() if naming else ():
        xpath, cuts_of = xpath_of(node.element), _cuts(document, plan, whole, cell, candidate.cells[-1])
        for side in _SIDES:
            if (label := label_beside(node, side)) in naming:
                yield from (ValueSelector(PagePath(xpath, label, side), source, cuts) for cuts in cuts_of)
        worded = (cuts for cuts in cuts_of if cuts and _is_guard(cuts[0], plan))
        yield from (ValueSelector(PagePath(xpath), source, cuts, True) for cuts in worded)
    for node, whole in wholes.items():
        if plan.many:
            each = _cuts(document, plan, whole, cell)
            yield from (ValueSelector(PagePath(xpath_of(node.element)), source, cuts, True) for cuts in each)
        place = _place_of(document, node, any(label.source == "breadcrumb" for label in fact.labels))
        yield from (
            ValueSelector(place, source, cuts)
            for cuts in _cuts(document, plan, whole, cell, candidate.cells[-1])
        )


def _place_of(document: Document, node: Node, from_the_end: bool) -> PagePath:
    xpath = xpath_of(node.element)
    alike = elements_at(document, xpath)
    position = alike.index(node.element)
    if from_the_end:
        return PagePath(xpath, position=position - len(alike))
    return PagePath(xpath, position=position, among=len(alike))


def _is_guard(op: ops.TextOp, plan: AttributePlan) -> bool:
    words = op.before if isinstance(op, Between) else op.word if isinstance(op, ops.ByWord) else ""
    return plan.name.match(words.strip()) > _NAMED


def _cuts(
    document: Document, plan: AttributePlan, whole: Cell, cell: Cell, last: Cell | None = None
) -> list[Ops]:
    """The ways from an element's text to the cell; for a list, to all the cells up to ``last``."""
    span = cell._replace(end=max(cell.end, last.end)) if last and last.source is cell.source else cell
    parts: list[Ops] = [(), *_parts(document, plan, whole, span)]
    if plan.many and span.end > cell.end:
        each = {"number": ops.EachNumber(), "date": ops.EachDate()}.get(plan.kind, ops.EachPiece())
        return [(*cuts, each) for cuts in parts]
    if plan.kind not in ("number", "date"):
        return [*parts, *([(ops.EachPiece(),)] * plan.many)]
    figures = (numbers_in if plan.kind == "number" else dates_in)(document, whole)
    nth = ops.NthNumber if plan.kind == "number" else ops.NthDate
    beside = (
        ops.ByWord(plan.kind, "after", ops.word_after(cell)),
        ops.ByWord(plan.kind, "before", ops.word_before(cell)),
    )
    places = [(nth(at),) for at, figure in enumerate(figures) if figure.overlaps(cell)]
    return [
        *((op,) for op in beside if _is_guard(op, plan)),
        *places,
        *((*cuts, nth(0)) for cuts in parts[1:]),
    ]


def _parts(document: Document, plan: AttributePlan, whole: Cell, cell: Cell) -> Iterator[Ops]:
    if cell.source != whole.source or cell.attribute in ("class", "id"):
        yield (ops.Matching(re.escape(cell.text), False),)
        return
    if (whole.start, whole.end) == (cell.start, cell.end):
        return
    if cell.attribute and "/" in whole.source[: cell.start]:
        yield (ops.Matching(r"\w+$", False),)  # a term of schema.org
    yield from ((ops.Matching(one.source, not one.picks),) for one in plan.attribute.conditions.regexes)
    shown = [child for child in whole.node.children if child.has_text and child.is_element]
    edges = (edge for edge in (*shown[:1], *shown[-1:]) if edge.end <= cell.start or edge.start >= cell.end)
    lead = whole.source[whole.start : cell.start]
    before = lead[lead.rstrip().rfind("\n") + 1 :][-_LONGEST_LEAD:].rstrip(" \t")
    before = re.split(r"(?<=\d) |[|·•,] ", before)[-1]
    rest = whole.source[cell.end : whole.end]
    is_one_line = "\n" not in cell.raw and (cell.found or rest[:1] in "\n")
    after = "\n" if is_one_line else rest[: (rest + "\n").find("\n", 1)][:_LONGEST_LEAD]
    if any(map(str.isalpha, before)):
        yield (Between(before, after),)
    yield from ((ops.WithoutEdge(class_kind(edge)),) for edge in edges)
    if not cell.found:
        yield from ((ops.Form(form, "itself"),) for form in ("email", "phone", "postcode", "time", "code"))
        yield from ((ops.Piece(mark, at),) for mark in ("bar", "dash") for at in range(5))
        yield (Between(before, after),)
