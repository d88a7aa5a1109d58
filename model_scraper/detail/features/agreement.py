"""Features of a candidate among the others: who agrees with it, and how far it is behind the best."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from model_scraper.detail.candidates import Candidate
from model_scraper.detail.stock import is_disabled, names_stock
from model_scraper.detail.survey import Survey
from model_scraper.document.flags import CONTROL, HIDDEN
from model_scraper.features.scales import scaled
from model_scraper.scoring import Features
from model_scraper.signature.reading import magnitude
from model_scraper.values.booleans import read_stock

_COMPARED = ("named", "named in sight", "each word named", "fits", "told", "like the example", "preferred")
_NAMED = 0.6


def compare(survey: Survey, candidates: Sequence[Candidate], pairs: Sequence[Features]) -> None:
    """Add to each pair's features."""
    for name in _COMPARED:
        if best := max([pair.get(name, 0.0) for pair in pairs], default=0.0):
            for pair in pairs:
                pair[f"{name}, behind the best"] = best - pair.get(name, 0.0)
    groups = defaultdict(list)
    for candidate, pair in zip(candidates, pairs, strict=True):
        groups[candidate.key].append((candidate, pair))
    named_in_data = {
        key for key, group in groups.items() if any(_is_declared(c) and p["named"] > _NAMED for c, p in group)
    }
    sizes = {key: size for key, group in groups.items() if (size := magnitude(group[0][0].value)) is not None}
    amounts = [
        sizes[c.key] for c in candidates if c.key in sizes and getattr(c.cell.found, "is_amount", False)
    ]
    paid = next((c for c in candidates for one in survey.plain_amounts[:1] if c.cell.overlaps(one)), None)
    for key, group in groups.items():
        shown = [(candidate, pair) for candidate, pair in group if _is_shown(candidate)]
        shared: Features = {
            "places": scaled(len(group) - 1) * 2,
            "named somewhere": max(pair["named"] for _, pair in group),
            "shown somewhere": bool(shown),
            "named in data": key in named_in_data,
            "data names another": bool(named_in_data) and key not in named_in_data,
            "shown near the title": max((survey.nearness(c.fact) for c, _ in shown), default=0.0),
            "shown as old": any("role=old" in pair for _, pair in shown),
            "shown only in a role": bool(shown) and all(pair.get("unwanted role") for _, pair in shown),
        }
        if size := sizes.get(key):
            others = (other for name, other in sizes.items() if name != key and name in named_in_data)
            shared["nearly as in data"] = any(0 < abs(other - size) < min(0.1, size / 50) for other in others)
            shared["a hundred times another"] = not shown and any(
                abs(size - 100 * one) < 0.01 for one in amounts
            )
            if paid and paid.key in sizes:
                side = "above" if size > sizes[paid.key] else "below" if size < sizes[paid.key] else "same as"
                shared[f"{side} the first amount"] = 1.0
        if isinstance(value := group[0][0].value, list):
            longer = (
                p
                for c, p in zip(candidates, pairs, strict=True)
                if key in c.key and len(c.value) > len(value)
            )
            shared["in a longer list"] = max((pair["named"] for pair in longer), default=0.0)
        for _, pair in group:
            pair.update(shared)


def compare_stock(survey: Survey, candidates: Sequence[Candidate], pairs: Sequence[Features]) -> None:
    """Add what each one says of stock, and whether the data, the button and the nearest notice say so too."""
    button = next((c for c in survey.buttons if not c.node.flags & HIDDEN), None)
    said = [read_stock(candidate.cell.text) for candidate in candidates]
    voices: dict[str, bool] = {}
    if button and (stock := read_stock(button.text)):
        voices["button"] = stock.available and not is_disabled(button.node)
    nearest = sorted(zip(candidates, said, strict=True), key=lambda one: -survey.nearness(one[0].fact))
    for candidate, stock in nearest:
        is_notice = _is_shown(candidate) and not candidate.cell.node.flags & CONTROL
        if stock and not stock.is_purchase and (is_notice or _is_declared(candidate)):
            voices.setdefault("notice" if is_notice else "data", stock.available)
    for candidate, stock, pair in zip(candidates, said, pairs, strict=True):
        labels = candidate.fact.labels
        pair["named as stock"] = max([names_stock(one.text) * one.strength for one in labels], default=0.0)
        if stock is None:
            pair["says nothing of stock"] = 1.0
            continue
        cell = candidate.cell
        alike = sum(
            n.node.path == cell.node.path and n.node.classes == cell.node.classes for n in survey.notices
        )
        pair["to be had" if stock.available else "not to be had"] = 1.0
        pair["buys"], pair["the nearest button"] = stock.is_purchase, bool(button and button[:3] == cell[:3])
        pair["only a notice"] = len(stock.phrase) / len(cell.text)
        pair["notices alike"] = 2 * scaled(max(0, alike - 1))
        for voice, available in voices.items():
            pair[f"the {voice} {'agrees' if available == stock.available else 'disagrees'}"] = 1.0


def _is_shown(candidate: Candidate) -> bool:
    return not candidate.cell.attribute and not candidate.cell.node.flags & HIDDEN


def _is_declared(candidate: Candidate) -> bool:
    cell = candidate.cell
    return bool(candidate.fact.datum or (cell.attribute and cell.node.get("itemprop")))
