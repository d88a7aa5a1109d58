"""Read a page by a known signature while that fits, and infer one where none does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from model_scraper.document import Document
from model_scraper.document.nodes import Node
from model_scraper.records.asking import as_answered_before
from model_scraper.records.infer import Inference, conclude, infer
from model_scraper.records.sets.ranking import RankedSet
from model_scraper.scoring import shipped_model
from model_scraper.signature import Signature, checking
from model_scraper.signature.nesting import assembled, flattened, nested_lists
from model_scraper.signature.rows import Row, extract_rows, left_out
from model_scraper.spec import Attribute, Spec
from model_scraper.spec.plan import AttributePlan, plans_of


@dataclass
class Reading:
    rows: list[Row]
    signature: Signature | None
    reused: bool = False
    inference: Inference | None = None
    left_out: dict[str, int] = field(default_factory=dict)
    change: str = ""  # why the known signature was given up
    origin: str = ""  # what was taken from the JSON behind the page
    places: int = 0  # that the record selectors found, whole records or not


def read_list(
    document: Document,
    scope: list[Node],
    spec: Spec,
    attributes: tuple[Attribute, ...],
    known: Sequence[Signature],
) -> Reading:
    plans = plans_of(flattened(attributes), spec.by_example)
    pin = spec.record.xpath if spec.record and attributes is spec.attributes else ""
    attempt = checking.read_known(document, known, plans) if known else None

    def inferred() -> Reading:
        inference = infer(document, scope, plans, spec.fingerprint, pin)
        if attempt and attempt.news and (winner := as_answered_before(inference.lists, attempt)):
            inference = conclude(
                shipped_model(), inference.search, inference.lists, winner, spec.fingerprint, pin
            )
        return _reading_of(inference, plans, attempt.signature if attempt else None)

    if attempt is None:
        reading = inferred()
    elif attempt.change:
        reading = replace(inferred(), change=attempt.change)
        if reading.signature and checking.repeats_swap(attempt, reading.rows, plans):
            reading.signature = replace(reading.signature, confidence="doubtful")
    elif attempt.news:
        reading = _reconciled(attempt, inferred(), plans)
    else:
        reading = Reading(attempt.rows, attempt.signature, reused=True, places=attempt.places)
    nested = dict(attempt.signature.nested) if attempt and not attempt.change else {}
    return _with_nested(document, spec, attributes, _counted(document, reading, plans), nested)


def read_as_chosen(reading: Reading, spec: Spec, winner: RankedSet | None) -> Reading:
    """An inferred page again, by the list and columns that a language model chose."""
    assert reading.inference
    search, lists = reading.inference.search, reading.inference.lists
    plans = plans_of(flattened(spec.attributes), spec.by_example)
    pin = spec.record.xpath if spec.record else ""
    inference = conclude(shipped_model(), search, lists, winner, spec.fingerprint, pin)
    chosen = replace(_reading_of(inference, plans, reading.signature), change=reading.change)
    if chosen.signature and reading.signature:
        chosen.signature = replace(chosen.signature, embedded=reading.signature.embedded)
    return _with_nested(search.document, spec, spec.attributes, _counted(search.document, chosen, plans), {})


def _reading_of(inference: Inference, plans: tuple[AttributePlan, ...], earlier: Signature | None) -> Reading:
    """Inference knows only this page, and earlier ones may have proved more formats."""
    rows, signature = list(inference.rows), inference.signature
    if signature and earlier and (proved := earlier.formats | signature.formats) != signature.formats:
        signature = signature.with_formats(proved)
        rows = extract_rows(inference.search.document, signature.layouts, plans, proved)[0]
    return Reading(rows, signature, inference=inference, places=inference.places)


def _counted(document: Document, reading: Reading, plans: tuple[AttributePlan, ...]) -> Reading:
    if reading.signature is None:
        return reading
    lacking = left_out(document, reading.signature.layouts, plans, reading.rows, reading.places)
    return replace(reading, left_out=lacking)


def read_known(document: Document, spec: Spec, known: Sequence[Signature]) -> Reading | None:
    """The records by a signature that fits and misses nothing; None where inference has to look."""
    plans = plans_of(flattened(spec.attributes), spec.by_example)
    attempt = checking.read_known(document, known, plans)
    if attempt.change or attempt.news:
        return None
    return _counted(document, Reading(attempt.rows, attempt.signature, True, places=attempt.places), plans)


def _reconciled(old: checking.Attempt, new: Reading, plans: tuple[AttributePlan, ...]) -> Reading:
    """Take the new reading where it only adds to the old: the first sale price, say."""
    if new.signature is None or not checking.adds_to(old, new.rows, plans):
        return Reading(old.rows, checking.having_seen(old), reused=True, places=old.places)
    if lost := checking.lost_attribute(old, new.rows):
        return replace(new, change=f"`{lost}` has moved")
    return replace(new, signature=checking.grown(old.signature, new.signature, plans), reused=True)


def _with_nested(
    document: Document,
    spec: Spec,
    attributes: tuple[Attribute, ...],
    reading: Reading,
    known: dict[str, Signature],
) -> Reading:
    lists = nested_lists(attributes)
    if not lists or reading.signature is None:
        return reading
    rows, signature, signatures = reading.rows, reading.signature, dict(known)
    scope = [node for row in rows for node in document.descendants(row.node)]
    for name, attribute in lists.items():
        inner = read_list(document, scope, spec, attribute.attributes, [known[name]] if name in known else [])
        if inner.change and inner.rows and not reading.change:
            reading = replace(reading, reused=False, change=f"in `{name}`, {inner.change}")
        signatures |= {name: inner.signature} if inner.signature else {}
        rows = nest(rows, name, attribute, inner.rows)
    return replace(reading, rows=rows, signature=replace(signature, nested=tuple(signatures.items())))


def nest(rows: list[Row], name: str, attribute: Attribute, inner: list[Row]) -> list[Row]:
    """Give each row the inner records that it holds, and return the rows that have enough of them."""
    pending = inner[::-1]
    for row in rows:
        held = []
        while pending and pending[-1].node.index < row.node.last:
            held.append(pending.pop())
        held = [one for one in held if row.node.holds(one.node)]
        row.values[name] = [assembled(attribute.attributes, one.values) for one in held]
    fits = [bool(row.values[name]) and len(row.values[name]) in (attribute.count or ()) for row in rows]
    return rows if attribute.optional else [row for row, fit in zip(rows, fits, strict=True) if fit]
