"""Whether a known signature still reads the same thing, and how it grows by what a later page shows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from model_scraper.document import Document, Element
from model_scraper.document.figures import roles_of
from model_scraper.document.tables import header_row
from model_scraper.signature.learning import MOST_MARKUP, newly_proved
from model_scraper.signature.looks import text_look
from model_scraper.signature.markup import WARNINGS, markup_of
from model_scraper.signature.model import Signature
from model_scraper.signature.prices import paid_price
from model_scraper.signature.record_selectors import NO_CLASS, RecordSelector, without_figures
from model_scraper.signature.rows import Row, extract_rows, first_cells
from model_scraper.signature.swaps import swap_in
from model_scraper.spec.plan import AttributePlan

_MOST_SELECTORS = 6  # for one attribute of a signature that has grown


@dataclass(frozen=True)
class Attempt:
    """What a known signature reads on a page."""

    signature: Signature
    rows: list[Row]
    places: int
    change: str = ""  # why it no longer fits
    news: frozenset[str] = frozenset()  # markup that it never saw, where that may hide a record or a value


def read_known(document: Document, known: Sequence[Signature], plans: tuple[AttributePlan, ...]) -> Attempt:
    """The attempt that fits with most records, or else the one that came nearest."""
    # Pages that were read at the same time leave signatures that read alike.
    read: list[Attempt] = []
    for signature in known:
        layouts, formats = signature.layouts, signature.formats
        same = next(
            (a for a in read if (a.signature.layouts, a.signature.formats) == (layouts, formats)), None
        )
        rows, places = (same.rows, same.places) if same else extract_rows(document, layouts, plans, formats)
        read.append(Attempt(signature, rows, places))
    read.sort(key=lambda attempt: -len(attempt.rows))
    changes = []
    for attempt in read:
        changes.append(_change(document, attempt, plans))
        if not changes[-1]:
            proved = newly_proved(document, plans, attempt.rows, attempt.signature.formats)
            news = _news(document, attempt, plans)
            return Attempt(attempt.signature.with_formats(proved), attempt.rows, attempt.places, news=news)
    return replace(read[0], change=changes[0])


def _change(document: Document, attempt: Attempt, plans: tuple[AttributePlan, ...]) -> str:
    signature, rows, places = attempt.signature, attempt.rows, attempt.places
    if not rows:
        return "it finds no records"
    if len(rows) / places < signature.complete - 0.5 and places > 3:
        return f"only {len(rows)} of {places} records have their values"
    header = signature.layouts[0].header
    if header and len(rows) > 1 and without_figures(header_row(document, [r.node for r in rows])) != header:
        return "the header has changed"
    profiles = {profile.name: profile for profile in signature.profiles}
    for plan in plans:
        then = profiles.get(plan.key)
        if plan.type.name == "string" and then and then.filled:
            cells = first_cells(rows, plan.key)
            length, digits = text_look(cells)
            shorter, longer = sorted((length, then.length))
            if len(cells) >= 3 and (longer > 4 * shorter + 8 or abs(digits - then.digits) > 0.5):
                return f"`{plan.key}` now holds a different kind of text"
    return swap_in(profiles, plans, rows)


def _news(document: Document, attempt: Attempt, plans: tuple[AttributePlan, ...]) -> frozenset[str]:
    signature, rows = attempt.signature, attempt.rows
    unseen = markup_of(document, signature.layouts, rows, attempt.places).difference(signature.markup)
    if len(signature.markup) >= MOST_MARKUP:  # the site makes up its classes
        unseen = {word for word in unseen if word.startswith(WARNINGS)}
    may_matter = unseen and (
        any(word.startswith(WARNINGS) for word in unseen) or any(len(row.cells) < len(plans) for row in rows)
    )
    return frozenset(unseen if may_matter else ())


def repeats_swap(old: Attempt, rows: list[Row], plans: tuple[AttributePlan, ...]) -> bool:
    """Whether inference, which knows no earlier page, took the swapped columns just as they stand."""
    profiles = {profile.name: profile for profile in old.signature.profiles}
    return old.change == swap_in(profiles, plans, rows)


def adds_to(old: Attempt, rows: list[Row], plans: tuple[AttributePlan, ...]) -> bool:
    """Whether rows that were inferred anew keep what the signature read, and add to it or mend a price."""
    again = {row.node.index: row for row in rows}
    price = paid_price(plans)
    chosen = {profile.name for profile in old.signature.profiles if profile.chooser not in (None, "model")}
    # Only a sale gives a record more amounts than it had, and it overrules only the model's own choice.
    key = price.key if price and price.key not in chosen and any(w[0] == "$" for w in old.news) else ""
    kept = mended = 0
    for row in old.rows:
        new = again.get(row.node.index)
        if new is not None:
            is_mended = _is_repriced(row, new, key)
            mended += is_mended
            kept += all(new.values[k] == row.values[k] or (is_mended and k == key) for k in row.cells)
    # The attributes of a nested list only stand in here, and have a signature of their own.
    own = {plan.key for plan in plans if not (plan.many and "." in plan.key and old.signature.nested)}
    before, after = (sum(len(own & row.cells.keys()) for row in some) for some in (old.rows, rows))
    return kept >= 0.7 * len(old.rows) and (after > before or (after == before and mended > 0))


def _is_repriced(old: Row, new: Row, key: str) -> bool:
    """The old amount is a saving or the like, and the new one is not."""
    if key not in old.cells or key not in new.cells or old.values[key] == new.values[key]:
        return False
    return bool(roles_of(old.cells[key][0])) and not roles_of(new.cells[key][0])


def lost_attribute(old: Attempt, rows: list[Row]) -> str:
    """A usual attribute that the signature no longer finds, and that these rows have."""
    had, has = ({key for row in some for key in row.cells} for some in (old.rows, rows))
    return next((p.name for p in old.signature.profiles if p.filled >= 0.5 and p.name in has - had), "")


def having_seen(attempt: Attempt) -> Signature:
    """The signature, now knowing that this page's news hid nothing."""
    return replace(attempt.signature, markup=tuple(sorted(attempt.news.union(attempt.signature.markup))))


def grown(old: Signature, new: Signature, plans: tuple[AttributePlan, ...]) -> Signature:
    """The new signature, with those selectors of the old that other pages of the site may still need."""
    first, *rest = new.layouts
    if first.records[0].path == old.layouts[0].records[0].path:
        earlier, values = dict(old.layouts[0].values), dict(first.values)
        for plan in plans:
            # An optional value that is absent may leave its place to a neighbour.
            if plan.key in earlier and (plan.key not in values or (plan.required and not plan.from_example)):
                selectors = dict.fromkeys((*values.get(plan.key, ()), *earlier[plan.key]))
                values[plan.key] = tuple(selectors)[:_MOST_SELECTORS]
        first = replace(first, values=tuple(values.items()))
    return replace(new, layouts=(first, *rest), markup=tuple(sorted({*old.markup, *new.markup})))


def part_for(page: Document, signatures: Sequence[Signature]) -> Document | None:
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
