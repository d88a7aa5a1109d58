"""The JSON behind a rendered list, checked against the records that the page shows.

It adds the columns that the page hides. Where the page says that it is the whole list, and it has every
value that the page shows, it also gives the records that are not drawn.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from model_scraper.document import Document
from model_scraper.document.nodes import Node
from model_scraper.keyed.columns import KeyColumn
from model_scraper.keyed.lists import KeyedList, main_list
from model_scraper.keyed.naming import EXACT
from model_scraper.records.reuse import Reading
from model_scraper.shortcuts import spread
from model_scraper.signature import LEVELS, Signature
from model_scraper.signature.nesting import flattened, nested_lists
from model_scraper.signature.rows import Row, is_whole, read_rows
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec import Attribute, Spec
from model_scraper.spec.plan import AttributePlan, plans_of

Pairs = dict[Row, Node]  # a shown row, and its object in the JSON

_WELL_NAMED = 0.6
_FOUND = 0.5  # the share of the shown rows that must be in the JSON
_ROWS_COMPARED = 60
_MOST_KEYS = 120


def with_rows_behind(page: Document, spec: Spec, read: Callable[[Spec], Reading]) -> Reading:
    """``read`` gives what the page itself shows of a spec."""
    plans = plans_of(flattened(spec.attributes), spec.by_example)
    path = page.behind and main_list(page.behind)
    if not page.behind or not path or nested_lists(spec.attributes):
        return read(spec)
    found = KeyedList(page.behind, path, path.nodes, plans)
    hidden = {plan.key for plan in plans if plan.required and _is_hidden(page, found, plan)}
    lenient = tuple(_optional(one) if one.name in hidden else one for one in spec.attributes)
    if not hidden or all(one.optional for one in lenient):
        shown = read(spec)
        return _merged(shown, found, plans) or shown
    merged = _merged(read(replace(spec, attributes=lenient)), found, plans)
    if merged is None or merged.signature is None:
        return read(spec)
    return replace(merged, signature=replace(merged.signature, fingerprint=spec.fingerprint))


def _optional(attribute: Attribute) -> Attribute:
    return replace(attribute, optional=True)


def _is_hidden(page: Document, found: KeyedList, plan: AttributePlan) -> bool:
    """Its key's texts are not on the page. If it stayed required, it would take another column's values."""
    named = found.named(plan)
    if not named or named[0].score < _WELL_NAMED or plan.kind in ("link", "image"):
        return bool(named) and named[0].score >= EXACT
    if plan.plays("title"):
        return False
    texts = {leaf.text for leaf in page.root.leaves}
    return plan.kind != "text" or not any(node.text in texts for node in named[0].column.path.filled)


def _merged(shown: Reading, found: KeyedList, plans: tuple[AttributePlan, ...]) -> Reading | None:
    columns = [column for column in found.columns if not column.up][:_MOST_KEYS]
    pairs = _pairs(shown.rows, columns)
    if shown.signature is None or len(pairs) < max(1, _FOUND * len(shown.rows)):
        return None
    sure = {profile.name for profile in shown.signature.profiles if profile.confidence == "sure"}
    selectors: dict[str, tuple[ValueSelector, ...]] = {}
    added, own = [], []
    for plan in (plan for plan in plans if not plan.attribute.is_absent):
        is_shown = any(plan.key in row.cells for row in shown.rows)
        selector, agrees = _key_for(plan, pairs, found, columns, plan.key in sure)
        if selector:
            selectors[plan.key] = (selector,)
        added += [plan.key] * bool(selector and not agrees)
        own += [plan.key] * (is_shown and not selector)
    is_all = not own and _is_all(found)
    if is_all:
        rows = read_rows(found.document, found.records, selectors, plans)
    else:
        objects = read_rows(found.document, [*pairs.values()], selectors, plans)
        rows = _completed(shown.rows, dict(zip(pairs, objects, strict=True)), added)
    if not (whole := [row for row in rows if is_whole(row, plans)]):
        return None
    taken = "all" if is_all else ", ".join(f"`{key}`" for key in added)
    return replace(
        shown,
        rows=whole,
        signature=_confirmed(shown.signature, set(selectors), is_all),
        left_out=dict(_lacking(rows, plans) + Counter({} if is_all else shown.left_out)),
        origin=taken and f"{taken} from the JSON behind it",
    )


def _is_all(found: KeyedList) -> bool:
    """The browser has noted that the page counts as many records as the JSON has."""
    value = found.document.data and found.document.data.value
    return isinstance(value, dict) and value.get("total") == len(found.records)


def _lacking(rows: list[Row], plans: tuple[AttributePlan, ...]) -> Counter[str]:
    partial = (row for row in rows if row.cells and not is_whole(row, plans))
    return Counter(next(p.key for p in plans if p.required and p.key not in row.cells) for row in partial)


def _pairs(rows: list[Row], columns: list[KeyColumn]) -> Pairs:
    """Each row's object: the only one with its texts, of which one must tell the rows apart."""
    holders = [_records_by_text(column) for column in columns]
    having: dict[Row, list[set[Node]]] = {row: [] for row in rows}
    told: set[Row] = set()
    for key in rows[0].values if rows else ():
        texts = {row: row.cells[key][0].text for row in rows if key in row.cells}
        best = max(holders, key=lambda by_text: sum(text in by_text for text in texts.values()), default={})
        known = {row: text for row, text in texts.items() if text in best}
        if known and len(known) >= _FOUND * len(texts):
            for row, text in known.items():
                having[row].append(best[text])
            if 2 * len(set(known.values())) > len(rows) and any(map(str.isalpha, "".join(known.values()))):
                told.update(known)
    common = {row: set.intersection(*having[row]) for row in rows if row in told}
    return {row: objects.pop() for row, objects in common.items() if len(objects) == 1}


def _records_by_text(column: KeyColumn) -> dict[str, set[Node]]:
    records, found = set(column.start.nodes), dict[str, set[Node]]()
    for node in column.path.filled:
        found.setdefault(node.text, set()).add(next(n for n in node.lineage() if n in records))
    return found


def _key_for(
    plan: AttributePlan, pairs: Pairs, found: KeyedList, columns: list[KeyColumn], is_sure: bool
) -> tuple[ValueSelector | None, bool]:
    """The attribute's key, if it has one, and whether that has the values that the page shows."""
    named = found.named(plan)
    rows = spread([row for row in pairs if plan.key in row.cells], _ROWS_COMPARED)
    if not rows:
        return named[0].selector if named and named[0].score >= _WELL_NAMED else None, False

    def agrees(selector: ValueSelector) -> bool:
        others = read_rows(found.document, [pairs[row] for row in rows], {plan.key: (selector,)}, (plan,))
        same = (_is_same(a.values[plan.key], b.values[plan.key]) for a, b in zip(rows, others, strict=True))
        return all(same)

    if selector := next(filter(agrees, (choice.selector for choice in named)), None):
        return selector, True
    selector = next(filter(agrees, (column.selector(plan) for column in columns if column.path.filled)), None)
    # The page's column is another key's. If it is no key's, the page has worked it out: dollars from cents.
    if selector and not is_sure and not plan.attribute.pin and named and named[0].score >= EXACT:
        return named[0].selector, False
    return selector, True


def _is_same(shown: Any, stated: Any) -> bool:
    """A page may cut a long text short."""
    if isinstance(shown, str) and isinstance(stated, str) and shown.endswith(("…", "...")):
        return stated.startswith(shown.rstrip(".… "))
    return bool(shown == stated)


def _completed(rows: list[Row], stated: dict[Row, Row], keys: list[str]) -> list[Row]:
    """The shown rows, with these values from their objects."""
    completed = []
    for row in rows:
        other = stated.get(row) or Row(row.node, dict.fromkeys(keys), {})
        cells = {key: cells for key, cells in row.cells.items() if key not in keys}
        cells |= {key: other.cells[key] for key in keys if key in other.cells}
        completed.append(Row(row.node, row.values | {key: other.values[key] for key in keys}, cells))
    return completed


def _confirmed(signature: Signature, keys: set[str], is_all: bool) -> Signature:
    """What the JSON names, or has as the page shows it, is at least likely."""
    profiles = tuple(
        replace(one, confidence="likely") if one.name in keys and one.confidence == "doubtful" else one
        for one in signature.profiles
    )
    weakest = min((one.confidence for one in profiles), key=LEVELS.index)
    is_checked = is_all or all(one.name in keys or not one.filled for one in profiles)
    level = max(signature.confidence, weakest, key=LEVELS.index) if is_checked else signature.confidence
    return replace(signature, profiles=profiles, confidence=level)
