"""Read a page by a known signature while that fits, and infer one where none does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from model_scraper.document import Document
from model_scraper.document.nodes import Node
from model_scraper.records.inference import Inference, infer
from model_scraper.signature import Signature
from model_scraper.signature.checking import may_miss_something, mismatch
from model_scraper.signature.learning import markup_of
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


def read_list(
    document: Document,
    scope: list[Node],
    spec: Spec,
    attributes: tuple[Attribute, ...],
    known: Sequence[Signature],
) -> Reading:
    plans = plans_of(flattened(attributes), spec.by_example)
    pin = spec.record.xpath if spec.record and attributes is spec.attributes else ""

    def inferred() -> Reading:
        inference = infer(document, scope, plans, spec.fingerprint, pin)
        return Reading(list(inference.rows), inference.signature, inference=inference)

    fitting, change = _fitting(document, known, plans)
    if fitting is None:
        reading = replace(inferred(), change=change)
    else:
        reading = Reading(fitting[1], fitting[0], reused=True)
        if may_miss_something(*fitting, plans):
            reading = _reconciled(fitting[0], reading, inferred(), plans)
    if reading.signature:
        reading.left_out = left_out(document, reading.signature.layouts, plans, reading.rows)
    return _with_nested(document, spec, attributes, reading, dict(fitting[0].nested) if fitting else {})


def read_known(document: Document, spec: Spec, known: Sequence[Signature]) -> Reading | None:
    """The records by a signature that fits and misses nothing; None where inference has to look."""
    plans = plans_of(flattened(spec.attributes), spec.by_example)
    fitting, _ = _fitting(document, known, plans)
    if fitting is None or may_miss_something(*fitting, plans):
        return None
    signature, rows, places = fitting
    lacking = left_out(document, signature.layouts, plans, rows) if len(rows) < places else {}
    return Reading(rows, signature, reused=True, left_out=lacking)


def _fitting(
    document: Document, known: Sequence[Signature], plans: tuple[AttributePlan, ...]
) -> tuple[tuple[Signature, list[Row], int] | None, str]:
    """The signature that fits with most records, its rows and its places; or why the nearest does not fit."""
    # Pages that were read at the same time leave signatures that differ only in their profiles.
    read = {layouts: extract_rows(document, layouts, plans) for layouts in {s.layouts for s in known}}
    tried = [(signature, *read[signature.layouts]) for signature in known]
    verdicts = [(one, mismatch(document, *one, plans)) for one in sorted(tried, key=lambda one: -len(one[1]))]
    fitting = next((attempt for attempt, verdict in verdicts if not verdict), None)
    return fitting, verdicts[0][1] if verdicts else ""


def _reconciled(
    signature: Signature, old: Reading, new: Reading, plans: tuple[AttributePlan, ...]
) -> Reading:
    """Take the new reading where it only adds to the old: the first sale price, say."""
    markup = tuple(sorted(markup_of(old.rows).union(signature.markup)))
    cells = [sum(len(row.cells) for row in reading.rows) for reading in (old, new)]
    if new.signature is None or cells[1] <= cells[0] or not _agree(old.rows, new.rows):
        return replace(old, signature=replace(signature, markup=markup))
    usual = [profile.name for profile in signature.profiles if profile.filled >= 0.5]
    if lost := [key for key in usual if not _has(old.rows, key) and _has(new.rows, key)]:
        return replace(new, change=f"`{lost[0]}` has moved")
    first, *rest = new.signature.layouts
    if first.records[0].path == signature.layouts[0].records[0].path:
        first = replace(
            first, values=tuple({**dict(signature.layouts[0].values), **dict(first.values)}.items())
        )
    grown = replace(
        new.signature, layouts=(first, *rest), markup=tuple(sorted({*markup, *new.signature.markup}))
    )
    return replace(new, signature=grown, reused=True)


def _has(rows: list[Row], key: str) -> bool:
    return any(key in row.cells for row in rows)


def _agree(old: list[Row], new: list[Row]) -> bool:
    again = {row.node.index: row.values for row in new}
    kept = sum(
        all(again.get(row.node.index, {}).get(key) == row.values[key] for key in row.cells) for row in old
    )
    return kept >= 0.7 * len(old)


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
    rows, signatures = reading.rows, dict(known)
    scope = [
        node
        for row in rows
        for node in document.nodes[row.node.index + (row.node.tag[0] != "#") : row.node.last]
    ]
    for name, attribute in lists.items():
        inner = read_list(document, scope, spec, attribute.attributes, [known[name]] if name in known else [])
        signatures |= {name: inner.signature} if inner.signature else {}
        pending = inner.rows[::-1]
        for row in rows:
            held = []
            while pending and pending[-1].node.index < row.node.last:
                held.append(pending.pop())
            held = [one for one in held if row.node.holds(one.node)]
            row.values[name] = [assembled(attribute.attributes, one.values) for one in held]
        fits = [bool(row.values[name]) and len(row.values[name]) in (attribute.count or ()) for row in rows]
        rows = rows if attribute.optional else [row for row, fit in zip(rows, fits, strict=True) if fit]
    return replace(reading, rows=rows, signature=replace(reading.signature, nested=tuple(signatures.items())))
