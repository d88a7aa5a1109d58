"""What a signature gave when it was learnt, and whether a later page's records are still like that."""

from __future__ import annotations

from model_scraper.document import Document, Element
from model_scraper.document.nodes import class_kind
from model_scraper.document.tables import header_row
from model_scraper.signature import Signature
from model_scraper.signature.learning import DIGITS, MOST_MARKUP, markup_of, profile_of
from model_scraper.signature.model import Choice
from model_scraper.signature.record_selectors import NO_CLASS, RecordSelector, without_figures
from model_scraper.signature.rows import Row
from model_scraper.spec.plan import AttributePlan


def mismatch(
    document: Document, signature: Signature, rows: list[Row], places: int, plans: tuple[AttributePlan, ...]
) -> str:
    """Why the signature no longer fits; empty if it does."""
    if not rows:
        return "it finds no records"
    if len(rows) / places < signature.complete - 0.5 and places > 3:
        return f"only {len(rows)} of {places} records have their values"
    header = signature.layouts[0].header
    if (
        header
        and without_figures(header_row(document, [row.node for row in rows])) != header
        and len(rows) > 1
    ):
        return "the header has changed"
    learnt = {profile.name: profile for profile in signature.profiles}
    for plan in plans:
        then = learnt.get(plan.key)
        if plan.attribute.type == "string" and then and then.filled:
            now = profile_of(plan, Choice(then.confidence, 0.0, "model"), rows)
            lengths = sorted((now.length, then.length))
            if now.filled * len(rows) >= 3 and (
                lengths[1] > 4 * lengths[0] + 8 or abs(now.digits - then.digits) > 0.5
            ):
                return f"`{plan.key}` holds another kind of text"
    return ""


def may_miss_something(
    signature: Signature, rows: list[Row], places: int, plans: tuple[AttributePlan, ...]
) -> bool:
    """The page has markup that the signature never saw, which may hold a record or a value that it lacks."""
    unseen = markup_of(rows).difference(signature.markup)
    if not unseen or len(signature.markup) >= MOST_MARKUP:
        return False
    if len(rows) < places or any(len(row.cells) < len(plans) for row in rows):
        return True
    parents = dict.fromkeys(row.node.parent for row in rows if row.node.parent)
    beside = (child for parent in parents for child in parent.children if child.stop - child.first > 1)
    return any(DIGITS.sub("", class_kind(child)) in unseen for child in beside)


def part_for(page: Document, signatures: list[Signature]) -> Document | None:
    """The lists' own part of the page; None where a signature may reach anywhere, or they have moved."""
    parts: set[Element] = set()
    for layout in (layout for signature in signatures for layout in signature.layouts):
        reaches = [selector.node.reach for _, selectors in layout.values for selector in selectors]
        if None in reaches or any(records.xpath for records in layout.records):
            return None
        for records in layout.records:
            is_tabular = records.width or any(step.tag == "table" for step in records.path[-3:])
            neighbours = len(records.path) if layout.header else 2 if is_tabular else 1
            depth = len(records.path) - max((neighbours, *filter(None, reaches)))
            parts.update(_elements_at(page, records, depth))
    return page.around(parts) if parts else None


def _elements_at(page: Document, records: RecordSelector, depth: int) -> list[Element]:
    elements = [page.tree]
    for tag, name, _ in records.path[1 : max(1, depth)]:
        elements = [child for parent in elements for child in parent if child.tag == tag]
        if name and name != NO_CLASS:
            elements = [element for element in elements if name in element.get("class", "").split()]
    return elements
