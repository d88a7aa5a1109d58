"""The two questions that the engine, and the trainer, put to the model about a table's columns."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from model_scraper.features.attributes import attribute_features
from model_scraper.records.features.columns import Evidence
from model_scraper.records.features.example import is_example, is_telling, likeliest_record
from model_scraper.records.features.matches import (
    name_features,
    naming,
    value_features,
    with_comparisons,
    word_features,
    words_of,
)
from model_scraper.records.features.relations import places_of, ratio_features, relation_features, relations
from model_scraper.records.table import Column
from model_scraper.scoring import NONE, Array, Candidates
from model_scraper.spec.plan import AttributePlan

_SHORTLIST = 10
_UNLIKELY = 1e-4
_LIKELY = 0.02


@dataclass
class Offer:
    """Each attribute's candidate columns. The last answer of all, and of each attribute, is "none"."""

    evidence: Evidence
    plans: tuple[AttributePlan, ...]
    columns: list[Column]
    candidates: Candidates

    def entries(self, plan: AttributePlan) -> Array:
        return np.flatnonzero(self.candidates.asked == self.plans.index(plan))

    def column(self, entry: int) -> Column | None:
        offered = self.candidates.offered[entry]
        return self.columns[offered] if offered < len(self.columns) else None


def first_offer(evidence: Evidence, plans: tuple[AttributePlan, ...]) -> Offer:
    """Every column of its kind that can be read as the attribute."""
    table = evidence.table
    record, held = likeliest_record(table.records, plans)
    anchor = table.records.index(record) if record else None
    own = [_possible(evidence, plan, anchor if held > 0.5 else None) for plan in plans]
    numbers = {column: at for at, column in enumerate(dict.fromkeys(c for columns in own for c in columns))}
    columns = list(numbers)
    words = {
        word: at
        for at, word in enumerate(dict.fromkeys(w for plan in plans for w in words_of(plan)), len(plans))
    }
    named = naming(evidence, [*(plan.name for plan in plans), *words], columns) if columns else None
    offered: list[Array] = []
    pairs: list[dict[str, Array]] = []
    for at, (plan, found) in enumerate(zip(plans, own, strict=True)):
        offered.append(np.array([*(numbers[column] for column in found), len(columns)]))
        if named is None or not found:
            pairs.append({})
            continue
        rows = [value_features(evidence, plan, column, anchor) for column in found]
        names = {name for row in rows for name in row}
        by_value = {name: np.array([row.get(name, 0.0) for row in rows], np.float32) for name in names}
        by_name = name_features(named[: len(plans)], at, offered[-1][:-1])
        if parts := [words[word] for word in words_of(plan)]:
            by_name |= word_features(named[parts][:, offered[-1][:-1]])
        pairs.append(with_comparisons(by_name | by_value))
    sizes = [len(entries) for entries in offered]
    joined = {name: np.zeros(sum(sizes), np.float32) for name in {name for own in pairs for name in own}}
    for own_pairs, end, size in zip(pairs, np.cumsum(sizes), sizes, strict=True):
        for name, values in own_pairs.items():
            joined[name][end - size : end] = values
    candidates = Candidates(
        [attribute_features(plan, len(plans)) for plan in plans],
        [*(evidence.of(column).features for column in columns), NONE],
        np.repeat(np.arange(len(plans)), sizes),
        np.concatenate(offered),
        joined,
    )
    return Offer(evidence, plans, columns, candidates)


def _possible(evidence: Evidence, plan: AttributePlan, anchor: int | None) -> list[Column]:
    """``anchor`` is the row of the example's record."""
    table, attribute = evidence.table, plan.attribute
    columns = table.columns(plan)
    if plan.is_picky:
        columns = [c for c in columns if any(value is not None for value in table.values(plan, c))]
    if not (attribute.example or attribute.pin or attribute.conditions.regexes):
        columns = [column for column in columns if not evidence.of(column).features.get("wrapped")]
        return _without_badged(evidence, columns) if plan.plays("title") else columns
    if anchor is None or not is_telling(attribute.example):
        return columns
    # Where the page shows the example's very value, a column with another in its place is out.
    own = {column: table.values(plan, column)[anchor] for column in columns}
    kept = [column for column in columns if own[column] is None or is_example(plan, own[column])]
    return kept if any(own[column] is not None for column in kept) else columns


def _without_badged(evidence: Evidence, columns: list[Column]) -> list[Column]:
    """A title that takes in some records' badges is out, where another column is the same without them."""
    bare = [column for column in columns if evidence.of(column).features.get("leaves out: badge")]

    def is_badged(column: Column) -> bool:
        return bool(evidence.of(column).features.get("takes in: badge")) and any(
            len(other.texts) == len(column.texts)
            and all(map(str.__contains__, column.texts, other.texts))
            and 0 < sum(map(str.__eq__, column.texts, other.texts)) < len(column.texts)
            for other in bare
        )

    return [column for column in columns if not is_badged(column)]


def second_offer(first: Offer, probabilities: Array) -> Offer:
    """Each attribute's likeliest columns, with how they stand to the other attributes' likeliest."""
    known, table = first.candidates, first.evidence.table
    kept = np.concatenate([_shortlist(first.entries(plan), probabilities) for plan in first.plans])
    asked, chances = known.asked[kept], probabilities[kept]
    used, offered = np.unique(known.offered[kept], return_inverse=True)
    columns = [first.columns[at] for at in used[:-1]]
    pairs = {name: values[kept] for name, values in known.pairs.items()}
    taken = np.zeros((len(first.plans), len(used)))
    taken[asked, offered] = chances
    pairs |= {
        "first pass": np.log(chances + _UNLIKELY) / 4,
        "probability": chances,
        "of none": taken[asked, -1],
    }
    pairs["wanted by another"] = (taken.sum(axis=0)[offered] - chances).clip(0, 1) * (offered < len(columns))
    if columns:
        places = np.stack([places_of(column) for column in columns])
        likely = np.flatnonzero(taken[:, :-1].max(axis=0) > _LIKELY)
        related = relation_features(first.plans, relations(places, places[likely]), taken[:, likely])
        related |= ratio_features(first.plans, places, places[likely], taken[:, likely])
        real = offered < len(columns)
        pairs |= {name: values[asked, offered * real] * real for name, values in related.items()}
    misfit, agreed = np.zeros(len(kept)), chances.copy()
    for at, plan in enumerate(first.plans):
        entries = np.flatnonzero(asked == at)[:-1]
        values = [table.values(plan, columns[offered[entry]]) for entry in entries]
        for entry, own in zip(entries, values, strict=True):
            misfit[entry] = 1 - (len(own) - own.count(None)) / len(columns[offered[entry]].present)
            agreed[entry] = sum(
                chances[other] for other, same in zip(entries, values, strict=True) if same == own
            )
    pairs |= {"misfit": misfit, "probability of its values": agreed}
    answers = [known.answers[at] for at in used]
    return Offer(
        first.evidence, first.plans, columns, Candidates(known.questions, answers, asked, offered, pairs)
    )


def _shortlist(entries: Array, probabilities: Array) -> Array:
    best = entries[:-1][np.argsort(-probabilities[entries[:-1]], kind="stable")[:_SHORTLIST]]
    return np.append(best[(probabilities[best] > _UNLIKELY) | (np.arange(len(best)) < 3)], entries[-1])
