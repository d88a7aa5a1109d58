"""A spec for a page's main list, tried on the page before it is offered."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from model_scraper.page import Page
from model_scraper.page.outline import Node, Outline
from model_scraper.records import Analysis, analyze
from model_scraper.records.candidates import Candidate
from model_scraper.records.json_scene import json_scene
from model_scraper.records.prior import promising
from model_scraper.records.rating import outward_rating, sample_of
from model_scraper.records.scene import COLUMN, Scene
from model_scraper.records.surroundings import page_frame
from model_scraper.records.wishes import wishes_of
from model_scraper.report.fields import Field, fields_of
from model_scraper.report.picking import entry_for, site_name
from model_scraper.spec import Attribute

# Some record with a few parts. It only serves to have the page's lists proposed.
_ANY_RECORD = (Attribute("name"), Attribute("note", optional=True), Attribute("url", "url", optional=True))
_LISTS_TRIED = 2


@dataclass(frozen=True)
class Suggestion:
    spec: dict[str, Any]
    analysis: Analysis[Any]

    @property
    def in_short(self) -> str:
        kinds = {name: _in_short(keys) for name, keys in self.spec["attributes"].items()}
        return ",".join(f"{name}:{kind}" for name, kind in kinds.items())


@dataclass(frozen=True)
class _List:
    records: list[Node]
    fields: list[Field]
    worth: float


def suggest(page: Page) -> Suggestion | None:
    for scene in _scenes(page):
        lists = sorted(_lists(scene), key=lambda found: -found.worth)
        for found in lists[:_LISTS_TRIED]:
            if suggestion := _tried(page, found):
                return suggestion
    return None


def _scenes(page: Page) -> Iterator[Scene]:
    yield Scene(page, Outline(page.root), None)
    if in_json := json_scene(page, None):
        yield in_json


def _lists(scene: Scene) -> Iterator[_List]:
    wishes = wishes_of(_ANY_RECORD, False)
    for candidate in promising(scene, scene.nodes, wishes):
        sample = sample_of(scene, candidate.records, wishes, True)
        fields = fields_of(sample)
        texts = [field for field in fields if field.type not in ("url", "image")]
        is_menu = len(texts) < 2 and page_frame(sample.records[0]) > 0.5
        if len(candidate.records) > 1 and any(field.filled > 0.7 for field in texts) and not is_menu:
            yield _List(candidate.records, fields, _worth(scene, candidate, fields))


def _worth(scene: Scene, candidate: Candidate, fields: list[Field]) -> float:
    """A main list is large and central, and its records have several parts, each of one kind."""
    parts = sum(field.filled**2 * (1.0 if field.type == "string" else 1.3) for field in fields)
    is_turned = candidate.records[0].tag == COLUMN
    words = sum(field.type == "string" for field in fields)
    return (
        outward_rating(scene, candidate)
        + 1.5 * math.log(min(parts, 6))
        + 1.5 * sum(field.filled for field in fields) / len(fields)
        - 0.3 * (candidate.split is not None)
        - 0.8 * is_turned
        - 0.15 * max(0, words - 4)
    )


def _tried(page: Page, found: _List) -> Suggestion | None:
    """The plainest spec that gives this list: with hints only where needed, and a selector as a last resort."""
    fields, hinted, sites = found.fields, set[str](), dict[str, Any]()
    while fields:
        spec: dict[str, Any] = {"attributes": {f.name: _described(f, f.name in hinted) for f in fields}}
        spec |= {"sites": sites} if sites else {}
        if all(field.is_optional for field in fields):
            return None
        analysis = analyze(page, spec)
        wrong = _misread(analysis, fields)
        if not wrong:
            return Suggestion(spec, analysis)
        if unhinted := {field.name for field in wrong if field.hint} - hinted:
            hinted |= unhinted
        elif len(wrong) == len(fields) and not sites:
            sites = {site_name(page): entry_for(page, found.records, found.records)}
        else:
            # With no records at all, the plainest fields may still be read.
            dropped = wrong if len(wrong) < len(fields) else fields[(len(fields) + 1) // 2 :] or fields
            fields = [field for field in fields if field not in dropped]
    return None


def _misread(analysis: Analysis[Any], fields: list[Field]) -> list[Field]:
    """The fields whose values the engine takes from somewhere else."""
    rows = analysis.reading.rows if analysis.reading else []

    def is_read(field: Field) -> bool:
        read = [cell for row in rows for cell in row.cells.get(field.name, ())]
        if field.column.present[0].attribute:
            sources = {cell.source for cell in read}
            return sum(cell.source in sources for cell in field.column.present) >= 0.8 * len(
                field.column.present
            )
        hits = sum(any(cell.overlaps(other) for other in read) for cell in field.column.present)
        return hits >= 0.8 * len(field.column.present)

    return [field for field in fields if not is_read(field)]


def _described(field: Field, with_hint: bool) -> str | dict[str, Any]:
    if not with_hint:
        return field.type + "[]" * field.is_list + "?" * field.is_optional
    keys = {"type": field.type, "list": field.is_list, "optional": field.is_optional, "hints": [field.hint]}
    return {name: value for name, value in keys.items() if value}


def _in_short(keys: str | dict[str, Any]) -> str:
    return (
        keys if isinstance(keys, str) else keys["type"] + "[]" * ("list" in keys) + "?" * ("optional" in keys)
    )
