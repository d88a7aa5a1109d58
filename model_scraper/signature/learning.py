"""A signature, made from what its selectors have read."""

from __future__ import annotations

import re
from collections.abc import Mapping
from statistics import median

from model_scraper.document import Document
from model_scraper.document.nodes import TEXT, Node, class_kind
from model_scraper.shortcuts import spread
from model_scraper.signature.model import Choice, Confidence, Layout, Profile, Signature
from model_scraper.signature.rows import Row
from model_scraper.spec.plan import AttributePlan

DIGITS = re.compile(r"\d+")
MOST_MARKUP = 300
_ROWS_MEASURED = 20
_UNCHOSEN = Choice("doubtful", 0.0, "model")


def signature_of(
    document: Document,
    fingerprint: str,
    layouts: tuple[Layout, ...],
    plans: tuple[AttributePlan, ...],
    rows: list[Row],
    places: int,
    confidence: Confidence,
    choices: Mapping[str, Choice],
) -> Signature:
    """The signature of these layouts, given the rows and places that ``extract_rows`` found by them."""
    profiles = tuple(profile_of(plan, choices.get(plan.key, _UNCHOSEN), rows) for plan in plans)
    markup = tuple(sorted(markup_of(rows)))
    return Signature(fingerprint, layouts, profiles, confidence, round(len(rows) / places, 2), markup)


def profile_of(plan: AttributePlan, choice: Choice, rows: list[Row]) -> Profile:
    filled = [row for row in rows if plan.key in row.cells]
    texts = [row.cells[plan.key][0].raw for row in filled[:: 1 + len(filled) // _ROWS_MEASURED]]
    length = median(map(len, texts)) if texts else 0.0
    digits = median(sum(map(len, DIGITS.findall(text))) / len(text) for text in texts) if texts else 0.0
    share = round(len(filled) / len(rows), 2)
    probability = round(choice.probability, 3)
    return Profile(plan.key, choice.confidence, share, length, round(digits, 2), probability, choice.chooser)


def markup_of(rows: list[Row]) -> set[str]:
    """The kinds of element that hold text in the records, and that stand beside them."""
    records = [row.node for row in rows]
    nodes: list[Node] = [leaf for r in spread(records, 200) for leaf in r.flow.leaves[r.first : r.stop]]
    for parent in dict.fromkeys(record.parent for record in records if record.parent):
        nodes += [child for child in parent.children if child.end > child.start]
    kinds = {class_kind(node.parent if node.tag == TEXT and node.parent else node) for node in nodes}
    return set(sorted({DIGITS.sub("", kind) for kind in kinds})[:MOST_MARKUP])
