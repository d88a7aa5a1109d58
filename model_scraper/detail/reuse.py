"""Read a detail page by a known signature, and tell whether that can be trusted here."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from model_scraper.detail.candidates import key_of
from model_scraper.detail.inference import pinned_scope
from model_scraper.detail.news import mentions_in, unread_in, word_of
from model_scraper.detail.selectors import read_by
from model_scraper.detail.values import own_links, pinned_row, settled, whole_record, why_incomplete
from model_scraper.document import Document, Element
from model_scraper.document.cells import Cell
from model_scraper.document.declared import SOURCES, data_of, subject_data
from model_scraper.document.flags import STRUCK
from model_scraper.signature import Signature
from model_scraper.signature.looks import text_look
from model_scraper.signature.model import DETAIL_MARK, Profile
from model_scraper.signature.page_selectors import Declared, PagePath, elements_at
from model_scraper.signature.rows import Row
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec import Spec
from model_scraper.spec.plan import AttributePlan, plans_of

Selectors = Mapping[str, Sequence[ValueSelector]]


def fingerprint_of(spec: Spec) -> str:
    """A list's signature is of no use on a detail page, although their spec may be one."""
    return DETAIL_MARK + spec.fingerprint


@dataclass
class Attempt:
    """What a known signature reads on a page."""

    signature: Signature
    document: Document
    row: Row | None = None  # None on a page of another layout
    change: str = ""  # why it no longer fits
    words: set[str] = field(default_factory=set)  # for what it did not read
    mentions: dict[str, set[str]] = field(default_factory=dict)  # of the attributes that it lacks

    @property
    def news(self) -> set[str]:
        return self.words.union(*self.mentions.values()).difference(self.signature.markup)


def attempt(page: Document, spec: Spec, signature: Signature) -> Attempt:
    plans, layout = plans_of(spec.attributes, spec.by_example), signature.layouts[0]
    blocks, selectors = elements_at(page, layout.records[0].xpath or "/*"), dict(layout.values)
    is_pinned = spec.record or spec.within or any(plan.attribute.pin for plan in plans)
    document = page if is_pinned or not blocks else page.around(_parts(page, blocks[0], selectors))
    if not blocks or (block := document.node_of.get(blocks[0])) is None:
        return Attempt(signature, page, change="the page has another layout")
    row = pinned_row(document, pinned_scope(document, spec) or document.root, plans)
    found, read = Attempt(signature, document, row), []
    for plan in plans:
        if plan.attribute.attributes:
            row.values[plan.key] = _nested(found, plan, selectors)
        elif plan.key in selectors:
            read += _read(found, row, plan, selectors[plan.key])
    settled(document, row, plans).values.update(own_links(document, plans, row))
    lacking = [p for p in plans if not (row.values[p.key] or p.key in row.cells or p.attribute.pin)]
    found.change = _change(signature, row, plans, lacking)
    found.words.update(unread_in(document, block, read, plans, bool(lacking)))
    if lacking:
        found.mentions = mentions_in(
            page, lacking, [s for s in SOURCES if s != "state" or signature.embedded]
        )
    return found


def _parts(page: Document, block: Element, selectors: Selectors) -> set[Element]:
    """The outermost of the elements that hold the subject's block, the values and their labels."""
    paths = {one.node for some in selectors.values() for one in some if isinstance(one.node, PagePath)}
    parts = {block}
    for path in paths:
        for element in elements_at(page, path.xpath):
            parts.add([element, *element.iterancestors()][: 3 if path.label else 2][-1])
    return {part for part in parts if parts.isdisjoint(part.iterancestors())}


def _read(found: Attempt, row: Row, plan: AttributePlan, selectors: Sequence[ValueSelector]) -> list[Cell]:
    """Give the row the first selector's value. That another one disagrees is news, once."""
    first, read = None, []
    profile = next((one for one in found.signature.profiles if one.name == plan.key), None)
    for selector in selectors:
        value, cells = read_by(found.document, plan, selector, found.signature.formats.get(plan.key))
        if not cells or not _is_alike(plan, selector, cells, profile):
            continue
        if first is None:
            first, row.values[plan.key], row.cells[plan.key] = selector, value, cells
        if key_of(value) == key_of(row.values[plan.key]):
            read += cells
        else:
            found.words.add(word_of(first, selector))
    return read


def _is_alike(plan: AttributePlan, selector: ValueSelector, cells: list[Cell], then: Profile | None) -> bool:
    """A struck amount is no price, and a text that only its place tells must look as it did."""
    if plan.plays("price") and "old" not in plan.price_roles and cells[0].node.flags & STRUCK:
        return False
    if plan.type.name != "string" or plan.many or not selector.by_position or then is None:
        return True
    length, digits = text_look(cells)
    shorter, longer = sorted((length, then.length))
    is_told = plan.name.is_told_by(cells[0].text[:100]) >= then.fit / 2
    return is_told and longer <= 4 * shorter + 8 and abs(digits - then.digits) <= 0.5


def _nested(found: Attempt, plan: AttributePlan, selectors: Selectors) -> Any:
    """Nested records are kept in a signature only where they stand in the page's data."""
    document, inner = found.document, plans_of(plan.attribute.attributes, plan.from_example)
    for scope in (one.node for one in selectors.get(plan.key, ()) if isinstance(one.node, Declared)):
        datum = scope.datum_in(subject_data(document, scope.source))
        records: list[dict[str, Any]] = []
        for thing in datum.things[: None if plan.many else 1] if datum else ():
            data, row = data_of(document, thing, scope.source), pinned_row(document, document.root, inner)
            found.words.update(word_of(plan.key, one.path) for one in data)
            for part in inner:
                for selector in reversed(selectors.get(f"{plan.key}.{part.key}", ())):
                    value, cells = read_by(document, part, selector, data=data)
                    if cells:
                        row.values[part.key], row.cells[part.key] = value, cells
            records += filter(None, [whole_record(plan, settled(document, row, inner).values)])
        if records and (plan.attribute.count is None or len(records) in plan.attribute.count):
            return records if plan.many else records[0]
    return None


def _change(
    signature: Signature, row: Row, plans: Sequence[AttributePlan], lacking: list[AttributePlan]
) -> str:
    usual = {profile.name for profile in signature.profiles if profile.filled == 1}
    lost = next((plan.key for plan in lacking if plan.key in usual), "")
    return f"it finds no `{lost}`" if lost else why_incomplete(row.values, plans)
