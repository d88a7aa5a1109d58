"""The spec that a report saves, before its script writes the user's corrections into it."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from model_scraper.document import Document
from model_scraper.document.flags import EMBEDDED
from model_scraper.explain.lists import PageList, members
from model_scraper.explain.picking import entry_for, site_key
from model_scraper.explain.pinning import Keys
from model_scraper.records.learnt import entries_in, markup_in
from model_scraper.signature import Layout
from model_scraper.signature.nesting import flattened
from model_scraper.signature.storage import write_layout
from model_scraper.spec import Spec


def as_given(spec: Spec) -> Keys:
    """The spec's own data. Saved pages get their full address, since the file will lie elsewhere."""
    data = dict(spec.source)
    if spec.webpages:
        pages = zip(data["webpages"], spec.webpages, strict=True)
        data["webpages"] = [
            page.url if isinstance(own, str) else own | {"url": page.url} for own, page in pages
        ]
    return data


def with_learnt(page: Document, spec: Spec, document: Document, shown: PageList, is_chosen: bool) -> Keys:
    """The spec's data, with this list and its columns learnt. The user's own choice of list is pinned too."""
    data, site = as_given(spec), site_key(page, spec)
    entry = dict((data.get("sites") or {}).get(site, {}))
    is_embedded = bool(document.root.flags & EMBEDDED) and not page.data
    if is_chosen and not is_embedded:
        entries, selectors = entries_in(document, shown.layouts), shown.layouts[0].records
        others = {key: value for key, value in entry.items() if key not in ("record", "within")}
        entry = entry_for(page, entries, entries, selectors) | others
    lists = list(_with_nested(shown))
    learnt = {
        "layouts": _layouts(shown),
        "nested": {".".join(inner.path): _layouts(inner) for inner in lists[1:]},
        "embedded": is_embedded,
        "renamed": {
            ".".join(path): attribute.former_name
            for one in lists
            for path, attribute in members(one.attributes, one.path)
            if attribute.former_name
        },
        "markup": " ".join(sorted(markup_in(document, shown.layouts))),
    }
    entry["learnt"] = {key: value for key, value in learnt.items() if value}
    data["sites"] = (data.get("sites") or {}) | {site: entry}
    if spec.detail:  # an added link would leave it open which one to follow
        data["detail"] = data["detail"] | {"link": spec.detail.link}
    return data


def _with_nested(shown: PageList) -> Iterator[PageList]:
    yield shown
    for inner in shown.nested.values():
        yield from _with_nested(inner)


def _layouts(shown: PageList) -> Any:
    pinned = {".".join(path) for path, attribute in members(shown.attributes) if attribute.pin}
    names = [attribute.name for attribute in flattened(shown.attributes) if attribute.name not in pinned]

    def written(layout: Layout) -> Keys:
        data = write_layout(layout)
        return data | {"values": {name: data["values"].get(name, []) for name in names}}

    return json.loads(json.dumps([*map(written, shown.layouts)], default=asdict))


def for_script(data: Any) -> Any:
    """Objects as pairs and numbers as text, since JavaScript would sort numeric keys and make 1.0 into 1."""
    if isinstance(data, dict):
        return {"pairs": [[key, for_script(value)] for key, value in data.items()]}
    if isinstance(data, list):
        return [*map(for_script, data)]
    return data if data is None or isinstance(data, str | bool) else {"number": str(data)}
