"""Features of a record set before it is read: its size, its place, and a look at a few of its records."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from functools import lru_cache

from model_scraper.document import Document, flags
from model_scraper.document.nodes import COLUMN, Node, class_kind, size_of, text_of
from model_scraper.document.regions import is_filter, page_frame, side_words
from model_scraper.features.scales import band, commonest_share, scaled, shares
from model_scraper.records.features.example import likeliest_record
from model_scraper.records.sets.proposing import FIGURE, RecordSet, period_of, words_in
from model_scraper.scoring import Features
from model_scraper.shortcuts import mean, spread
from model_scraper.signature.text_ops import pattern_of
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.currencies import find_currency
from model_scraper.words import split_words

_DATED = re.compile(r"(?:19|20)\d\d|\d\d?[./-]\d\d?[./-]\d\d|\d:\d\d")
_FIELD_BREAK = re.compile(r"[\n\t|·•,(:：、]| [-–—/] ")
_LIST_WORDS = frozenset(
    """item items card cards result results entry tile teaser product products listing list row post grid
    comment review article story col group section block container content link menu
    tab""".split()  # noqa: SIM905
)
_SHOWN = {"link": flags.LINK, "heading": flags.HEADING, "control": flags.CONTROL}


def page_features(document: Document) -> Features:
    return {"prose": min(2.0, document.prose / 3000), "page text": scaled(len(document.text) / 500)}


def set_features(document: Document, record_set: RecordSet) -> Features:
    records, middle, split = record_set.records, record_set.middle, record_set.split
    probes = spread(records, 5)[1:-1] or records
    some = spread(records, 12)
    sizes = sorted(map(size_of, some))
    text = sum(map(size_of, records))
    page = max(1, len(document.text))
    grid = document.grid_of(middle)
    parents = {record.parent for record in records}
    beside = sum(parent.size for parent in parents if parent)
    return {
        **shares([_record_facts(document, record) for record in probes]),
        **{
            f"{where} word={word}": 1.0
            for where, node in (("own", middle), ("parent", middle.parent))
            if node
            for word in _list_words(node.classes)
        },
        "count": scaled(len(records)),
        f"count={band(len(records) - 1)}": 1.0,
        "text": scaled(text / 100),
        "text share": math.sqrt(min(1.0, text / page)),
        "share of parents": min(1.0, text / max(1, beside)),
        "parents": scaled(len(parents) - 1),
        "records per parent": scaled(len(records) / len(parents)),
        "uneven size": min(2.0, (sizes[-1] - sizes[0]) / (2 * sizes[len(sizes) // 2] + 10)),
        "mixed classes": 1 - commonest_share([*map(class_kind, some)]),
        "mixed counts": 1 - commonest_share([record.leaf_count for record in some]),
        "mixed openings": 1
        - commonest_share([(r.leaves[0].path, r.leaves[0].classes) if r.leaves else () for r in some]),
        "same opening": commonest_share([text_of(record)[:12] for record in some]),
        "lacks links": mean(
            not any(leaf.flags & flags.LINK for leaf in record.leaves[:60]) for record in some
        ),
        "small ones": mean(3 * size < sizes[len(sizes) // 2] for size in sizes),
        "distinct": len({text_of(record)[:200] for record in some}) / len(some),
        "begins": records[0].start / page if middle.flow is document.root.flow else 0.0,
        "ends": records[-1].end / page if middle.flow is document.root.flow else 0.0,
        "in frame": page_frame(middle),
        "in side part": side_words(middle),
        "in main": any(node.tag == "main" or node.get("role") == "main" for node in middle.ancestors()),
        "in article": any(node.tag == "article" for node in middle.ancestors()),
        "hidden": bool(middle.flags & flags.HIDDEN),
        "in JSON": bool(middle.flags & flags.EMBEDDED),
        f"tag={middle.tag}": 1.0,
        "table": grid is not None,
        "headed": bool(grid and grid.headers),
        "repeats its headers": bool(grid and period_of(grid.headers)),
        **_across_features(document, middle),
        "part of a row": bool(split and middle.parent and middle.parent.tag == "tr"),
        **({f"split={split.mode}": 1.0, **_cut_features(records)} if split else {}),
    }


def _across_features(document: Document, record: Node) -> Features:
    """A table's cells or columns are seldom its records, and hardly ever if they are very many."""
    cell = record.children[0] if record.tag == COLUMN else record
    grid = document.grid_of(cell.parent) if cell.parent else None
    if grid is None or not grid.headers:
        return {}
    return {"across a table": 1.0, "across": scaled(grid.width), "far across": min(2.0, grid.width / 40)}


@lru_cache(maxsize=4096)
def _list_words(classes: tuple[str, ...]) -> frozenset[str]:
    return _LIST_WORDS.intersection(split_words(" ".join(classes[:3])))


def _record_facts(document: Document, record: Node) -> Iterator[str]:
    text = text_of(record)[:600]
    nodes = document.nodes[record.index : min(record.last, record.index + 150)]
    tags = [node.tag for node in nodes]
    leaves = record.leaves[:40] if record.tag != COLUMN else record.children
    yield f"texts={band(len(leaves) if record.tag == COLUMN else record.leaf_count)}"
    yield f"size={band(size_of(record) // 8)}"
    yield f"fields={band(len(_FIELD_BREAK.findall(text)))}"
    yield f"figures={band(len(FIGURE.findall(text)))}"
    yield f"links={band(tags.count('a'))}"
    yield f"pictures={min(3, tags.count('img'))}"
    yield f"headings={min(3, sum(tag in flags.HEADINGS for tag in tags))}"
    yield f"longest text={band(max((leaf.size for leaf in leaves), default=0) // 8)}"
    if leaves:
        yield f"repeats inside={int(4 * commonest_share([(leaf.path, leaf.classes) for leaf in leaves]))}"
        for name, flag in _SHOWN.items():
            share = mean(bool(leaf.flags & flag) for leaf in leaves)
            yield f"{name} texts={math.ceil(3 * share)}"
    tests = {
        "dated": "time" in tags or _DATED.search(text),
        "priced": find_currency(text[:300]),
        "filter": is_filter(record),
    }
    yield from (name for name, holds in tests.items() if holds)


def _cut_features(runs: list[Node]) -> Features:
    """Runs that were cut at the wrong sibling end with what the next one should begin with."""
    first, run = runs[0], runs[len(runs) // 2]
    shown = [node for node in run.children if node.has_text]
    siblings = first.parent.children if first.parent else []
    earlier = [node for node in siblings[:20] if node.index < first.index and node.has_text][-1:]
    stressed = flags.HEADING | flags.BOLD
    return {
        "opens with stress": bool(shown[0].leaves[0].flags & stressed),
        "ends with stress": bool(shown[-1].leaves[0].flags & stressed),
        "ends like what precedes": [class_kind(shown[-1])] == [*map(class_kind, earlier)],
        "last run is shorter": len(runs[-1].children) < len(run.children),
        "run of alike": len({class_kind(node) for node in shown}) == 1,
    }


def promise_features(document: Document, record_set: RecordSet, plans: tuple[AttributePlan, ...]) -> Features:
    """How much of the spec the set's records seem to hold."""
    record = record_set.middle
    words, text = words_in(document, record), text_of(record)[:1500]
    named = [max(map(plan.name.match, words), default=0.0) for plan in plans]
    required = [plan for plan in plans if plan.required]
    shown = sum(plan.kind not in ("link", "image") for plan in required)
    fields = max(record.leaf_count, 1 + len(_FIELD_BREAK.findall(text[:300])))
    numbers = sum(plan.kind == "number" for plan in required)
    patterns = [patterns for plan in required if (patterns := plan.attribute.conditions.regexes)]
    line = " ".join(text.split()) if patterns else ""
    return {
        "named": mean(named),
        "named well": mean(strength > 0.8 for strength in named),
        "required named": mean(
            strength for strength, plan in zip(named, plans, strict=True) if plan.required
        ),
        "lacks fields": max(0.0, 1 - fields / max(1, shown)),
        "spare fields": scaled(max(0, record.leaf_count - len(plans)) / len(plans)),
        "lacks figures": max(0.0, 1 - len(FIGURE.findall(text)) / numbers) if numbers else 0.0,
        "lacks patterns": mean(
            not any(pattern_of(p.source, True).find(line) for p in own) for own in patterns
        ),
        "holds example": likeliest_record(record_set.records, plans)[1],
    }


def nesting_features(record_sets: list[RecordSet]) -> list[Features]:
    """For each set, whether the others' records are its wrappers, its parts, or groups of it."""
    found: list[Features] = [{} for _ in record_sets]
    for outer, above in zip(record_sets, found, strict=True):
        for inner, below in zip(record_sets, found, strict=True):
            record = (
                outer.middle
                if len(outer.records) <= len(inner.records)
                else outer.around(inner.middle) or outer.middle
            )
            if (
                inner is outer
                or inner.records[-1].index < record.index
                or inner.records[0].index >= record.last
            ):
                continue
            if held := inner.within(record):
                share = min(1.0, sum(map(size_of, held)) / max(1, size_of(record)))
                relation = "wraps" if len(held) == 1 else "groups"
                relation += " larger parts" if len(held) > 1 and held[0].leaf_count > 2 else ""
                if len(held) == 1 and len(outer.records) != len(inner.records):
                    more, fewer = (
                        (above, below) if len(outer.records) > len(inner.records) else (below, above)
                    )
                    ratio = 1 - min(len(outer.records), len(inner.records)) / max(
                        len(outer.records), len(inner.records)
                    )
                    more["another has fewer"] = max(more.get("another has fewer", 0), ratio**0.5)
                    fewer["another has more"] = max(fewer.get("another has more", 0), ratio**0.5 * share)
                above[relation] = max(above.get(relation, 0), share)
                below[f"another {relation}"] = max(below.get(f"another {relation}", 0), 1 - share / 2)
    return found
