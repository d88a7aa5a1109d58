"""What the engine says of one page."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from model_scraper.document import Element
from model_scraper.document.nodes import Taken
from model_scraper.records.choice.selectors import selectors_of
from model_scraper.records.infer import Inference
from model_scraper.records.reuse import Reading
from model_scraper.records.sets.layouts import layout_of
from model_scraper.records.sets.ranking import RankedSet, Search, rank_record_sets, rejection_reason
from model_scraper.scoring import shipped_model
from model_scraper.signature import Confidence, Layout, Signature
from model_scraper.signature.nesting import assembled
from model_scraper.signature.rows import Row, extract_rows
from model_scraper.spec import Spec

Record = TypeVar("Record")


class Alternative:
    """A list that was read and lost. Its ``records``, ``rating`` and ``reason`` are public."""

    def __init__(self, ranked: RankedSet, reason: str, spec: Spec) -> None:
        self.ranked = ranked
        self.rating = ranked.probability
        self.reason = reason or "another list is more likely"
        self._spec = spec

    @cached_property
    def layout(self) -> Layout:
        assignment = self.ranked.assignment
        selectors = selectors_of(assignment, shipped_model())
        return layout_of(assignment.table.document, self.ranked.record_set, selectors, assignment.plans)

    @cached_property
    def rows(self) -> list[Row]:
        assignment = self.ranked.assignment
        return extract_rows(assignment.table.document, [self.layout], assignment.plans)[0]

    @property
    def records(self) -> list[dict[str, Any]]:
        return [assembled(self._spec.attributes, row.values) for row in self.rows]

    def __repr__(self) -> str:
        return f"Alternative(rating={self.rating:.2f}, reason={self.reason!r})"


@dataclass(frozen=True)
class Analysis(Generic[Record]):
    records: list[Record]
    confidence: Confidence
    signature: Signature | None
    reason: str
    attribute_confidence: dict[str, Confidence] = field(default_factory=dict)
    # That what was chosen for each attribute, a column or none, is right.
    attribute_probability: dict[str, float | None] = field(default_factory=dict)
    # Why there are no records, as a word for stats: "no_text", "no_match", "no_list", "limit" or "malformed".
    cause: str = ""
    # True when a signature that was passed in still fitted. `signature` may have grown since.
    reused: bool = False
    # For each required attribute, how many entries of the list were dropped for lack of it.
    left_out: dict[str, int] = field(default_factory=dict)
    # The workings, for the explanation. They hold on to the parsed page.
    reading: Reading | None = field(default=None, repr=False, compare=False)
    spec: Spec | None = field(default=None, repr=False, compare=False)

    @cached_property
    def alternatives(self) -> tuple[Alternative, ...]:
        """The other lists of the page, best first. There are none where a known signature was used."""
        inference = self.reading.inference if self.reading else None
        if inference is None or self.spec is None:
            return ()
        spec, elsewhere = self.spec, _lists_elsewhere(inference)
        return tuple(
            Alternative(ranked, rejection_reason(ranked, lists), spec)
            for lists in (inference.lists, elsewhere)
            for ranked in lists
            if ranked is not inference.winner
        )

    @cached_property
    def places(self) -> list[str]:
        """An XPath to each record's first element; for records in JSON, to the scripts."""
        if self.reading is None or (self.signature and self.signature.embedded):
            return ["//script"] * len(self.records)
        paths: dict[Element, str] = {}
        return [_path_to(row.node.element, paths) for row in self.reading.rows]


def _lists_elsewhere(inference: Inference) -> list[RankedSet]:
    """Inference passes over lists that cannot win, and the one that the user meant may be among them."""
    if inference.winner is None or inference.search.document.data:
        return []
    read = Taken([row.node for row in inference.rows])
    scope = [node for node in inference.search.scope if node not in read]
    lists = rank_record_sets(
        Search(inference.search.document, scope), inference.winner.assignment.plans, shipped_model(), True
    )
    known = {ranked.record_set.middle.index for ranked in inference.lists}
    room = 1 - inference.winner.probability
    return [
        replace(ranked, probability=room * ranked.probability)
        for ranked in lists
        if not ranked.assignment.unmet and ranked.record_set.middle.index not in known
    ]


def _path_to(element: Element, paths: dict[Element, str]) -> str:
    """Like lxml's ``getpath``, which would count each record's siblings anew."""
    lineage = [element, *element.iterancestors()][::-1]
    paths.setdefault(lineage[0], f"/{lineage[0].tag}")
    for parent, child in zip(lineage, lineage[1:], strict=False):  # noqa: RUF007
        if child not in paths:
            counts: dict[str, int] = {}
            for sibling in parent:
                tag = (
                    sibling.tag
                    if sibling.tag.isalnum()
                    else f"*[name()='{sibling.tag.replace(chr(39), '')}']"
                )
                counts[tag] = counts.get(tag, 0) + 1
                paths[sibling] = f"{paths[parent]}/{tag}[{counts[tag]}]"
    return paths[element]
