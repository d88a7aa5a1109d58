"""What the engine says of one page."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from model_scraper.document import Element
from model_scraper.records.gate import objection
from model_scraper.records.inference import template_of
from model_scraper.records.prior import promising
from model_scraper.records.rating import Rated, rate
from model_scraper.records.reuse import Reading
from model_scraper.signature import Confidence, Layout, Signature
from model_scraper.signature.nesting import assembled
from model_scraper.signature.rows import Row, extract_rows
from model_scraper.spec import Spec

Record = TypeVar("Record")


class Alternative:
    """A list that was read and lost. Its ``records``, ``rating`` and ``reason`` are public."""

    def __init__(self, rated: Rated, spec: Spec) -> None:
        self.rated = rated
        self.rating = rated.rating
        self._spec = spec

    @property
    def reason(self) -> str:
        return objection(self.rated) or "another list was rated higher"

    @cached_property
    def template(self) -> Layout:
        return template_of(self.rated.assignment.sample.document, self.rated)

    @cached_property
    def rows(self) -> list[Row]:
        sample = self.rated.assignment.sample
        return extract_rows(sample.document, [self.template], sample.plans)[0]

    @property
    def records(self) -> list[dict[str, Any]]:
        return [assembled(self._spec.attributes, row.values) for row in self.rows]

    def __repr__(self) -> str:
        return f"Alternative(rating={self.rating:.1f}, reason={self.reason!r})"


@dataclass(frozen=True)
class Analysis(Generic[Record]):
    records: list[Record]
    confidence: Confidence
    signature: Signature | None
    reason: str
    attribute_confidence: dict[str, Confidence] = field(default_factory=dict)
    # Why there are no records, as a word for stats: "no_text", "no_match", "no_list" or "limit".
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
        lists = [rated for rated in inference.lists if rated is not inference.winner]
        lists += _lists_elsewhere(inference.winner, inference.rows) if inference.winner else []
        return tuple(
            Alternative(rated, self.spec) for rated in sorted(lists, key=lambda rated: -rated.rating)
        )

    @cached_property
    def places(self) -> list[str]:
        """An XPath to each record's first element; for records in JSON, to the scripts."""
        if self.reading is None or (self.signature and self.signature.embedded):
            return ["//script"] * len(self.records)
        paths: dict[Element, str] = {}
        return [_path_to(row.node.element, paths) for row in self.reading.rows]


def _lists_elsewhere(winner: Rated, rows: tuple[Row, ...]) -> list[Rated]:
    """Inference passes over lists that cannot win, and the one that the user meant may be among them."""
    document, plans = winner.assignment.sample.document, winner.assignment.sample.plans
    taken = {node for row in rows if row.node.tag[0] == "#" for node in row.node.ancestors()}
    taken.update(node for row in rows for node in document.nodes[row.node.index : row.node.last])
    scope = [node for node in document.nodes if node not in taken]
    lists = (rate(document, candidate, plans) for candidate in promising(document, scope, plans))
    return [rated for rated in lists if not rated.assignment.unmet]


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
