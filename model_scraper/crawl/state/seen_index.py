"""Finds the earlier rows that stand for a record, and says how their values differ."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, cast

from model_scraper.crawl.identity import Identity, Record, digest
from model_scraper.crawl.output.values import as_text, mapped, storable
from model_scraper.crawl.state.seen_file import Row
from model_scraper.crawl.state.seen_links import without_place
from model_scraper.crawl.state.store import LocalStore
from model_scraper.spec import Spec

Differences = dict[str, dict[str, Any]]


class Comparison:
    """How one spec's records are compared. A *loose* key has its links without their place on the site."""

    def __init__(self, spec: Spec, identity: Identity, fields: Sequence[str]) -> None:
        self._identity = identity
        self._watched = [name for name in fields if name not in spec.ignore_changes]
        behind = spec.detail.spec.attributes if spec.detail and spec.detail.spec else ()
        self._links = {a.name for a in (*spec.attributes, *behind) if a.read_as.name == "url"}

    def link_of(self, record: Record) -> str:
        """Return the link in the record's key, or nothing."""
        values = (record.get(name) for name in self._identity.key_names(record) if name in self._links)
        return next((value for value in values if isinstance(value, str)), "")

    def key(self, record: Record) -> str:
        return self._identity.of_key(record)

    def loose_key(self, record: Record) -> str:
        return digest([self._compared(name, record) for name in self._identity.key_names(record)])

    def loose_keys(self, records: Sequence[Record]) -> list[str]:
        """Return nothing for a record with no link, or where only its link's place tells it from another."""
        keys = [self.link_of(record) and self.loose_key(record) for record in records]
        if len(set(keys)) == len(keys):
            return keys
        times = Counter(loose for loose, _ in set(zip(keys, map(self.key, records), strict=True)))
        return [key if times[key] == 1 else "" for key in keys]

    def label(self, record: Record, is_loose: bool) -> str:
        """Return the record's key as a person would write it."""
        values = [
            self._compared(name, record) if is_loose else self._identity.plain(name, record.get(name))
            for name in self._identity.key_names(record)
        ]
        return storable(as_text(values[0] if len(values) == 1 else values))

    def of_values(self, record: Record, loose_key: str) -> str:
        """Return what a record has in common with itself in another list."""
        values = [self._compared(name, record) for name in self._watched]
        return digest([loose_key if loose_key and len(values) > 1 else self.key(record), values])

    def differences(self, old: Record, new: Record, lacks_detail: bool = False) -> Differences:
        """A detail page that failed today has changed nothing."""
        names = (name for name in self._watched if not lacks_detail or name in self._identity.names)
        return {
            name: {"old": old.get(name), "new": new.get(name)}
            for name in names
            if old.get(name) != new.get(name) and self._compared(name, old) != self._compared(name, new)
        }

    def agreement(self, old: Record, new: Record, of_texts: bool = False) -> list[bool]:
        """Return whether they agree in each value that both have from their lists, the key aside."""
        key = self._identity.key_names(new)
        return [
            old[name] == new[name]
            for name in self._identity.names
            if name in self._watched and name not in key and name not in self._links
            if old.get(name) is not None and new.get(name) is not None
            if not of_texts or isinstance(new[name], str)
        ]

    def has_same_texts(self, old: Record, new: Record) -> bool:
        return set(self.agreement(old, new, of_texts=True)) == {True}

    def _compared(self, name: str, record: Record) -> Any:
        value = self._identity.plain(name, record.get(name))
        if name in self._links:
            return mapped(lambda link: link and without_place(link), value)
        return value


class Index:
    """Rows by their site and key, in a temporary file.

    It is made anew for each run, so a spec's `key` may change and its earlier rows are still found.
    """

    def __init__(self, comparison: Comparison) -> None:
        self._comparison, self._store = comparison, LocalStore()
        self.is_empty = True

    def add(self, site: str, rows: Iterable[Row]) -> None:
        for row in rows:
            self.is_empty = False
            self._store.put(f"{site}:{self._comparison.key(row.record)}", row.id, row)
            if self._comparison.link_of(row.record):
                self._store.put(f"{site}~{self._comparison.loose_key(row.record)}", row.id, row)

    def same(self, site: str, row: Row) -> Row | None:
        """Return the earlier row of the same list with just these values."""
        return cast("Row | None", self._store.get(f"{site}:{row.key}", row.id))

    def with_key(self, site: str, key: str) -> list[Row]:
        return [row for _, row in self._store.items(f"{site}:{key}")]

    def elsewhere(self, site: str, record: Record, loose_key: str) -> list[Row]:
        """Return the rows that have the record's link with another place in it, and are like the record."""
        compare = self._comparison
        rows = [row for _, row in self._store.items(f"{site}~{loose_key}")] if loose_key else []
        keys = {row.id: compare.key(row.record) for row in rows}
        # Where one list has several such links, more must agree.
        is_sole = len({(row.scope, keys[row.id]) for row in rows}) == len({row.scope for row in rows})
        return [
            row
            for row in rows
            if keys[row.id] != compare.key(record)
            if compare.has_same_texts(row.record, record)
            or (is_sole and any(compare.agreement(row.record, record) or [True]))
        ]

    def close(self) -> None:
        self._store.close()
