"""Records become items here, and pipelines can ask where an item came from."""

from __future__ import annotations

import logging
import weakref
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

from itemadapter import ItemAdapter, is_item
from scrapy import Request

from model_scraper.articles import ARTICLE_KEYS
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.identity import Found, Identity, digest, without_tracking
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.options import Options
from model_scraper.crawl.outcomes import Outcomes
from model_scraper.crawl.state.seen import Seen
from model_scraper.crawl.state.seen_change import Change
from model_scraper.redaction import keys_in, with_keys_hidden, without_password
from model_scraper.spec import Spec

logger = logging.getLogger(__name__)

SOURCE_FIELDS = ("source_url", "source_confidence", "source_place")
CHANGE_FIELDS = ("record_status", "record_changes")
_SHORTEST_SESSION = 12  # characters. A shorter cookie may be a user's name, which links rightly have
_NOT_ITS_OWN = (*SOURCE_FIELDS, *CHANGE_FIELDS)


@dataclass(eq=False)
class Origin:
    state: ListState
    found: Found
    change: Change | None
    item: Any = None  # held, so that no other object can take its id
    arrived: bool = False
    is_record: bool = True  # or else an item that a callback has made in its own way
    is_for_feeds: bool = True

    @property
    def provenance(self) -> dict[str, Any]:
        change = (self.change.status, self.change.differences) if self.change else ()
        return dict(zip(_NOT_ITS_OWN, (*self.found.source, *change), strict=False))

    @property
    def position(self) -> str:
        """Sorts it among its page's items."""
        return f"{'' if self.is_record else f'own:{self.state.part}:'}{self.found.position:06}"


@dataclass
class _Batch:
    """The items of one request."""

    origins: list[Origin] = field(default_factory=list)
    adopted: Counter[str] = field(default_factory=Counter)


def fields_of(spec: Spec) -> list[str]:
    """A record's keys, with those of its detail page."""
    behind = spec.detail.spec.attributes if spec.detail and spec.detail.spec else ()
    names = [attribute.name for attribute in (*spec.attributes, *behind) if not attribute.dont_extract]
    return list(dict.fromkeys([*names, *(ARTICLE_KEYS if spec.detail and spec.detail.article else ())]))


def without_added_fields(spec: Spec, options: Options) -> Spec:
    """An item class makes room for what we add by declaring it; that is nothing to look for on a page."""
    if spec.item_class:
        kept = tuple(a for a in spec.attributes if a.name not in _NOT_ITS_OWN)
        return replace(spec, attributes=kept)
    for name in set(added_fields(options)) & set(fields_of(spec)):
        raise SetupError(f"the attribute {name!r} has the name of a field that a setting adds. Rename it.")
    return spec


def added_fields(options: Options) -> list[str]:
    return [*(SOURCE_FIELDS if options.provenance else ()), *(CHANGE_FIELDS if options.mark_changes else ())]


class Items:
    def __init__(
        self, spec: Spec, options: Options, outcomes: Outcomes, seen: Seen | None, secrets: Iterable[str] = ()
    ) -> None:
        self._spec, self._outcomes, self._seen = spec, outcomes, seen
        self._identity = Identity(spec)
        # A site may repeat its session in its links.
        self._keys = [f"={secret}" for secret in secrets if len(secret) >= _SHORTEST_SESSION]
        self._added = added_fields(options)
        self._by_id: dict[int, Origin] = {}
        self._batches: dict[int, _Batch] = {}  # by the id of their owner

    def make(self, request: Request, state: ListState, records: Iterable[Found]) -> list[Any]:
        """Their origins are kept for as long as the request is."""
        records = list(map(self._without_secrets, records) if self._keys else records)
        changes = self._seen.compare(state, records) if self._seen else ()
        origins = [Origin(state, found, change) for found, change in zip_longest(records, changes)]
        self._count(origins, 1)
        return self._built(request, origins)

    def make_gone(self, owner: object, state: ListState, unread: Sequence[ListState] = ()) -> list[Any]:
        changes = self._seen.gone(state, unread) if self._seen else []
        self._outcomes.count("seen/gone", len(changes))
        source = (with_keys_hidden(without_password(state.start), keys_in(state.start)), None, None)
        origins = []
        for position, change in enumerate(changes):
            record = change.row.record
            scope = "" if self._identity.has_link(record) else state.list_id
            found = Found(record, "", position, source, key=f"gone:{change.row.digest}", scope=scope)
            origins.append(Origin(state, found, change))
        return self._built(owner, origins)

    def adopt(self, item: Any, request: Request) -> None:
        """Note an item from the callback of one of our pages, if it is no record and no copy of one."""
        state = ListState.of(request)
        if state is None or not is_item(item) or self.origin_of(item):
            return
        values, batch = _values(item), self._batch(request)
        links = {n: without_tracking(v) for n, v in values.items() if isinstance(v, str) and "://" in v[:8]}
        key = digest(sorted((values | links).items(), key=str))
        # With no link of its own, an item is the same as another only if it comes from the same page.
        scope = "" if links else digest([request.url, request.body])
        position, source = batch.adopted.total(), (request.url, None, None)
        found = Found(values, "", position, source, key=f"{key}#{batch.adopted[key]}", scope=scope)
        batch.adopted[key] += 1
        batch.origins.append(origin := Origin(state, found, None, item, arrived=True, is_record=False))
        self._by_id[id(item)] = origin

    def origin_of(self, item: Any) -> Origin | None:
        origin = self._by_id.get(id(item)) or self._origin_of_copy(item)
        if origin:
            origin.arrived = True
        return origin

    def key_of(self, origin: Origin) -> str:
        """Return what two lists' items share if they are the same: the record, and what a callback added."""
        found, item = origin.found, origin.item
        key = f"{found.scope}:{found.key or found.digest}"
        if origin.change and not found.scope:  # its link may say which list it is in
            key = origin.change.identity
        if isinstance(item, dict) and item == found.record:
            return key
        added = [pair for pair in _values(item).items() if found.record.get(pair[0]) != pair[1]]
        return f"{key}:{digest(sorted(added, key=str))}" if added else key

    def discount(self, origin: Origin) -> None:
        """Count a record as a repeat after all."""
        self._outcomes.count("repeats")
        if origin.state.kind == "gone":
            self._outcomes.count("seen/gone", -1)
        elif origin.is_record:
            self._count([origin], -1)

    def _without_secrets(self, found: Found) -> Found:
        record, source = with_keys_hidden([found.record, list(found.source)], self._keys)
        return replace(found, record=record, source=tuple(source))

    def _origin_of_copy(self, item: Any) -> Origin | None:
        """A callback may yield ``{**record, "shop": name}`` in place of the record."""
        if not is_item(item) or not set(self._identity.names) <= set(ItemAdapter(item).keys()):
            return None
        values = self._identity.of_values(ItemAdapter(item))
        for batch in reversed(list(self._batches.values())):
            for origin in batch.origins:
                if origin.found.digest == values and not origin.arrived:
                    origin.arrived = True
                    batch.origins.append(copy := replace(origin, item=item))
                    return self._by_id.setdefault(id(item), copy)
        return None

    def _batch(self, owner: object) -> _Batch:
        if id(owner) not in self._batches:
            self._batches[id(owner)] = _Batch()
            weakref.finalize(owner, self._forget, id(owner)).atexit = False
        return self._batches[id(owner)]

    def _built(self, owner: object, origins: list[Origin]) -> list[Any]:
        origins = [origin for origin in origins if self._build(origin)]
        self._batch(owner).origins += origins
        return [origin.item for origin in origins]

    def _build(self, origin: Origin) -> bool:
        added = {name: origin.provenance.get(name) for name in self._added}
        try:
            origin.item = self._spec.build(origin.found.record | added)
        except (ValueError, TypeError) as error:  # the class's own validation
            self._outcomes.count("refused")
            logger.warning("The item class rejected a record from %s: %s", origin.found.source[0], error)
            return False
        self._by_id[id(origin.item)] = origin
        return True

    def _forget(self, owner: int) -> None:
        for origin in self._batches.pop(owner).origins:
            self._by_id.pop(id(origin.item), None)

    def _count(self, origins: list[Origin], sign: int) -> None:
        filled = Counter(
            name
            for origin in origins
            for name, value in origin.found.record.items()
            if value is not None and (value or not isinstance(value, list | dict))
        )
        self._outcomes.count("records", sign * len(origins))
        for name, amount in filled.items():
            self._outcomes.count(f"filled/{name}", sign * amount)
        for status, amount in Counter(origin.change.status for origin in origins if origin.change).items():
            self._outcomes.count(f"seen/{status}", sign * amount)


def _values(item: Any) -> dict[str, Any]:
    return {name: value for name, value in ItemAdapter(item).items() if name not in _NOT_ITS_OWN}
