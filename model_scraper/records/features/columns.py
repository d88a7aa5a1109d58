"""Features of a column, whatever the attribute. Each span of text is looked at once."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from model_scraper.document import flags
from model_scraper.document.cells import Cell
from model_scraper.document.labels import Label
from model_scraper.document.nodes import Node, first_class, size_of
from model_scraper.features.cells import extent_facts, markup_facts, text_facts
from model_scraper.features.scales import band, commonest_share, order_of, scaled, shares
from model_scraper.records.features.extents import extent_features
from model_scraper.records.features.figures import figure_features
from model_scraper.records.features.pointers import pointer_features
from model_scraper.records.sets.proposing import FIGURE
from model_scraper.records.table import Column, ColumnTable
from model_scraper.records.table.labels import SHOWN, SOURCES, Labels
from model_scraper.records.table.proposals import common_edges
from model_scraper.scoring import Array, Features
from model_scraper.shortcuts import lazy
from model_scraper.signature.icons import RATINGS, STARS
from model_scraper.signature.node_selectors import After, Heading, Mark
from model_scraper.signature.sources import IMAGE, LINK
from model_scraper.values.text import COLONS
from model_scraper.words.reading import concepts_in, kinds_in

_FIGURES = re.compile(r"[\d.,]+")
_WORDS = re.compile(r"[^\W\d_]{3,}")
_MIXED = ("mixed tags", "mixed classes", "mixed beginnings", "mixed endings")
_SOURCE_NUMBERS = {source: number for number, source in enumerate(SOURCES)}
_TELLING = dict.fromkeys(SHOWN, "label") | dict.fromkeys(("class", "property", "icon"), "class")
_TELLING |= dict.fromkeys(("outer class", "path"), "context")


class Description(NamedTuple):
    features: Features
    labels: list[Label]  # those that most of its cells share
    mentions: Array  # a row for each label of each probe: the probe, the source, and the text's number


class Evidence:
    """What is known of a table's columns."""

    def __init__(self, table: ColumnTable) -> None:
        self.table = table
        self.words: dict[str, int] = {}  # every label's text, with its number
        self._labels = Labels(table.document, table.everyone)
        self._columns: dict[Column, Description] = {}
        self._spans: dict[tuple[object, ...], tuple[list[str], list[Label]]] = {}
        self._markup: dict[tuple[Node, Node], list[str]] = {}
        self._echoes: dict[Node, tuple[set[str], str]] = {}

    def of(self, column: Column) -> Description:
        if column not in self._columns:
            self._columns[column] = self._describe(column)
        return self._columns[column]

    def _describe(self, column: Column) -> Description:
        probes = [self._span(cell, self.table.records[row]) for row, cell in column.probes]
        features = shares([facts for facts, _ in probes])
        features |= self._whole(column)
        features |= _route_features(column)
        edges: list[Label] = []
        if column.source in (LINK, IMAGE):
            features |= pointer_features(self.table, column)
        elif column.present[0].found:
            features |= figure_features(self.table, column)
        else:
            common = common_edges(column)
            edges = [Label(edge, "own words") for edge in common if _WORDS.search(edge)]
            features |= self._of_texts(column) | {"shares words": bool(edges)}
            features["wrapped"] = _is_wrapped(column, *common)
            features["shares a label"] = any(edge.text.rstrip().endswith(COLONS) for edge in edges)
        if column.items is not None:
            features |= _list_features(column)
        counts = Counter([label for _, labels in probes for label in labels])
        shared = [label for label, count in counts.items() if 2 * count > len(probes)] + edges
        for label in shared:
            features.update(_meanings(label.text, label.source))
        words = self.words
        mentions = [
            number
            for probe, (_, labels) in enumerate(probes)
            for text, source, _ in (*labels, *edges)
            for number in (probe, _SOURCE_NUMBERS[source], words.setdefault(text, len(words)))
        ]
        return Description(features, shared, np.array(mentions, np.int32).reshape(-1, 3))

    def _span(self, cell: Cell, record: Node) -> tuple[list[str], list[Label]]:
        key = (cell.start, cell.end, cell.node, cell.attribute, type(cell.found), record)
        if key not in self._spans:
            if (cell.node, record) not in self._markup:
                self._markup[cell.node, record] = self._node_facts(cell.node, record)
            facts = [*self._markup[cell.node, record]]
            if cell.attribute not in (LINK, IMAGE):
                facts += extent_facts(cell)
                facts += () if cell.found else (*text_facts(cell.text), *self._echo_facts(cell, record))
            if not cell.attribute and (
                under := self._labels.under_header(islice(cell.node.lineage(), 6), record)
            ):
                share = (cell.end - cell.start) / max(1, under[0].size)
                facts += [
                    f"share of table cell={int(share * 3.1)}",
                    *["opens table cell"] * (cell.start == under[0].start),
                ]
            self._spans[key] = facts, list(dict.fromkeys(self._labels.of(cell, record)))
        return self._spans[key]

    def _node_facts(self, node: Node, record: Node) -> list[str]:
        facts = markup_facts(node, record)
        if node.flow is record.flow and record.holds(node):
            leaves, usual = node.flow.leaves, self._usual_texts
            facts += [
                f"texts before={band(node.first - record.first)}",
                f"texts after={band(record.stop - node.stop)}",
            ]
            sides = {"follows": node.first - 1, "precedes": node.stop}
            sides |= {"opens with": node.first, "closes with": node.stop - 1} if node.leaf_count > 1 else {}
            for side, at in sides.items():
                if record.first <= at < record.stop and leaves[at].size < 40 and leaves[at].text in usual:
                    facts.append(f"{side} fixed words")
        return facts

    @lazy
    def _usual_texts(self) -> set[str]:
        """Texts that the template puts in many records."""
        records = self.table.records
        counts = Counter(
            text for r in records for text in {leaf.text for leaf in r.leaves[:200] if leaf.size < 40}
        )
        return {text for text, count in counts.items() if count >= max(2, 0.4 * len(records))}

    def _echo_facts(self, cell: Cell, record: Node) -> Iterator[str]:
        """The record's picture, tooltips or links say the same."""
        if record not in self._echoes:
            nodes = [
                n.element
                for n in (record, *self.table.document.descendants(record)[:300])
                if n.tag in ("a", "img")
            ]
            said = {
                text.strip()
                for e in nodes
                for name in ("alt", "title", "aria-label")
                if (text := e.get(name))
            }
            self._echoes[record] = said, " ".join(e.get("href", "") for e in nodes).lower()
        said, links = self._echoes[record]
        text = cell.text[:300]
        if not cell.attribute and text in said:
            yield "echoed"
        words = text.lower().split()[:4]
        if (
            len(text) > 3
            and links
            and 2 * sum(len(word) > 2 and word in links for word in words) > len(words)
        ):
            yield "in an address"

    def _whole(self, column: Column) -> Features:
        """What takes all the cells to see."""
        table, cells, texts = self.table, column.present, column.texts
        filled = sum(weight for weight, cell in zip(table.weights, column.cells, strict=True) if cell)
        distinct = len(set(texts))
        holders = [cell.node.holder for cell in cells]
        row, cell = column.probes[len(column.probes) // 2]
        record = table.records[row]
        place = (cell.node.index - record.index) / max(1, record.last - record.index)
        return {
            "filled": filled,
            f"filled={'all' if len(cells) == len(column.cells) else int(filled * 4)}": 1.0,
            f"cells={band(len(cells))}": 1.0,
            f"records={band(len(table.everyone) // 2)}": 1.0,
            "distinct": (distinct - 1) / (len(texts) - 1) if len(texts) > 1 else 0.5,
            "constant": distinct == 1 and len(texts) > 1,
            "all differ": distinct == len(texts) > 2,
            **{
                name: 1 - commonest_share(parts)
                for name, parts in zip(_MIXED, zip(*column.contexts, strict=True), strict=True)
            },
            "one context": len(set(column.contexts)) == 1,
            "mixed surroundings": 1 - commonest_share([first_class(node.parent or node) for node in holders]),
            "place": min(1.0, max(0.0, place)),
            "share of record": min(1.0, (cell.end - cell.start) / max(1, size_of(record))),
            "part of fuller": self._fuller.get(cell[:3], 0) > len(cells),
            "fills up another": len(cells) > self._fewest.get(cell[:3], len(cells)),
            f"record={record.tag if record.tag in ('tr', '#run', '#column') else 'block'}": 1.0,
            "record texts": scaled(record.leaf_count),
        }

    @lazy
    def _fuller(self) -> dict[tuple[object, ...], int]:
        """For each text, how many cells the fullest column that holds it has."""
        columns = sorted(self.table.texts, key=lambda column: len(column.present))
        return {cell[:3]: len(column.present) for column in columns for cell in column.present}

    @lazy
    def _fewest(self) -> dict[tuple[object, ...], int]:
        """The same for the sparsest one whose cells share a class or a label."""
        columns = [c for c in self.table.texts if len(c.present) > 1 and _is_marked(c)]
        columns.sort(key=lambda column: -len(column.present))
        return {cell[:3]: len(column.present) for column in columns for cell in column.present}

    def _of_texts(self, column: Column) -> Features:
        texts = column.texts
        lengths = sorted(map(len, texts))
        frames = [_FIGURES.sub("0", text[:60]) for text in texts]
        shown = [cell for cell in column.present if not cell.attribute]
        ends = [cell.node.leaves[-1].text for cell in shown]
        features: Features = {
            "length": scaled(lengths[len(lengths) // 2]),
            "uneven length": min(1.0, (lengths[-1] - lengths[0]) / (2 * lengths[len(lengths) // 2] + 4)),
            "some fixed words": 0 < sum(leaf in self._usual_texts for leaf in ends) < len(ends),
            "some open with fixed words": 0
            < sum(cell.node.leaves[0].text in self._usual_texts for cell in shown)
            < len(shown),
            "one frame": commonest_share(frames) if len(texts) > 1 else 0.5,
            "mixed forms": 1 - commonest_share([frame[0] == "0" for frame in frames]),
            "mixed lines": 1 - commonest_share([cell.node.leaf_count > 1 for cell in column.present]),
            **order_of(texts),
        }
        for name, (flag, lengths_of_all) in self._leaf_lengths.items():
            if column.present[0].node.flags & flag == flag and not column.source:
                longer = len(lengths_of_all) - bisect_right(lengths_of_all, 1.1 * column.length)
                features[f"longer {name}s={min(longer, 3)}"] = 1.0
        if not column.source:
            features |= _rest_of_line(column)
            features |= {} if column.ops or column.items else extent_features(column)
        if (origin := column.origin) is not None:
            features["share of whole"] = min(1.0, column.length / origin.length)
            features["cut from all"] = len(column.present) / len(origin.present)
            features["cuts all"] = sum(
                a != b for a, b in zip(column.cells, origin.cells, strict=True) if a
            ) / len(texts)
            rests = {
                b.text.replace(a.text, "", 1)
                for a, b in zip(column.cells, origin.cells, strict=True)
                if a and b
            }
            features["rest differs"] = (len(rests) - 1) / len(texts)
            features["rest is alike"] = _figures_of(texts[0]) in {_figures_of(rest) for rest in rests} - {0}
        return features

    @lazy
    def _leaf_lengths(self) -> dict[str, tuple[int, list[float]]]:
        """For all fields, for links and for headings: their flag, and the lengths of their columns."""
        half = len(self.table.records) / 2
        usual = (c for c in self.table.texts if not c.source and not c.is_heading and len(c.present) > half)
        plain = [column for column in usual if not column.present[0].node.children]
        return {
            name: (flag, sorted(c.length for c in plain if c.present[0].node.flags & flag == flag))
            for name, flag in (("field", 0), ("link", flags.LINK), ("heading", flags.HEADING))
        }


def _figures_of(text: str) -> int:
    return len(FIGURE.findall(text))


def _is_wrapped(column: Column, prefix: str, suffix: str) -> bool:
    """Each cell is the value with its label or in brackets, and the bare value is a column too."""
    is_cut_again = (
        len(column.ops) == 0 and column.lines == 1 and not column.source and len(set(column.texts)) > 1
    )
    is_labelled = (
        prefix.endswith((": ", "："))
        and len(prefix) < 30
        and all(text.startswith(prefix) for text in column.texts)
    )
    node = column.present[0].node
    is_title = not node.children and node.flags & (flags.LINK | flags.HEADING)  # "Re: …", "Episode: …"
    return is_cut_again and ((is_labelled and not is_title) or (prefix, suffix) == ("(", ")"))


def _rest_of_line(column: Column) -> Features:
    """What else stands on the cells' lines: fixed words, or text that may be the rest of the value."""
    features: Features = {}
    befores = [
        cell.source[max(0, cell.start - 30) : cell.start].rpartition("\n")[2] for cell in column.present
    ]
    afters = [cell.source[cell.end : cell.end + 30].partition("\n")[0] for cell in column.present]
    for side, texts in (("before", befores), ("after", afters)):
        if said := [text for text in texts if text]:
            features[f"some text {side}"] = len(said) < len(texts)
            features[f"text {side} differs"] = (len(set(said)) - 1) / len(texts)
    return features


def _is_marked(column: Column) -> bool:
    return any(isinstance(node, Mark | After) for node in column.routes[0].nodes)


@lru_cache(maxsize=16384)
def _meanings(text: str, source: str) -> Features:
    """A label's presence, and what the glossary knows of its words."""
    features = {f"has {source}": 1.0}
    if group := _TELLING.get(source):
        features |= {f"{group} says {kind}": 1.0 for kind in kinds_in(text)}
        features |= {f"{group} concept={concept}": 1.0 for concept in concepts_in(text)}
    return features


def _route_features(column: Column) -> Features:
    nodes = column.routes[0].nodes
    features = {f"by {type(node).__name__}": 1.0 for route in column.routes for node in route.nodes}
    features |= {f"also cut={type(op).__name__}": 1.0 for route in column.routes[1:] for op in route.ops[-1:]}
    features[f"cuts={len(column.ops)}"] = 1.0
    if column.source:
        source = "data" if column.source.startswith("data-") else column.source
        features[f"source={STARS if source in RATINGS else source}"] = 1.0
    for op in column.ops:
        features[f"cut={type(op).__name__}"] = 1.0
        features |= {
            f"cut {name}={value}": 1.0
            for name, value in vars(op).items()
            if name in ("separator", "position", "form", "side")
        }
    if isinstance(heading := nodes[0], Heading):
        is_one = len({cell.node for cell in column.present}) == 1
        features |= {
            "above all records" if is_one else "above a group": 1.0,
            f"levels up={band(heading.levels)}": 1.0,
        }
    return features


def _list_features(column: Column) -> Features:
    rows = [cells for cells in column.items or () if cells]
    counts = [len(cells) for cells in rows]
    cells = [cell for cells in rows[:6] for cell in cells[:8]]
    texts = Counter(cell.text for cell in cells)
    return {
        "items": scaled(sum(counts) / len(counts)),
        "several": sum(count > 1 for count in counts) / len(counts),
        "varied count": len(set(counts)) > 1,
        "repeated item": max(texts.values()) / min(6, len(rows)) if len(rows) > 2 else 0.5,
        "repeats in record": sum(len({cell.text for cell in row}) < len(row) for row in rows) / len(rows),
        "unsplit": sum(", " in text or "\n" in text for text in texts) / len(texts),
        "mixed items": 1 - commonest_share([(cell.node.path, first_class(cell.node)) for cell in cells]),
        "items apart": sum(
            len({cell.node.parent and cell.node.parent.parent for cell in row}) > 1 for row in rows
        )
        / len(rows),
        "items hold lists": sum(cell.node.leaf_count > 1 for cell in cells) / len(cells),
        "mixed item forms": 1 - commonest_share([cell.text[0].isdigit() for cell in cells]),
        "cut apart": sum(row[0].node is row[-1].node for row in rows if len(row) > 1) / len(rows),
    }
