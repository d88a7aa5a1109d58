"""The second pass's features: how a column stands to those that the other attributes are likely to take."""

from __future__ import annotations

import math
from decimal import Decimal
from functools import lru_cache
from itertools import permutations

import numpy as np

from model_scraper.document import flags
from model_scraper.document.cells import Cell
from model_scraper.document.nodes import first_class
from model_scraper.records.features.figures import rough_size
from model_scraper.records.table import Column
from model_scraper.scoring import Array, Features
from model_scraper.signature.sources import IMAGE, LINK
from model_scraper.spec.plan import AttributePlan, are_twins
from model_scraper.words import split_words
from model_scraper.words.order import shown_first, smaller

# For each bond between two attributes, the relations between their columns that may matter.
_ASKED = {
    "any": (
        "overlaps",
        "holds",
        "inside",
        "same text",
        "beside",
        "near",
        "same element",
        "same cell",
        "same line",
    ),
    "itself": ("holds", "inside", "same line", "same text", "adds cells", "lacks cells", "alike"),
    "same kind": (
        "same",
        "overlaps",
        "holds",
        "inside",
        "same text",
        "beside",
        "alike",
        "same element",
        "first",
    ),
    "figure": ("holds", "beside", "overlaps", "edge"),
    "text": ("inside", "beside", "edge", "same link"),
    "title": ("first", "near", "same link", "same text", "inside", "holds", "longer", "in element"),
    "link": ("same link", "in element"),
    "person": ("same link", "near"),
    "later": ("first",),
    "later of its type": ("first",),
    "next": ("first", "near"),
    "previous": ("first", "near"),
    "shown later": ("first",),
    "greater": ("greater",),
    "lower": ("greater", "near", "same", "same text"),
    "higher": ("greater", "near", "same"),
    "twin": ("alike", "near", "together", "same"),
    "twin later": ("first",),
    "shares a word": ("near", "same link", "same cell", "together", "in element"),
    "price": ("in element", "near", "overlaps"),
    "example greater": ("greater",),
}
_FIELDS = (
    "present",
    "flow",
    "start",
    "end",
    "index",
    "last",
    "leaf",
    "text",
    "link",
    "size",
    "look",
    "cell",
    "line",
)


def places_of(column: Column) -> Array:
    """By row, where the column's cell stands and what it holds, as ``_FIELDS``."""
    lasts = [cells[-1] if cells else None for cells in column.items] if column.items else column.cells
    return np.array([_place(cell, last) for cell, last in zip(column.cells, lasts, strict=True)], np.float64)


def _place(cell: Cell | None, last: Cell | None) -> tuple[float, ...]:
    if cell is None or last is None:
        return (0,) * len(_FIELDS)
    node = cell.node
    holder = node.holder
    lineage = node.lineage() if node.flags & flags.LINK else ()
    link = (
        cell.source
        if cell.attribute == LINK
        else next((n.get("href") for n in lineage if n.tag == "a"), None)
    )
    part, steps = node, 0
    while part.parent and part.tag not in ("td", "dd", "li", "p") and (steps := steps + 1) < 4:
        part = part.parent
    return (
        1,
        _number((node.index, cell.attribute) if cell.attribute else id(node.flow)),
        cell.start,
        max(cell.end, last.end) if last.source is cell.source else cell.end,
        holder.index,
        holder.last,
        node.first + (0 if cell.attribute else (cell.start - node.start) / (node.size + 1)),
        _number(cell.text) if cell.attribute != IMAGE else 0,
        _number(link) if link else 0,
        rough_size(cell) if cell.found else 0,
        _number((holder.path, first_class(holder))),
        part.index,
        cell.source.rfind("\n", 0, cell.start),
    )


def _number(key: object) -> int:
    return hash(key) % (1 << 50) + 1


def relations(own: Array, others: Array) -> dict[str, Array]:
    """By two columns, from their places: the share of their common rows in which each relation holds."""
    a = dict(zip(_FIELDS, np.moveaxis(own[:, None], -1, 0), strict=True))
    b = dict(zip(_FIELDS, np.moveaxis(others[None], -1, 0), strict=True))
    both = a["present"] * b["present"]
    one_text = a["flow"] == b["flow"]
    gap = np.maximum(a["start"], b["start"]) - np.minimum(a["end"], b["end"])
    overlaps = one_text & (gap < 0)
    starts, ends = a["start"] - b["start"], a["end"] - b["end"]
    same = overlaps & (starts == 0) & (ends == 0)
    found = {
        "same": same,
        "overlaps": overlaps,
        "holds": overlaps & ~same & (starts <= 0) & (ends >= 0),
        "inside": overlaps & ~same & (starts >= 0) & (ends <= 0),
        "edge": overlaps & (np.minimum(abs(starts), abs(ends)) < 5),
        "beside": one_text & (gap >= 0) & (gap <= 5) & (a["index"] == b["index"]),
        "same text": ~overlaps & (a["text"] == b["text"]),
        "same element": a["index"] == b["index"],
        "in element": (a["index"] < b["last"]) & (b["index"] < a["last"]),
        "same line": one_text & ~overlaps & (a["line"] == b["line"]),
        "same cell": a["cell"] == b["cell"],
        "same link": (a["link"] == b["link"]) & (a["link"] > 0),
        "alike": (a["look"] == b["look"]) & ~same,
        "near": ~overlaps / np.maximum(1, abs(a["leaf"] - b["leaf"])) * (abs(a["index"] - b["index"]) < 200),
        "first": np.sign(np.where(one_text, -starts, b["index"] - a["index"])),
        "longer": np.sign(ends - starts),
        "greater": np.sign(a["size"] - b["size"]),
    }
    common = both.sum(axis=2)
    shares = (np.stack([*found.values()]) * both).sum(axis=3) / np.maximum(common, 1)
    together = common / np.maximum(a["present"], b["present"]).sum(axis=2)
    agrees = (both * (overlaps | (a["text"] == b["text"]))).sum(axis=2) > 0.7 * common
    more = {
        "adds cells": agrees & (a["present"].sum(axis=2) > common),
        "lacks cells": agrees & (b["present"].sum(axis=2) > common),
    }
    return dict(zip(found, shares, strict=True)) | more | {"together": together}


def relation_features(
    plans: tuple[AttributePlan, ...], related: dict[str, Array], taken: Array
) -> dict[str, Array]:
    """By attribute and column. ``taken`` has each attribute's probability of ``related``'s other columns."""
    bonds = _bonds(plans)
    return {
        f"{relation}: {bond}": (pull @ related[relation].T).clip(-2, 2)
        for bond, asked in _ASKED.items()
        if bond in bonds
        for pull in [bonds[bond] @ taken]
        for relation in asked
    }


def ratio_features(
    plans: tuple[AttributePlan, ...], own: Array, others: Array, taken: Array
) -> dict[str, Array]:
    """Rates drift together, so the ratio of two of the example's numbers outlasts the numbers."""
    known = {
        at: math.log(size)
        for at, plan in enumerate(plans)
        for size in plan.attribute.example[:1]
        if isinstance(size, Decimal) and size > 0
    }
    if len(known) < 2:
        return {}
    sizes, other_sizes = (
        np.log(np.maximum(places[..., _FIELDS.index("size")], 1e-9)) for places in (own, others)
    )
    ratios = sizes[:, None] - other_sizes[None]
    alike = np.zeros((len(plans), len(own)))
    for at, other in permutations(known, 2):
        ratio = known[at] - known[other]
        apart = np.median(abs(ratios - ratio), axis=2) / (abs(ratio) + 0.002)
        alike[at] += np.maximum(-1, 1 - apart) @ taken[other] * (abs(ratio) < 0.5)
    return {"ratio as in example": alike.clip(-1, 1)}


@lru_cache(maxsize=64)
def _bonds(plans: tuple[AttributePlan, ...]) -> dict[str, Array]:
    bonds: dict[str, Array] = {"itself": np.eye(len(plans))}
    for row, plan in enumerate(plans):
        for at, other in enumerate(plans):
            for name, strength in _bond(plan, other, len(plans)).items() if other is not plan else ():
                if strength:
                    bonds.setdefault(name, np.zeros((len(plans), len(plans))))[row, at] = strength
    return bonds


def _bond(plan: AttributePlan, other: AttributePlan, count: int) -> Features:
    steps, same_kind = other.position - plan.position, plan.kind == other.kind
    later, is_shown = (1 if steps > 0 else -1), other.kind not in ("link", "image")
    is_twin = same_kind and are_twins(plan, other)
    takes_text = other.attribute.type not in ("bool", "currency")
    sizes = [magnitude for one in (plan, other) for magnitude in one.attribute.example[:1]]
    return {
        "any": is_shown and takes_text,
        "same kind": same_kind and takes_text,
        "figure": other.kind in ("number", "date"),
        "text": other.kind == "text" and takes_text,
        "title": other.plays("title"),
        "link": other.kind == "link",
        "person": other.kind == "text" and other.means("person", "organisation", "place", "category"),
        "later": is_shown * 2 * later / count,
        "later of its type": (plan.attribute.type == other.attribute.type) / steps,
        "next": is_shown and steps == 1,
        "previous": is_shown and steps == -1,
        "shown later": same_kind and shown_first(plan.key, other.key),
        "greater": same_kind and smaller(plan.key, other.key),
        "lower": plan.above == other.key,
        "higher": other.above == plan.key,
        "twin": is_twin,
        "twin later": is_twin * later,
        "shares a word": not set(split_words(plan.key)).isdisjoint(split_words(other.key)),
        "price": other.plays("price") and not other.price_roles,
        "example greater": same_kind and plan.kind == "number" and len(sizes) == 2 and _sign(*sizes),
    }


def _sign(one: object, other: object) -> float:
    return float(np.sign(float(str(other)) - float(str(one))))
