"""A spec for a page's main list, tried on the page before it is offered."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any

from model_scraper.asking import Llm, ask, checked
from model_scraper.document import Document, PageError, PageSource
from model_scraper.document.cells import Cell
from model_scraper.document.regions import is_filter, page_frame
from model_scraper.explain.advice import as_example, pin_for
from model_scraper.explain.data_spec import data_spec
from model_scraper.explain.fields import COMMON, Field, common_assignment, fields_by
from model_scraper.explain.naming import is_nameless, names_of
from model_scraper.explain.picking import entry_for, site_name
from model_scraper.pagination import next_page
from model_scraper.records import Analysis, analyze
from model_scraper.records.asking import MOST_LISTS, ListQuestion, question_about
from model_scraper.records.confidence import choices_of
from model_scraper.records.features.columns import Evidence
from model_scraper.records.sets.proposing import RecordSet
from model_scraper.records.sets.ranking import RankedSet, Search
from model_scraper.records.table import Column, ColumnTable
from model_scraper.scoring import shipped_model
from model_scraper.spec import Attribute
from model_scraper.spec.plan import plans_of

# The main list is the one that the model would take for records of these broad kinds.
_ANY_RECORDS = [
    plans_of(
        (
            Attribute("name"),
            other,
            Attribute("note", optional=True),
            Attribute("date", "date", optional=True),
        ),
        False,
    )
    for other in (
        Attribute("url", "url"),
        Attribute("price", "price"),
        Attribute("value", "float"),
        Attribute("text"),
    )
]
_LISTS_TRIED = 4
_HOPELESS = 0.03
_CLEAR = 0.9
_FEW_RECORDS, _FULL_PAGE, _MANY_RECORDS = 5, 10, 30
_MOST_ATTEMPTS = 8
_CORE = ("name", "price", "url")
_LONGEST_MENU_ENTRY = 30


@dataclass(frozen=True)
class Suggestion:
    spec: dict[str, Any]
    analysis: Analysis[Any]


def suggest(page: PageSource, url: str = "", *, llm: Llm | None = None) -> dict[str, Any] | None:
    """A spec for the page's main list, which ``extract`` takes; None where the page has no list.

    ``llm`` is asked which list is the main one, and which of its columns is a name, a price or the like.
    """
    checked(llm)
    try:
        found = suggestion_for(Document.of(page, url), llm)
    except PageError:
        return None
    return found.spec if found else None


def suggestion_for(page: Document, llm: Llm | None = None) -> Suggestion | None:
    """The page's JSON is looked at only where it shows no list."""
    if page.data:
        spec = data_spec(page)
        return Suggestion(spec, analyze(page, spec)) if spec else None
    lists = _lists(page) or (_lists(page.embedded) if page.embedded else [])
    if llm and (asked := _question([ranked for ranked, _ in lists])) and (answer := ask(llm, asked.question)):
        lists = [(chosen, fields_by(chosen.assignment))] if (chosen := asked.chosen(answer)) else []
    tried = (_tried(page, ranked.assignment.offer.evidence, fields) for ranked, fields in lists)
    return next(filter(None, tried), None)


def _question(lists: list[RankedSet]) -> ListQuestion | None:
    if not lists:
        return None
    best = lists[0].assignment
    levels = {choice.confidence for key, choice in choices_of(best).items() if key in COMMON}
    is_sure = levels == {"sure"} and lists[0].probability > _CLEAR
    return None if is_sure else question_about(lists[:MOST_LISTS], best.plans[: len(COMMON)])


def _lists(document: Document) -> list[tuple[RankedSet, list[Field]]]:
    """The lists that have something to give, each with its fields, the best first."""
    search = Search(document, document.nodes)
    promises: Counter[RecordSet] = Counter()
    for plans in _ANY_RECORDS:
        promises.update(dict(search.promising(plans, shipped_model())))
    found: list[tuple[RankedSet, list[Field]]] = []
    for record_set, promise in promises.most_common(_LISTS_TRIED):
        if found and promise < _HOPELESS:
            break
        assignment = common_assignment(search.evidence(record_set, _ANY_RECORDS[0]))
        fields = fields_by(assignment)
        if len(record_set.records) > 1 and _has_substance(document, record_set, fields):
            worth = promise * _richness(assignment.table, fields)
            found.append((RankedSet(record_set, assignment, {}, worth), fields))
    total = sum(ranked.probability for ranked, _ in found) or 1
    for ranked, _ in found:
        ranked.probability /= total
    return sorted(found, key=lambda pair: -pair[0].probability)


def _richness(table: ColumnTable, fields: list[Field]) -> float:
    """A page's main list has many records, and above all many values in each."""
    values = sum(len(field.column.present) for field in fields) / len(table.records)
    is_table = table.document.grid_of(table.records[0]) is not None
    return min(len(table.everyone), _MANY_RECORDS) * values**2 * (2 if is_table else 1)


def _has_substance(document: Document, record_set: RecordSet, fields: list[Field]) -> bool:
    """No list is better than a menu, a pager or a filter."""
    texts = [field.column for field in fields if field.type not in ("url", "image")]
    is_short = all(len(text) < _LONGEST_MENU_ENTRY for column in texts for text in column.texts)
    is_bare = is_short and not any(field.type == "image" for field in fields)
    if len(texts) > 1:  # a few blocks of menus have as many columns as they have entries
        is_menu = is_bare and len(record_set.records) < _FEW_RECORDS and all(map(_is_in_menus, texts))
    else:  # an index is as bare as a menu, but goes on
        is_long = len(record_set.records) >= _FULL_PAGE
        is_menu = page_frame(record_set.middle) > 0.5 or (is_bare and not (is_long and next_page(document)))
    return bool(texts) and not is_menu and not is_filter(record_set.middle)


def _is_in_menus(column: Column) -> bool:
    return any(page_frame(cell.node) == 1 for cell in column.present)


def _tried(page: Document, evidence: Evidence, fields: list[Field]) -> Suggestion | None:
    """The plainest spec that gives these fields: it has an example where names fail, and then selectors."""
    table = evidence.table
    example = _example(table, fields)
    by_example = {field for field, name in names_of(evidence, fields).items() if is_nameless(name)}
    pins: dict[Field, Any] = {}
    place: dict[str, str] = {}
    for _ in range(_MOST_ATTEMPTS):
        names = names_of(evidence, fields)
        site = place | _filled(attributes={names[f]: pins[f] for f in fields if f in pins})
        spec = _filled(
            attributes=_attributes(table, names),
            example={names[f]: example[f] for f in fields if f in by_example and f not in pins},
            sites=site and {site_name(page): site},
        )
        analysis = analyze(page, spec)
        wrong = [field for field in fields if not _is_read(analysis, names[field], field)]
        if not wrong:
            return Suggestion(spec, analysis)
        if not by_example.issuperset(wrong):
            by_example.update(wrong)
        elif wrong == fields and not place and table.document is page:
            place = entry_for(page, table.everyone, table.everyone)
        else:
            new = {f: pin for f in wrong if f not in pins and (pin := pin_for(table, f.plan, f.column))}
            fields, pins = [field for field in fields if field not in wrong or field in new], pins | new
        if not fields:
            break
    return None


def _filled(**keys: Any) -> dict[str, Any]:
    return {name: value for name, value in keys.items() if value}


def _attributes(table: ColumnTable, names: dict[Field, str]) -> dict[str, str]:
    """A later page's record that lacks a required value is lost, so only a few are required."""
    values = {field: table.values(field.plan, field.column) for field in names}
    # An entry with nothing but a link, such as one to a subcategory, is no record.
    shown = zip(*(own for field, own in values.items() if field.type != "url"), strict=True)
    records = [at for at, row in enumerate(shown) if any(value is not None for value in row)]
    gaps = {field: sum(own[at] is None for at in records) for field, own in values.items()}
    full = [field for field in names if gaps[field] == min(gaps.values()) and field.type != "image"]
    core = [field for field in full if field.common in _CORE]
    required = core if len(core) > 1 else [*dict.fromkeys((*core, *full))][:2]
    return {name: f.type + "[]" * f.plan.many + "?" * (f not in required) for f, name in names.items()}


def _example(table: ColumnTable, fields: list[Field]) -> dict[Field, Any]:
    """The record whose values differ most from each other, with others' values in its gaps."""
    columns = [table.values(field.plan, field.column) for field in fields]
    rows = sorted(zip(*columns, strict=True), key=lambda row: -len({str(v) for v in row if v is not None}))
    return {
        field: as_example(next((value for value in values if value is not None), None))
        for field, values in zip(fields, zip(*rows, strict=True), strict=True)
    }


def _is_read(analysis: Analysis[Any], name: str, field: Field) -> bool:
    """The engine takes the attribute from where the field is. It may trim a label or the like."""
    read = [
        cell
        for row in (analysis.reading.rows if analysis.reading else ())
        for cell in row.cells.get(name, ())
    ]
    texts = {cell.text for cell in read}

    def is_mostly_read(cell: Cell) -> bool:
        return any(cell.overlaps(other) and 3 * len(other.raw) > len(cell.raw) for other in read)

    hits = sum(cell.text in texts or is_mostly_read(cell) for cell in field.column.present)
    return hits >= 0.7 * len(field.column.present)
