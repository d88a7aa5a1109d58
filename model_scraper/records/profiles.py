"""What a signature gave when it was learnt, and whether a later page's records are still like that."""

from __future__ import annotations

import re
from statistics import median

from model_scraper.document import Document
from model_scraper.document.nodes import TEXT, Node, class_kind
from model_scraper.document.tables import header_row
from model_scraper.records.extraction import Row
from model_scraper.records.prior import spread
from model_scraper.records.rules import without_figures
from model_scraper.records.signature import Confidence, Profile, Signature
from model_scraper.spec.plan import AttributePlan

_DIGITS = re.compile(r"\d+")
_ROWS_MEASURED = 20
_MOST_MARKUP = 300


def profile_of(plan: AttributePlan, confidence: Confidence, rows: list[Row]) -> Profile:
    filled = [row for row in rows if plan.key in row.cells]
    texts = [row.cells[plan.key][0].raw for row in filled[:: 1 + len(filled) // _ROWS_MEASURED]]
    if not texts:
        return Profile(plan.key, confidence, 0.0, 0.0, 0.0)
    digits = median(sum(map(len, _DIGITS.findall(text))) / len(text) for text in texts)
    return Profile(
        plan.key, confidence, round(len(filled) / len(rows), 2), median(map(len, texts)), round(digits, 2)
    )


def markup_of(rows: list[Row]) -> set[str]:
    """The kinds of element that hold text in the records, and that stand beside them."""
    records = [row.node for row in rows]
    nodes: list[Node] = [leaf for r in spread(records, 200) for leaf in r.flow.leaves[r.first : r.stop]]
    for parent in dict.fromkeys(record.parent for record in records if record.parent):
        nodes += [child for child in parent.children if child.end > child.start]
    kinds = {class_kind(node.parent if node.tag == TEXT and node.parent else node) for node in nodes}
    return set(sorted({_DIGITS.sub("", kind) for kind in kinds})[:_MOST_MARKUP])


def mismatch(
    document: Document, signature: Signature, rows: list[Row], places: int, plans: tuple[AttributePlan, ...]
) -> str:
    """Why the signature no longer fits; empty if it does."""
    if not rows:
        return "it finds no records"
    if len(rows) / places < signature.complete - 0.5 and places > 3:
        return f"only {len(rows)} of {places} records have their values"
    header = signature.templates[0].header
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
            now = profile_of(plan, then.confidence, rows)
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
    if not unseen or len(signature.markup) >= _MOST_MARKUP:
        return False
    if len(rows) < places or any(len(row.cells) < len(plans) for row in rows):
        return True
    parents = dict.fromkeys(row.node.parent for row in rows if row.node.parent)
    beside = (child for parent in parents for child in parent.children if child.stop - child.first > 1)
    return any(_DIGITS.sub("", class_kind(child)) in unseen for child in beside)
