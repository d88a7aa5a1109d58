"""All that the report's script works with: the page's lists, their columns, and the spec for each list."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from model_scraper.document.flags import HIDDEN
from model_scraper.document.nodes import Taken, one_line, text_of
from model_scraper.explain.advice import UNLIKELY
from model_scraper.explain.columns import Columns
from model_scraper.explain.explanation import Explanation
from model_scraper.explain.facsimile import Places
from model_scraper.explain.lists import PageList, Path, inferred_list, list_in_words, members
from model_scraper.explain.offers import Offer, additions, offers_to, options, traits_of
from model_scraper.explain.picking import site_key
from model_scraper.explain.pinning import absent_keys
from model_scraper.explain.saving import as_given, for_script, with_learnt
from model_scraper.records.learnt import entries_in, is_selected, learnt_layouts
from model_scraper.records.sets.ranking import RankedSet, Search
from model_scraper.redaction import keys_in, without_password
from model_scraper.scoring import shipped_model
from model_scraper.signature.nesting import flattened
from model_scraper.spec import Attribute, Spec
from model_scraper.spec.hosts import site_host
from model_scraper.spec.plan import AttributePlan, plans_of
from model_scraper.wording import brief, percent

_MOST_OTHER_LISTS = 5
_ROOM, _ROOM_FOR_OTHERS = 2_000_000, 100_000  # characters, for a list's columns


def report_data(explanation: Explanation, places: Places) -> dict[str, Any]:
    spec, search, shown = explanation.spec, explanation.search, explanation.shown
    lists = [shown] if shown else []
    if search:
        others = islice(_other_lists(explanation, search), _MOST_OTHER_LISTS)
        lists += [inferred_list(spec, ranked) for ranked in others]
    addresses = [address for page in spec.webpages for address in (page.url, page.output or "")]
    behind = spec.detail.spec.attributes if spec.detail and spec.detail.spec else ()
    return {
        "spec": for_script(as_given(spec)),
        "site": site_key(explanation.page, spec),
        "byExample": spec.by_example,
        "detailNames": [attribute.name for attribute in behind],
        "hidesSecrets": any(keys_in(url) or without_password(url) != url for url in addresses),
        "hasRowsBehind": explanation.page.behind is not None,
        "hasRecords": bool(explanation.records),
        "lists": [data for one in lists if (data := _list(explanation, one, places))],
        "choices": [
            {
                "key": c.name,
                "level": c.confidence,
                "probability": c.probability,
                "found": c.found,
                "why": c.why,
                "remark": c.remark,
            }
            for c in explanation.choices
        ],
    }


def _other_lists(explanation: Explanation, search: Search) -> Iterator[RankedSet]:
    """The runners-up, and then the likeliest list in each other part of the page."""
    shown, spec = explanation.shown, explanation.spec
    entries = entries_in(search.document, shown.layouts) if shown else []
    seen = [entries]
    for alternative in explanation.alternatives:
        records = alternative.ranked.record_set.records
        is_same = bool(explanation.records) and alternative.records == explanation.records
        is_unseen = records[0].flags & HIDDEN and alternative.rating < UNLIKELY
        spans = [[(node.index, node.last) for node in nodes] for nodes in (records, *seen)]
        if not (is_same or is_unseen or spans[0] in spans[1:]):
            seen.append(records)
            yield alternative.ranked
    plans = plans_of(flattened(spec.attributes), spec.by_example)
    whole = search if not spec.within else type(search)(search.document, search.document.nodes)
    for record_set, promise in whole.promising(plans, shipped_model()):
        records, taken = record_set.records, Taken([node for nodes in seen for node in nodes])
        if len(records) > 2 and not any(node in taken or node.flags & HIDDEN for node in records):
            seen.append(records)
            yield whole.read(record_set, promise, plans, shipped_model())


def _list(explanation: Explanation, shown: PageList, places: Places) -> dict[str, Any] | None:
    """The list, read by the very spec that the report saves for it; None if no spec can choose it."""
    assert shown.ranked is not None
    page, document = explanation.page, shown.ranked.assignment.table.document
    is_first = shown is explanation.shown
    if not (entries := entries_in(document, shown.layouts)):
        return None
    data = with_learnt(page, explanation.spec, document, shown, not (is_first and explanation.records))
    saved = dict(Spec.load(data).sites)[site_host(site_key(page, explanation.spec))]
    if not is_selected(page, saved, entries):
        return None
    return {
        "title": list_in_words(entries),
        "opening": brief(one_line(text_of(entries[0])), 90),
        "probability": percent(shown.ranked.probability),
        "spec": for_script(data),
        "table": _table(saved, shown, places, _ROOM if is_first else _ROOM_FOR_OTHERS),
    }


def _table(saved: Spec, shown: PageList, places: Places, room: int) -> dict[str, Any]:
    """The entries and columns of a list, or of a nested list."""
    plans = plans_of(flattened(shown.attributes), saved.by_example)
    paths = {".".join(path): (path, attribute) for path, attribute in members(shown.attributes)}
    table: dict[str, Any] = {"entries": [], "columns": [[]]}
    numbers, offered = dict.fromkeys((plan.key for plan in plans), 0), {}
    if shown.ranked:
        evidence = shown.ranked.assignment.offer.evidence
        layouts = learnt_layouts(saved, shown.attributes, ".".join(shown.path))
        columns = Columns(evidence.table.document, layouts, places)
        numbers = {plan.key: columns.of_layouts(plan) for plan in plans}
        offers: dict[str | None, list[Offer]] = {
            key: own for key, own in offers_to(shown.ranked.assignment, plans).items() if key in paths
        }
        offers[None] = [] if shown.path else additions(evidence, saved.by_example)
        offered = options(evidence, columns, offers, room)
        table = columns.for_script()
    return table | {
        "path": shown.path,
        "additions": offered.get(None, []),
        "order": [".".join(shown.path + path) for path, _ in paths.values()],
        "attributes": [
            _attribute(saved, plan, shown.path, *paths.get(plan.key, ()))
            | {"column": numbers[plan.key], "options": offered.get(plan.key, [])}
            for plan in plans
        ],
        "nested": [
            _nested(paths[".".join(own)][1], inner) | {"table": _table(saved, inner, places, room // 2)}
            for own, inner in shown.nested.items()
        ],
    }


def _attribute(
    saved: Spec, plan: AttributePlan, outer: Path, own: Path = (), given: Attribute | None = None
) -> dict[str, Any]:
    """With no path of its ``own``, it stands in for an attribute of a nested list."""
    unpinned = plans_of((replace(plan.attribute, pin=None),), plan.from_example)[0]
    traits = traits_of(plan) | {
        "key": ".".join((*outer, plan.key)),
        "isRequired": unpinned.required,
        "isAbsent": plan.attribute.is_absent,
        "isPinned": plan.attribute.pin is not None,
        "isStandIn": given is None,
    }
    if plan.attribute.greater_than:
        traits["greaterThan"] = ".".join((*outer, plan.attribute.greater_than))
    if given is None:
        return traits
    siblings, is_extracted = saved.attributes, not given.dont_extract
    for name in (*outer, *own[:-1]):
        parent = next(attribute for attribute in siblings if attribute.name == name)
        siblings, is_extracted = parent.attributes, is_extracted and not parent.dont_extract
    return traits | {
        "path": outer + own,
        "namedType": unpinned.type.name if unpinned.type.name != given.type else "",
        "isExtracted": is_extracted,
        "requiredBeside": 0 if outer else sum(not attribute.optional for attribute in siblings) - 1,
        "absentPin": for_script(absent_keys(unpinned)),
    }


def _nested(attribute: Attribute, inner: PageList) -> dict[str, Any]:
    assert attribute.count is not None
    limits = {"min": attribute.count.min, "max": attribute.count.max}
    return {"key": ".".join(inner.path), "isOptional": attribute.optional, **limits}
