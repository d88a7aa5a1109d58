"""A spec for a page's main list, tried on the page before it is offered."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from model_scraper.document import Document
from model_scraper.document.flags import EMBEDDED
from model_scraper.document.nodes import COLUMN, Node, size_of
from model_scraper.document.regions import is_filter, page_frame
from model_scraper.explain.fields import Field, fields_of
from model_scraper.explain.picking import entry_for, site_name
from model_scraper.records import Analysis, analyze
from model_scraper.records.candidates import Candidate
from model_scraper.records.prior import promising
from model_scraper.records.rating import outward_rating, sample_of
from model_scraper.spec import Attribute
from model_scraper.spec.plan import plans_of

# Some record with a few parts. It only serves to have the page's lists proposed.
_ANY_RECORD = (Attribute("name"), Attribute("note", optional=True), Attribute("url", "url", optional=True))
_LISTS_TRIED = 2
_LEAST_REQUIRED = 3
_CORE_NAMES = ("name", "title", "price", "url")
_LONGEST_MENU_ENTRY = 30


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


def suggest(page: Document) -> Suggestion | None:
    lists = sorted(
        (found for document in _documents(page) for found in _lists(document)), key=lambda found: -found.worth
    )
    return next(filter(None, (_tried(page, found) for found in lists[:_LISTS_TRIED])), None)


def _documents(page: Document) -> Iterator[Document]:
    yield page
    if in_json := page.embedded:
        yield in_json


def _lists(document: Document) -> Iterator[_List]:
    plans = plans_of(_ANY_RECORD, False)
    for candidate in promising(document, document.nodes, plans):
        sample = sample_of(document, candidate.records, plans, True)
        fields = fields_of(sample)
        if len(candidate.records) > 1 and _has_substance(document, fields, sample.records):
            yield _List(candidate.records, fields, _worth(document, candidate, fields))


def _has_substance(document: Document, fields: list[Field], records: list[Node]) -> bool:
    """No list is better than a menu, a pager or a filter."""
    texts = [field for field in fields if field.type not in ("url", "image") and field.filled > 0.5]
    is_short = all(len(text) < _LONGEST_MENU_ENTRY for field in texts for text in field.column.texts)
    has_picture = any(field.type == "image" for field in fields)
    is_menu = len(texts) < 2 and (page_frame(records[0]) > 0.5 or (is_short and not has_picture))
    parts = (part for record in records for part in document.nodes[record.index : record.last])
    filtering = {
        leaf for part in parts if is_filter(part) for leaf in part.flow.leaves[part.first : part.stop]
    }
    is_filtering = bool(filtering) and 2 * sum(map(size_of, filtering)) > sum(map(size_of, records))
    return bool(texts) and not is_menu and not is_filtering


def _worth(document: Document, candidate: Candidate, fields: list[Field]) -> float:
    """A main list is large and central, and its records have several parts, each with a kind or a name."""
    first = candidate.records[0]
    parts = sum(field.filled**2 * (1.0 if field.type == "string" else 1.3) for field in fields)
    nameless = sum(field.name.startswith(("text", "number")) for field in fields)
    return (
        outward_rating(document, candidate)
        + 1.5 * math.log(min(parts, 6))
        + 1.5 * sum(field.filled for field in fields) / len(fields)
        - 0.3 * max(0, nameless - 2)
        - 2.5 * (sum(field.type != "url" for field in fields) < 2)  # links alone, as in a large menu
        - 0.3 * (candidate.split is not None)
        - 0.8 * (first.tag == COLUMN)
        - 2.0 * bool(first.flags & EMBEDDED)  # what a reader sees comes first
    )


def _tried(page: Document, found: _List) -> Suggestion | None:
    """The plainest spec that gives this list: hints only where needed, and a selector as a last resort."""
    fields, sites = found.fields, dict[str, Any]()
    while not all(field.is_optional for field in fields):
        suggestion = _suggestion(page, fields, sites)
        wrong = _misread(suggestion.analysis, fields)
        if not wrong:
            return _lenient(page, fields, sites) or suggestion
        if any(field.hint and not field.is_hinted for field in wrong):
            fields = [replace(f, is_hinted=True) if f in wrong and f.hint else f for f in fields]
        elif len(wrong) == len(fields) and not sites and not found.records[0].flags & EMBEDDED:
            sites = {site_name(page): entry_for(page, found.records, found.records)}
        else:
            # Where all are wrong, the first few may still be read.
            dropped = wrong if len(wrong) < len(fields) else fields[(len(fields) + 1) // 2 :] or fields
            fields = [field for field in fields if field not in dropped]
    return None


def _lenient(page: Document, fields: list[Field], sites: dict[str, Any]) -> Suggestion | None:
    """A later page's record that lacks a required value is lost, so as few as will do are required."""
    required = [field for field in fields if not field.is_optional]
    spare = sorted(required, key=lambda f: (f.name not in _CORE_NAMES, not f.hint))[_LEAST_REQUIRED:]
    if not spare:
        return None
    suggestion = _suggestion(page, [replace(f, may_lack=f in spare) for f in fields], sites)
    return None if _misread(suggestion.analysis, fields) else suggestion


def _suggestion(page: Document, fields: list[Field], sites: dict[str, Any]) -> Suggestion:
    spec = {"attributes": {field.name: _described(field) for field in fields}} | (
        {"sites": sites} if sites else {}
    )
    return Suggestion(spec, analyze(page, spec))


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


def _described(field: Field) -> str | dict[str, Any]:
    if not field.is_hinted:
        return field.type + "[]" * field.is_list + "?" * field.is_optional
    keys = {"type": field.type, "list": field.is_list, "optional": field.is_optional, "hints": [field.hint]}
    return {name: value for name, value in keys.items() if value}


def _in_short(keys: str | dict[str, Any]) -> str:
    return (
        keys if isinstance(keys, str) else keys["type"] + "[]" * ("list" in keys) + "?" * ("optional" in keys)
    )
