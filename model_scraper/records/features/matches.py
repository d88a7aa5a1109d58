"""Features of an attribute and a column together: does the page name it so, and do the values suit it?"""

from __future__ import annotations

from typing import Any

import numpy as np

from model_scraper.document.labels import Label
from model_scraper.records.features.columns import Evidence
from model_scraper.records.features.example import example_features
from model_scraper.records.table import Column
from model_scraper.records.table.column import PROBES
from model_scraper.records.table.labels import SHOWN, SOURCES
from model_scraper.scoring import Array, Features
from model_scraper.shortcuts import mean
from model_scraper.signature.reading import magnitude, meets
from model_scraper.spec import Range
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.price_words import NAMES as ROLES
from model_scraper.values.text import DIGITS
from model_scraper.words import Name, name_of, split_words

_NEAR_SOURCES = [SOURCES.index(source) for source in (*SHOWN, "own words", "class", "property", "icon")]
_EXACT = 0.99
_LONGEST_TELLING_VALUE = 60
# How far the best column of all is ahead says more of these than their own size does.
_COMPARED = (
    "each word named",
    "first word named",
    "named",
    "named by header",
    "told",
    "fits",
    "as in example",
    "example somewhere",
    "shaped like example",
)


def naming(evidence: Evidence, names: list[Name], columns: list[Column]) -> Array:
    """By name, column and source of labels: how well the labels of its cells match the name."""
    mentions = [evidence.of(column).mentions for column in columns]
    probe, source, word = np.concatenate(mentions).T
    owner = np.repeat(np.arange(len(columns)), [len(rows) for rows in mentions])
    best = np.zeros((len(names), len(columns), len(SOURCES), PROBES), np.float32)
    for at, name in enumerate(names):
        strength = np.array([*map(name.match, evidence.words)], np.float32)[word]
        named = np.flatnonzero(strength)
        np.maximum.at(best[at], (owner[named], source[named], probe[named]), strength[named])
    return np.asarray(best.sum(axis=3) / np.array([len(column.probes) for column in columns])[:, None])


def name_features(named: Array, plan: int, columns: Array) -> dict[str, Array]:
    """From ``naming``, for one attribute's candidates."""
    own = named[plan, columns]
    near = named[:, columns][:, :, _NEAR_SOURCES].max(axis=2)
    shown = named[:, columns, : len(SHOWN)].max(axis=2)
    others = np.arange(len(named)) != plan
    rival, shown_rival = near[others].max(axis=0, initial=0), shown[others].max(axis=0, initial=0)
    return {
        **{f"named by {source}": own[:, at] for at, source in enumerate(SOURCES)},
        "named": near[plan],
        "named well": near[plan] ** 3,
        "named at all": own.max(axis=1) > 0.2,
        "named exactly": near[plan] >= _EXACT,
        "named exactly in sight": shown[plan] >= _EXACT,
        "named twice": np.sort(own, axis=1)[:, -2],
        "named for another": rival,
        "named for it alone": near[plan] * (near[plan] > rival + 0.05),
        "named in sight for it alone": shown[plan] * (shown[plan] > shown_rival + 0.05),
        "named better for another": np.maximum(rival - near[plan], 0),
        "named in sight for another": np.maximum(shown_rival - shown[plan], 0),
    }


def words_of(plan: AttributePlan) -> list[Name]:
    """The words of a compound name, each as a name of its own."""
    words = [word for word in split_words(plan.key) if len(word) > 2]
    return [name_of(word) for word in (*words[:-1][:2], *words[-1:])] if len(words) > 1 else []


def word_features(named: Array) -> dict[str, Array]:
    """From ``naming`` of ``words_of``: a label may say one word of `food_score`, and a class the other."""
    best = named.max(axis=2)
    shown = named[:, :, : len(SHOWN)].max(axis=2)
    return {
        "each word named": best.min(axis=0),
        "first word named": best[0],
        "first word in sight": shown[0],
        "last word named": best[-1],
    }


def value_features(evidence: Evidence, plan: AttributePlan, column: Column, anchor: int | None) -> Features:
    said = evidence.of(column).features
    features: Features = {}
    if plan.kind in ("text", "number"):
        texts = column.probe_texts
        features["fits"] = plan.name.fits(texts)
        if plan.kind == "text" and column.length < _LONGEST_TELLING_VALUE:
            told = mean(map(plan.name.is_told_by, texts))
            # The same words in every record are the label itself.
            is_name = (
                said.get("one frame", 0) > 0.6
                and not any(map(str.isdigit, texts[0]))
                and plan.name.match(texts[0])
            )
            features["told"], features["is its name"] = told, is_name
    for kind, strength in plan.name.kinds.items():
        for group in ("label", "class"):
            if f"{group} says {kind}" in said:
                features[f"{group} says its kind"] = max(strength, features.get(f"{group} says its kind", 0))
    if figures := DIGITS.findall(plan.key):
        features |= _figures_named(figures, evidence.of(column).labels)
    if plan.kind == "number":
        shares = {role: share for role in ROLES if (share := said.get(f"role={role}"))}
        features["unwanted role"] = max(
            (share for role, share in shares.items() if role not in plan.price_roles), default=0
        )
        is_money = max(plan.plays("price"), plan.means("money"))
        features["stray currency"] = said.get("has currency", 0) * (1 - is_money)
        features["lacks a currency"] = (1 - said.get("has currency", 0)) * is_money
        features["stray percent"] = said.get("percent", 0) * (1 - plan.means("percent"))
        if plan.price_roles:
            features["wanted role"] = max(shares.get(role, 0) for role in plan.price_roles)
            features["lacks its role"] = 1 - features["wanted role"]
    attribute = plan.attribute
    if plan.is_picky:
        values = evidence.table.values(plan, column)
        valid = [
            (cell, value)
            for cell, value in zip(column.cells, values, strict=True)
            if cell and value is not None
        ]
        features["misfit"] = 1 - len(valid) / len(column.present)
        if attribute.example:
            features |= example_features(plan, values, anchor)
        if attribute.type == "bool":
            features["both answers"] = len({str(value) for _, value in valid}) > 1
        if not plan.many:
            prefer = attribute.prefer
            if prefer.regexes or prefer.value or prefer.length:
                features["preferred"] = mean(meets(prefer, cell, value) for cell, value in valid)
            for limits in (attribute.conditions, prefer):
                features |= _typical("length", limits.length, [len(cell.text) for cell, _ in valid])
                features |= _typical("size", limits.value, [magnitude(value) for _, value in valid])
    return features


def _figures_named(figures: list[str], labels: list[Label]) -> Features:
    """`sales_2024` stands under "2024", and not under "Sales 2023"."""
    said = {figure for label in labels if label.source in SHOWN for figure in DIGITS.findall(label.text)}
    return {"its figure named" if said.issuperset(figures) else "another figure named": bool(said)}


def _typical(name: str, limits: Range | None, sizes: list[Any]) -> Features:
    """Maštera's hit rate: how near the values lie to the spec's ``mid``."""
    if limits is None or (mid := limits.mid) is None:
        return {}
    if limits.min is not None and limits.max is not None and mid == (limits.min + limits.max) / 2:
        return {}  # it merely lies halfway

    def nearness(size: float) -> float:
        edge = limits.min if size < mid else limits.max
        return max(0.0, 1 - abs(size - mid) / (abs(mid if edge is None else edge - mid) + 1))

    return {f"typical {name}": mean(nearness(size) for size in sizes if size is not None) - 0.5}


def with_comparisons(features: dict[str, Array]) -> dict[str, Array]:
    """The same, with how each column compares with the best, and a last entry for "none"."""
    count = len(features["named"])
    whole = {name: np.append(values, [0]) for name, values in features.items()}
    for name in _COMPARED:
        if name in whole:
            best = whole[name].max()
            whole[f"{name}, behind the best"] = best - whole[name]
            whole[f"{name}, the best"] = (whole[name] >= best) & (best > 0)
    whole["candidates"] = np.full(count + 1, np.log1p(count) / 4)
    return whole
