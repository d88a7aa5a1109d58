"""Records become items here, and pipelines can ask where an item came from."""

from __future__ import annotations

import logging
import weakref
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from itemadapter import ItemAdapter, is_item
from scrapy import Request

from model_scraper.articles import ARTICLE_KEYS
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.identity import Identity, Record
from model_scraper.crawl.options import Options
from model_scraper.crawl.outcomes import Outcomes
from model_scraper.crawl.state.seen import Change, Seen
from model_scraper.crawl.trail import Trail
from model_scraper.spec import Spec

logger = logging.getLogger(__name__)

SOURCE_FIELDS = ("source_url", "source_confidence", "source_place")
STATUS_FIELD = "record_status"


@dataclass(frozen=True)
class Found:
    """A record on its page. It waits for its detail page as a plain dict of these fields."""

    record: Record
    digest: str
    position: int
    source: tuple[str, str | None, str | None]  # as in SOURCE_FIELDS
    repeated: bool = False
    lacks_detail: bool = False


@dataclass(eq=False)
class Origin:
    trail: Trail
    found: Found
    change: Change | None
    item: Any = None  # held, so that no other object can take its id
    arrived: bool = False

    @property
    def provenance(self) -> dict[str, Any]:
        status = {STATUS_FIELD: self.change.status} if self.change else {}
        return dict(zip(SOURCE_FIELDS, self.found.source, strict=True)) | status


def fields_of(spec: Spec) -> list[str]:
    """A record's keys, with those of its detail page."""
    behind = spec.detail.spec.attributes if spec.detail and spec.detail.spec else ()
    names = [attribute.name for attribute in (*spec.attributes, *behind) if not attribute.dont_extract]
    return list(dict.fromkeys([*names, *(ARTICLE_KEYS if spec.detail and spec.detail.article else ())]))


def without_added_fields(spec: Spec, options: Options) -> Spec:
    """An item class makes room for what we add by declaring it; that is nothing to look for on a page."""
    if spec.item_class:
        kept = tuple(a for a in spec.attributes if a.name not in (*SOURCE_FIELDS, STATUS_FIELD))
        return replace(spec, attributes=kept)
    for name in set(_added_fields(options)) & set(fields_of(spec)):
        raise SetupError(f"the attribute {name!r} has the name of a field that a setting adds. Rename it.")
    return spec


def _added_fields(options: Options) -> list[str]:
    return [*(SOURCE_FIELDS if options.provenance else ()), *([STATUS_FIELD] if options.mark_changes else ())]


class Items:
    def __init__(self, spec: Spec, options: Options, outcomes: Outcomes, seen: Seen | None) -> None:
        self._spec, self._outcomes, self._seen = spec, outcomes, seen
        self._identity = Identity(spec)
        self._added = _added_fields(options)
        self._by_id: dict[int, Origin] = {}
        self._batches: dict[int, list[Origin]] = {}

    def make(self, request: Request, trail: Trail, records: Iterable[Found]) -> list[Any]:
        """Their origins are kept for as long as the request is."""
        origins = [Origin(trail, found, self._compare(trail, found)) for found in records]
        self._count(origins)
        return self._built(request, origins)

    def make_gone(self, request: Request, trail: Trail) -> list[Any]:
        changes = self._seen.gone(trail) if self._seen else []
        self._outcomes.count("seen/gone", len(changes))
        source = (trail.start, None, None)
        origins = [Origin(trail, Found(c.row.record, "", n, source), c) for n, c in enumerate(changes)]
        return self._built(request, origins)

    def origin_of(self, item: Any) -> Origin | None:
        origin = self._by_id.get(id(item)) or self._origin_of_copy(item)
        if origin:
            origin.arrived = True
        return origin

    def _origin_of_copy(self, item: Any) -> Origin | None:
        """A callback may yield ``{**record, "shop": name}`` in place of the record."""
        if not is_item(item) or not set(self._identity.names) <= set(ItemAdapter(item).keys()):
            return None
        digest = self._identity.of_values(ItemAdapter(item))
        for batch in reversed(list(self._batches.values())):
            for origin in batch:
                if origin.found.digest == digest and not origin.arrived:
                    origin.arrived = True
                    batch.append(copy := replace(origin, item=item))
                    return self._by_id.setdefault(id(item), copy)
        return None

    def _compare(self, trail: Trail, found: Found) -> Change | None:
        if self._seen is None or found.repeated:
            return None
        return self._seen.compare(trail, found.record, found.lacks_detail)

    def _built(self, request: Request, origins: list[Origin]) -> list[Any]:
        origins = [origin for origin in origins if self._build(origin)]
        self._batches[id(origins)] = origins
        weakref.finalize(request, self._forget, origins).atexit = False
        return [origin.item for origin in origins]

    def _build(self, origin: Origin) -> bool:
        added = {name: origin.provenance.get(name) for name in self._added}
        try:
            origin.item = self._spec.build(origin.found.record | added)
        except (ValueError, TypeError) as error:  # the class's own validation
            self._outcomes.count("refused")
            logger.warning("The item class refused a record of %s: %s", origin.found.source[0], error)
            return False
        self._by_id[id(origin.item)] = origin
        return True

    def _forget(self, origins: list[Origin]) -> None:
        del self._batches[id(origins)]
        for origin in origins:
            self._by_id.pop(id(origin.item), None)

    def _count(self, origins: list[Origin]) -> None:
        fresh = [origin.found.record for origin in origins if not origin.found.repeated]
        filled = Counter(
            name for record in fresh for name, value in record.items() if value not in (None, [])
        )
        self._outcomes.count("records", len(fresh))
        for name, amount in filled.items():
            self._outcomes.count(f"filled/{name}", amount)
        for status, amount in Counter(origin.change.status for origin in origins if origin.change).items():
            self._outcomes.count(f"seen/{status}", amount)
