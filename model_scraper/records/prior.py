"""A quick look at each proposed list, so that only the promising few are read in full."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable

from model_scraper.document import Document
from model_scraper.document.flags import HIDDEN, LINK
from model_scraper.document.nodes import COLUMN, Node, size_of, text_of
from model_scraper.document.regions import is_filter, is_side_part, page_frame, side_words
from model_scraper.records.candidates import (
    Candidate,
    clusters,
    like_elements,
    nesting,
    run_lists,
    table_lists,
)
from model_scraper.records.example_clues import likeliest_record
from model_scraper.records.weights import WEIGHTS
from model_scraper.shortcuts import mean
from model_scraper.signature.text_ops import pattern_of
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.numbers import find_numbers
from model_scraper.words import split_words

_GROUPS_CLUSTERED = 24
_LISTS_READ = 8
_FURTHEST_BEHIND = 3.0
_RECORD_TAGS = frozenset(("li", "article", "div", "a", "dl", "section", "figure"))
_ITEM_WORDS = frozenset(("item", "card", "result", "entry", "tile", "teaser", "product", "listing"))
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_CURRENCY_SIGN = re.compile("[$£¥\u20a0-\u20bf]")
_FIELD_BREAK = re.compile(r"[\n\t|·•,(:：、]| [-–—/] ")


def promising(document: Document, scope: list[Node], plans: tuple[AttributePlan, ...]) -> list[Candidate]:
    """The lists worth reading, the likeliest first."""
    known: dict[Node, float] = {}

    def evidence(record: Node) -> float:
        if record not in known:
            known[record] = _evidence(document, record, plans)
        return known[record]

    def best(candidates: Iterable[Candidate], count: int, closely: bool) -> list[Candidate]:
        ranked = list(candidates)
        for candidate in ranked:
            candidate.promise = _prior(document, candidate, plans, evidence, closely)
        return sorted(ranked, key=lambda candidate: -candidate.promise)[:count]

    groups = best(map(Candidate, like_elements(document, scope)), _GROUPS_CLUSTERED, False)
    found = [part for group in groups for part in clusters(document, group.records)]
    found += [runs for runs in run_lists(scope) if runs.records]
    unique = {tuple((r.index, r.last) for r in c.records): c for c in reversed(found)}
    # A small table may be named by its header, so tables always get the closer look.
    found = [*table_lists(document, scope), *best(reversed(unique.values()), 3 * _LISTS_READ, False)]
    ranked = best(found, 3 * _LISTS_READ, True)
    ranked = [candidate for candidate in ranked if candidate.promise >= ranked[0].promise - _FURTHEST_BEHIND]
    for outer in ranked:
        rich = (inner for inner in ranked if inner is not outer and inner.evidence >= outer.evidence - 0.03)
        if any(nesting(outer, inner) == "groups" for inner in rich):
            outer.promise += WEIGHTS["prior"]["lumped"]
    kept: list[Candidate] = []
    for candidate in sorted(ranked, key=lambda candidate: -candidate.promise):
        variants = sum(nesting(other, candidate) == "wraps" for other in kept)
        if len(kept) < _LISTS_READ and variants < 2:
            kept.append(candidate)
    return kept


def text_share(document: Document, records: list[Node]) -> float:
    return math.sqrt(min(1.0, sum(map(size_of, records)) / max(1, document.root.end)))


def _prior(
    document: Document,
    candidate: Candidate,
    plans: tuple[AttributePlan, ...],
    evidence_in: Callable[[Node], float],
    closely: bool,
) -> float:
    records = candidate.records
    half = len(records) // 2
    middle = records[half]
    probes = [middle, records[half - 1], *([records[half // 2], records[-1 - half // 2]] if closely else [])]
    candidate.evidence = evidence = mean(map(evidence_in, probes))
    terms = {
        "evidence": evidence,
        "count": math.log(min(len(records), 60)),
        "text_share": text_share(document, records),
        "names_nearby": closely and _names_nearby(document, middle, plans),
        "holds_example": closely and likeliest_record(records, plans)[1],
        "page_frame": closely and page_frame(middle),
        "side_words": closely and side_words(middle),
        "wrapperless": candidate.split is not None,
        "hidden_list": bool(middle.flags & HIDDEN),
        "bulk": min(1.5, max(0.0, math.log((middle.stop - middle.first + 1) / (20 + 4 * len(plans))))),
        "turned": middle.tag == COLUMN,
    }
    return sum(WEIGHTS["prior"][name] * value for name, value in terms.items())


def _evidence(document: Document, record: Node, plans: tuple[AttributePlan, ...]) -> float:
    """How much of what the spec requires may be in this record. It is no stricter than the readers."""
    text = text_of(record)[:1500]
    figures = len(_FIGURE.findall(text))
    fields = max(record.stop - record.first, 0.8 * (1 + len(_FIELD_BREAK.findall(text[:300]))))
    tags = {node.tag for node in document.nodes[record.index : min(record.last, record.index + 300)]}
    shown = [plan for plan in plans if plan.kind not in ("link", "image")]
    evidence: float = (
        min(1.0, (fields + 0.5 * min(figures, 2)) / (0.5 + sum(1 if w.required else 0.5 for w in shown)))
        ** 0.7
    )
    for plan in plans:
        found = 1.0
        if plan.attribute.pin:
            continue
        if plan.kind == "number":
            figures -= 1
            found = 0.3 if figures < 0 else 0.8 if plan.plays("price") and not _has_amount(text) else 1.0
        elif plan.kind == "date":
            found = 1.0 if "time" in tags or _FIGURE.search(text) else 0.75
        elif plan.kind == "link":
            found = 1.0 if "a" in tags else 0.3
        elif plan.kind == "image":
            found = 1.0 if "img" in tags else 0.7
        elif patterns := plan.attribute.conditions.regexes:
            line = " ".join(text.split())
            found = 1.0 if any(pattern_of(pattern.source, True).find(line) for pattern in patterns) else 0.5
        evidence *= found if plan.required else 0.85 + 0.15 * found
    return evidence


def _has_amount(text: str) -> bool:
    lines = (line for line in text.split("\n")[:40] if len(line) < 200)
    return bool(_CURRENCY_SIGN.search(text)) or any(n.currency for line in lines for n in find_numbers(line))


def _names_nearby(document: Document, record: Node, plans: tuple[AttributePlan, ...]) -> float:
    grid = document.grid_of(record)
    if record.tag == COLUMN:
        words = [cell.parent.children[0].text for cell in record.children if cell.parent]
    elif grid and grid.headers:
        words = [" ".join(header) for header in grid.headers]
    else:
        nodes = document.nodes[record.index : min(record.last, record.index + 80)]
        words = [name for node in nodes if node.end > node.start for name in node.classes[:2]]
        words += [node.text for node in nodes if not node.children and 0 < node.end - node.start < 25]
    words = list(dict.fromkeys(words))[:60]
    return mean(max(map(plan.name.match, words), default=0.0) for plan in plans)


def could_be_record(document: Document, node: Node, plans: tuple[AttributePlan, ...]) -> bool:
    return _evidence(document, node, plans) > 0.55


def lone_records(document: Document, scope: list[Node], plans: tuple[AttributePlan, ...]) -> list[Candidate]:
    """The smallest blocks that could each be a list of one record, outside the page's frame."""
    blocks = [
        node
        for node in scope
        if 2 <= node.stop - node.first <= 12 + 4 * len(plans)
        and node.tag in _RECORD_TAGS
        and not node.flags & HIDDEN
    ]
    blocks = [
        node
        for node in blocks
        if not page_frame(node)
        and not side_words(node)
        and not is_filter(node)
        and not _holds_list(document, node)
    ]
    scores = {node: _evidence(document, node, plans) for node in blocks}
    scores = {
        n: round(e + _names_nearby(document, n, plans) + 0.3 * _is_item(n) - 0.01 * (n.stop - n.first), 1)
        for n, e in scores.items()
        if e > 0.7
    }
    return [Candidate([node]) for node in sorted(scores, key=lambda n: (-scores[n], n.end - n.start))[:3]]


def _is_item(node: Node) -> bool:
    return node.tag in ("li", "article") or not _ITEM_WORDS.isdisjoint(split_words(" ".join(node.classes)))


def _holds_list(document: Document, node: Node) -> bool:
    """It holds a part of the page's frame, or much of it is three or more links."""
    if any(map(is_side_part, document.nodes[node.index : node.last])):
        return True
    links = [leaf for leaf in node.flow.leaves[node.first : node.stop] if leaf.flags & LINK]
    return max(Counter(leaf.path for leaf in links).values(), default=0) >= max(
        3, 0.35 * (node.stop - node.first)
    )
