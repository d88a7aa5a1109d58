"""Read a page by the list and the columns that a corrected report saved in the spec, with no inference."""

from __future__ import annotations

from dataclasses import replace

from model_scraper.document import Document
from model_scraper.document.nodes import Node, Taken
from model_scraper.records.behind import with_rows_behind
from model_scraper.records.reuse import Reading, nest
from model_scraper.signature import Choice, Layout
from model_scraper.signature.learning import signature_of
from model_scraper.signature.markup import markup_of
from model_scraper.signature.nesting import flattened, nested_lists
from model_scraper.signature.pins import fitted, learnt_of, pinned_selector
from model_scraper.signature.record_selectors import pinned_nodes
from model_scraper.signature.rows import Row, entries_of, extract_rows, left_out
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec import Attribute, Spec
from model_scraper.spec.plan import AttributePlan, plans_of


def read_learnt(page: Document, spec: Spec) -> Reading | None:
    """The records by the spec's ``learnt``; None where that finds none, or none that the user selects.

    A ``change`` says that inference should look too, and the signature then lacks the markup that is new.
    """
    if page.behind:
        reading = with_rows_behind(page, spec, lambda asked: _read_shown(page, asked) or Reading([], None))
        return reading if reading.rows else None
    return _read_shown(page, spec)


def _read_shown(page: Document, spec: Spec) -> Reading | None:
    learnt = learnt_of(spec.learnt)
    document = page.embedded if learnt.embedded else page
    if document is None or not is_selected(page, spec, entries_in(document, learnt.layouts[""])):
        return None
    reading = _read(document, spec, spec.attributes, "")
    if not reading.rows or reading.signature is None:
        return None
    news = markup_in(document, learnt.layouts[""]) - learnt.markup
    named = {name for layout in learnt.layouts[""] for name, _ in layout.values}
    added = [a for a in flattened(spec.attributes) if a.name not in named and not a.pin]
    unseen = {*news, *(f"-{word}" for word in news), *(f"?{'_'.join(a.name.split())}" for a in added)}
    markup = tuple(word for word in reading.signature.markup if word not in unseen)
    signature = replace(reading.signature, markup=markup, embedded=learnt.embedded)
    return replace(reading, signature=signature, change="there is more to learn" if unseen else "")


def entries_in(document: Document, layouts: tuple[Layout, ...]) -> list[Node]:
    """All that the layouts' record selectors find, whole or not."""
    return [n for layout in layouts for one in layout.records for n in entries_of(document, layout, one)]


def markup_in(document: Document, layouts: tuple[Layout, ...]) -> set[str]:
    """What the entries are built of, whichever of them are whole."""
    entries = entries_in(document, layouts)
    return markup_of(document, layouts, [Row(node, {}, {}) for node in entries], len(entries))


def is_selected(page: Document, spec: Spec, entries: list[Node]) -> bool:
    """Whether the site's ``record`` or ``within``, if it has one, takes in some of these entries."""
    pin = spec.record or spec.within
    selected = Taken(pinned_nodes(page, pin.xpath)) if pin else entries[:1]
    return any(node in selected for node in entries)


def learnt_layouts(spec: Spec, attributes: tuple[Attribute, ...], name: str) -> tuple[Layout, ...]:
    """The layouts of the list, or of the nested list of that name, with the user's pins in them."""
    plans = plans_of(flattened(attributes), spec.by_example)
    inner = tuple(f"{nested}." for nested in nested_lists(attributes))

    def selectors(layout: Layout, plan: AttributePlan) -> tuple[ValueSelector, ...]:
        if plan.attribute.is_absent:
            return ()
        # The pin of a nested list's attribute starts from the nested record.
        if plan.attribute.pin and not plan.key.startswith(inner):
            return (pinned_selector(plan, plan.attribute.pin),)
        return tuple(fitted(plan, selector) for selector in dict(layout.values).get(plan.key, ()))

    return tuple(
        replace(layout, values=tuple((plan.key, own) for plan in plans if (own := selectors(layout, plan))))
        for layout in learnt_of(spec.learnt).layouts.get(name, ())
    )


def _read(document: Document, spec: Spec, attributes: tuple[Attribute, ...], name: str) -> Reading:
    plans = plans_of(flattened(attributes), spec.by_example)
    layouts = learnt_layouts(spec, attributes, name)
    rows, places = extract_rows(document, layouts, plans)
    if not rows:
        return Reading([], None)
    choices = {plan.key: Choice("sure", 1.0, "user" if plan.attribute.pin else "model") for plan in plans}
    signature = signature_of(document, spec.fingerprint, layouts, plans, rows, places, "sure", choices)
    lacking = left_out(document, layouts, plans, rows, places)
    for key, attribute in nested_lists(attributes).items():
        inner = _read(document, spec, attribute.attributes, f"{name}.{key}" if name else key)
        if inner.signature:
            signature = replace(signature, nested=(*signature.nested, (key, inner.signature)))
        rows = nest(rows, key, attribute, inner.rows)
    return Reading(rows, signature, left_out=lacking)
