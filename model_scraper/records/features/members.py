"""Features of a group of entries, against the main group of the list; and of the result as a whole."""

from __future__ import annotations

import math
import re
from statistics import median

from model_scraper.document import Document
from model_scraper.document.flags import HEADING, HIDDEN, LINK
from model_scraper.document.nodes import Node, class_kind, first_class, size_of
from model_scraper.document.regions import page_frame, side_words
from model_scraper.features.cells import text_facts
from model_scraper.features.scales import band, commonest_share, scaled
from model_scraper.records.sets.proposing import jaccard
from model_scraper.records.sets.ranking import RankedSet
from model_scraper.records.sets.widening import Group
from model_scraper.scoring import Features
from model_scraper.shortcuts import common_start, mean, spread
from model_scraper.signature import Layout
from model_scraper.signature.record_selectors import header_of
from model_scraper.signature.rows import Row
from model_scraper.spec.plan import AttributePlan

_RUNS = re.compile(r"\d+|[^\W\d]+(?: [^\W\d]+)*")
_OF_READING = (
    "probability, min",
    "probability, mean",
    "present, min",
    "named, mean",
    "lumped",
    "shared text",
    "cuts, max",
    "text used",
    "above a group, max",
)


def group_features(document: Document, groups: list[Group]) -> list[Features]:
    main = max(groups, key=lambda group: (group.is_own, len(group.rows)))
    known = {repr(row.values) for row in main.rows}
    unique = _unique_values(main.rows)
    own = sum(len(group.rows) for group in groups if group.is_own)
    found: list[Features] = [
        {
            **_place_features(document, group, main),
            **_value_features(group.rows, main.rows, main.reading.assignment.plans),
            "main": group is main,
            "own": group.is_own,
            "count": scaled(len(group.rows)),
            "single": len(group.rows) == 1,
            "size against main": math.log(len(group.rows) / len(main.rows)) / 3,
            "main share": len(main.rows) / max(own, len(main.rows)),
            "groups": scaled(len(groups)),
            "repeats main": mean(repr(row.values) in known for row in group.rows[:20]),
            "repeats a value": mean(
                not unique.isdisjoint(map(repr, row.values.values())) for row in group.rows[:20]
            )
            * (group is not main),
            "own layout": group.reading is not main.reading,
            **{
                name: group.reading.features.get(name, 0.0)
                for name in _OF_READING
                if group.reading is not main.reading
            },
        }
        for group in groups
    ]
    return [features | _parts_played(features) for features in found]


def _unique_values(rows: list[Row]) -> set[str]:
    """The texts of those attributes that tell one record from another."""
    columns = ([row.values[key] for row in rows[:200]] for key in rows[0].values)
    texts = ([repr(value) for value in column if isinstance(value, str)] for column in columns)
    return {text for column in texts if len(set(column)) == len(column) > 2 for text in column}


def _parts_played(features: Features) -> Features:
    """What several features say together, which few labelled pages show."""
    goes_on = features["like header"] == 1 and not features["repeats main"]
    leads = features["single"] and features["opens the list"] and features["has a heading"]
    is_lesser = features["size against main"] < 0 and not features["opens the list"]
    return {
        "table goes on": goes_on,
        "leads": leads,
        "leads alike": leads * features["shape"],
        "side list": features["more aside"] > 0 and is_lesser,
        "hidden and unlike": features["hidden"] and features["own layout"] and not goes_on,
        "sibling alike": features["same parent"] and not features["own layout"],
        "layout apart": features["own layout"] * (1 - features["shape"]),
    }


def _place_features(document: Document, group: Group, main: Group) -> Features:
    node, model = group.rows[0].node, main.rows[len(main.rows) // 2].node
    first, last = (rows[at].node for rows, at in ((main.rows, 0), (main.rows, -1)))
    is_before = node.index < first.index
    gap = (group.rows[-1].node, first) if is_before else (last, node)
    between = node.flow.leaves[gap[0].stop : gap[1].first] if node.flow is model.flow else []
    shapes = [{mark[1:] for mark in document.shape(one)} for one in (node, model)]
    up = next(steps for steps, parent in enumerate(model.ancestors()) if parent.holds(node))
    headers = [header_of(document, one) for one in (node, model)]
    lineages = [[first_class(parent) for parent in one.ancestors()] for one in (node, model)]
    return {
        "before": is_before,
        "among": first.index <= node.index <= last.index,
        f"texts between={band(len(between))}": 1.0,
        "heading between": any(leaf.flags & HEADING for leaf in between[:200]),
        f"levels apart={band(up)}": 1.0,
        "same parent": node.parent is model.parent,
        "same tags": node.path == model.path,
        "same kind": class_kind(node) == class_kind(model),
        "same classes": node.classes == model.classes,
        "classed": bool(model.classes),
        "same parent class": lineages[0][:1] == lineages[1][:1],
        "same surroundings": lineages[0] == lineages[1],
        "shape": jaccard(*shapes),
        "table": document.grid_of(model) is not None,
        "other header": headers[0] != headers[1],
        "like header": mean(a[:5].casefold() == b[:5].casefold() for a, b in zip(*headers, strict=False)),
        "header apart by its title": len(headers[0]) == len(headers[1]) > 2
        and sum(a != b for a, b in zip(*headers, strict=True)) == 1,
        "opens the list": is_before and not any(leaf.flags & LINK for leaf in between[:200]),
        "has a heading": any(leaf.flags & HEADING for leaf in node.leaves[:20]),
        "more in frame": page_frame(node) - page_frame(model),
        "more aside": side_words(node) - side_words(model),
        "hidden": bool(node.flags & HIDDEN) != bool(model.flags & HIDDEN),
        "texts against main": min(1.5, abs(math.log((node.leaf_count + 1) / (model.leaf_count + 1)))),
        "holds several": _holds_several(document, node, model),
    }


def _holds_several(document: Document, node: Node, model: Node) -> bool:
    return (
        bool(model.classes)
        and sum(class_kind(n) == class_kind(model) for n in document.descendants(node)) > 1
    )


def _value_features(rows: list[Row], main: list[Row], plans: tuple[AttributePlan, ...]) -> Features:
    measures: dict[str, list[float]] = {}
    rows, main = spread(rows, 5), spread(main, 5)
    for plan in plans:
        own, usual = (
            [row.cells[plan.key][0] for row in some if plan.key in row.cells] for some in (rows, main)
        )
        found = {"fill apart": abs(len(own) / len(rows) - len(usual) / len(main))}
        if own and usual:
            texts, known = ([cell.text[:200] for cell in cells] for cells in (own, usual))
            found["length apart"] = abs(scaled(median(map(len, texts))) - scaled(median(map(len, known)))) * 3
            found["set alike"] = mean(
                cell.node.flags in {other.node.flags for other in usual} for cell in own
            )
            found["classed alike"] = mean(
                _classes(cell.node) in {_classes(other.node) for other in usual} for cell in own
            )
            found["placed alike"] = mean(
                _tags(cell.node) in {_tags(other.node) for other in usual} for cell in own
            )
            if plan.kind == "link":
                found["link alike"] = (len(common_start(texts + known)) + 1) / (len(common_start(known)) + 1)
            elif plan.kind == "text":
                found["looks alike"] = max(
                    jaccard({*text_facts(texts[0])}, {*text_facts(text)}) for text in known
                )
        for name, value in found.items():
            measures.setdefault(name, []).append(value)
    return {
        f"{name}, {how.__name__}": how(values)
        for name, values in measures.items()
        for how in (min, mean, max)
    }


def _tags(node: Node) -> tuple[str, str]:
    return node.tag, (node.parent or node).tag


def _classes(node: Node) -> tuple[str, ...]:
    return next((one.classes[:1] for one in node.lineage() if one.classes), ())


def _unread_beside(rows: list[Row]) -> float:
    """The share of the text around the records that is in none of them."""
    around = sum(parent.size for parent in {row.node.parent for row in rows} if parent)
    return max(0.0, 1 - sum(size_of(row.node) for row in rows) / max(1, around))


def result_features(
    winner: RankedSet, layouts: tuple[Layout, ...], rows: list[Row], places: int, members: list[float]
) -> Features:
    """``members`` has, for each record that was judged, the probability that it belongs to the list."""
    assignment = winner.assignment
    pairs = assignment.offer.candidates.pairs
    chances = sorted(assignment.probability(plan) for plan in assignment.plans)
    some = spread(rows, 30)
    columns = [
        [row.cells[plan.key][0] for row in some if plan.key in row.cells] for plan in assignment.chosen
    ]
    forms = [
        [_RUNS.sub(lambda run: "0" if run[0].isdigit() else "a", cell.text[:30])[:3] for cell in cells]
        for cells in columns
        if cells
    ]
    return {
        "all right": math.prod(chances),
        "least probability": chances[0],
        "second least": chances[min(1, len(chances) - 1)],
        "expected wrong": 1 - mean(chances),
        "least doubt": -math.log(1.001 - chances[0]) / 4,
        "list doubt": -math.log(1.001 - winner.probability) / 4,
        "promise": winner.features["promise"],
        "unsure members": min(1.0, 3 * sum(min(chance, 1 - chance) for chance in members) / len(rows)),
        "left out": 1 - len(rows) / max(places, len(rows)),
        "of the set": min(1.0, len(rows) / len(winner.record_set.records)),
        "records": scaled(len(rows)),
        "gaps": mean(len(cells) < len(some) for cells in columns),
        "mixed forms": max((1 - commonest_share(own) for own in forms), default=0.0),
        "unread beside": _unread_beside(rows),
        "sparse choices": mean(None in choice.values for choice in assignment.chosen.values()),
        "fillers": mean(len(selectors) > 1 for _, selectors in layouts[0].values),
        "layouts": scaled(len(layouts) - 1),
        "mixed contexts": max(
            1 - commonest_share(choice.column.contexts) for choice in assignment.chosen.values()
        ),
        "least alone": min(
            float(pairs["probability of its values"][c.entry]) for c in assignment.chosen.values()
        ),
        "list attribute": any(plan.many for plan in assignment.plans),
        "runs": winner.record_set.split is not None,
        "table": assignment.table.document.grid_of(rows[0].node) is not None,
        **{
            name: winner.features.get(name, 0.0)
            for name in ("cuts, mean", "named, min", "named, mean", "lumped", "complete")
        },
    }
