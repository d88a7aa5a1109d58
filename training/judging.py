"""How right a record set, a column or a result is, by the labels."""

import re
from collections import Counter, defaultdict
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from urllib.parse import unquote, urldefrag

from model_scraper.document.nodes import text_of
from model_scraper.shortcuts import spread

NUMBERS = ("int", "float", "price")
_INVISIBLE = re.compile(r"[\s\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]+")
_MARKS = re.compile(r"[\W_]+")


def canonical(value, kind):
    """The value in a form that ignores its white space and its Python type."""
    if isinstance(value, list):
        return tuple(canonical(item, kind) for item in value)
    text = str(value)
    if kind in NUMBERS:
        try:
            return Decimal(text)
        except InvalidOperation:
            return text
    if kind in ("url", "image"):
        text = unquote(urldefrag(text).url)
    return text[:10] if kind == "date" else _INVISIBLE.sub("", text)


def set_quality(case, record_set):
    """From 0 to 1: how many of the labelled values a set's records hold, each record those of one label."""
    keys = _searched_for(case)
    probes = spread(record_set.records, 10)
    best = []
    for record in probes:
        text = _MARKS.sub("", text_of(record)[:6000])
        best.append(
            max((sum(weight for key, weight in row if key in text), at) for at, row in enumerate(keys))
        )
    held = {at: share for share, at in sorted(best) if share > 0.35}
    matched = sum(share > 0.35 for share, _ in best) / len(probes)
    if not matched:
        return 0.0
    count, wanted = matched * len(record_set.records), len(case.records)
    surplus = min(1.0, (1.2 * wanted + len(case.tolerated)) / count)
    return sum(held.values()) / len(held) * min(1.0, count / wanted) * surplus * matched**0.3


@lru_cache(maxsize=1)
def _searched_for(case):
    """For each labelled record, its values as bare letters and digits. Rare and long ones weigh more."""
    kinds = {name: keys["type"] for name, keys in case.spec["attributes"].items()}
    rows = [
        {
            _MARKS.sub("", format(item.normalize(), "f") if isinstance(item, Decimal) else item)[:80]
            for name, values in row.items()
            if kinds.get(name) in ("string", *NUMBERS)
            for value in [min(values, key=lambda value: len(str(value)))]
            for item in (value[:3] if isinstance(value, tuple) else [value])
        }
        for row in case.records
    ]
    counts = Counter(key for row in rows for key in row)
    weighted = [[(key, min(len(key), 6) / counts[key] ** 0.5) for key in row if key] for row in rows]
    return [[(key, weight / sum(w for _, w in row)) for key, weight in row] for row in weighted]


@lru_cache(maxsize=1)
def holders_of(case):
    """For each attribute's value, the numbers of the labelled records that have it."""
    holders = defaultdict(list)
    for at, row in enumerate(case.records + case.tolerated):
        for name, values in row.items():
            for value in values:
                holders[name, value].append(at)
    return dict(holders)


class Sheet:
    """The labelled records that a table's sampled records are, and so the quality of any of its columns."""

    def __init__(self, case, table, variant):
        self.case, self.table, self._known = case, table, {}
        # A value may stand anywhere in a record, so the match is made again by the best columns alone.
        self._match(variant, [(plan, column) for plan in variant.plans for column in table.columns(plan)])
        ranked = {
            plan: sorted(table.columns(plan), key=lambda column: -self._likeness(variant, plan, column))
            for plan in variant.plans
        }
        self._match(
            variant, [(plan, column) for plan, columns in ranked.items() for column in columns[:1]], keep=True
        )

    def _match(self, variant, columns, keep=False):
        case, table = self.case, self.table
        labelled, holders = case.records + case.tolerated, holders_of(case)
        offered = [set() for _ in table.records]
        for plan, column in columns:
            for found, value in zip(offered, self._values(variant, plan, column), strict=True):
                found.add((variant.meant[plan.key], value))
        matches = []
        for row, found in enumerate(offered):
            scores, names = Counter(), defaultdict(set)
            for name, value in found:
                for at in holders.get((name, value), ()):
                    scores[at] += (name not in names[at]) * (1 + 1 / len(holders[name, value]))
                    names[at].add(name)
            place = table.places[row] / len(table.everyone)
            for at, score in scores.most_common(12):
                if 2 * len(names[at]) >= len(labelled[at].keys() & case.spec["attributes"].keys()):
                    matches.append((0.3 * abs(place - at / len(case.records)) - score, at, row))
            if keep and self.rows[row] is not None:  # a record of another layout
                matches.append((0, labelled.index(self.rows[row]), row))
        self.rows, self.weights, taken = [None] * len(offered), [0.0] * len(offered), set()
        for _, at, row in sorted(matches):
            if self.rows[row] is None and at not in taken:
                self.rows[row] = labelled[at]
                self.weights[row] = (0.7 * table.weights[row] + 0.3 / len(offered)) * (
                    1 if at < len(case.records) else 0.3
                )
                taken.add(at)

    def _likeness(self, variant, plan, column):
        """A column's quality, and its share of values that any labelled record has."""
        name, holders = variant.meant[plan.key], holders_of(self.case)
        known = {value for value in self._values(variant, plan, column) if (name, value) in holders}
        return self.quality(variant, plan, column) + len(known) / len(self.rows)

    def verdicts(self, variant, plan, column):
        """For each sampled record, whether the column's value is right; None where it gives none."""
        name = variant.meant[plan.key]
        values = self._values(variant, plan, column)
        return [
            None if v is None or row is None else v in row.get(name, ())
            for v, row in zip(values, self.rows, strict=True)
        ]

    def wanted(self, variant, plan):
        return sum(
            w
            for w, row in zip(self.weights, self.rows, strict=True)
            if row and variant.meant[plan.key] in row
        )

    def quality(self, variant, plan, column):
        """The F of a column's values."""
        judged = list(zip(self.weights, self.verdicts(variant, plan, column), strict=True))
        right, given = sum(w for w, v in judged if v), sum(w for w, v in judged if v is not None)
        return 2 * right / (given + self.wanted(variant, plan)) if right else 0.0

    def _values(self, variant, plan, column):
        key = variant.meant[plan.key], plan.attribute.type, plan.attribute.conditions, column
        if key not in self._known:
            kind = variant.types[plan.key]
            values = self.table.values(plan, column)
            if kind == "bool" and not plan.many and len(said := set(values) - {None}) == 1:
                values = [(value is None) != (True in said) for value in values]  # as the engine settles them
            self._known[key] = [None if value is None else canonical(value, kind) for value in values]
        return self._known[key]


def paired(case, variant, rows):
    """For each result row: its number of values, how many are right, and which labelled record it is."""
    names = _scored_names(case, variant)
    found = [
        {
            (name, canonical(value, variant.types[key]))
            for key, name in names.items()
            if (value := row.values[key]) not in (None, "", [])
        }
        for row in rows
    ]
    holders = holders_of(case)
    shared = [Counter(at for item in row for at in holders.get(item, ())) for row in found]
    results, taken = [(len(row), 0, None) for row in found], set()
    for less, at, row in sorted(
        (-n, at, row) for row, counts in enumerate(shared) for at, n in counts.most_common(20)
    ):
        if results[row][2] is None and at not in taken:
            results[row] = (len(found[row]), -less, at)
            taken.add(at)
    return results


def f_measure(case, variant, rows):
    """The F of a result's values. Tolerated records count neither way, and nor do repeats."""
    if not case.records or not variant.meetable:
        return float(not rows)
    rows = list({repr(row.values): row for row in rows}.values())
    names = set(_scored_names(case, variant).values())
    counted = [
        (given, right)
        for given, right, at in paired(case, variant, rows)
        if at is None or at < len(case.records)
    ]
    distinct = {
        frozenset((name, frozenset(row[name])) for name in names & row.keys()) for row in case.records
    }
    right = sum(right for _, right in counted)
    return (
        min(1.0, 2 * right / (sum(given for given, _ in counted) + sum(map(len, distinct)))) if right else 0.0
    )


def _scored_names(case, variant):
    names = {plan.key: variant.meant[plan.key] for plan in variant.plans}
    return {key: name for key, name in names.items() if name not in case.label.get("unscored", ())}
