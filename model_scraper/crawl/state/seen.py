"""Which records are new, changed or gone since the last run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from model_scraper.crawl.identity import Identity, Record, digest
from model_scraper.crawl.state.seen_file import Row, SeenFile
from model_scraper.crawl.state.store import Store
from model_scraper.crawl.trail import Trail
from model_scraper.urls import site_of

Status = Literal["new", "changed", "unchanged", "gone"]


@dataclass(frozen=True)
class Change:
    status: Status
    row: Row

    @property
    def id(self) -> str:
        return f"{self.row.scope}:{self.row.key}:{self.row.digest}"


class Seen:
    """The file is only read during a crawl. Changes wait in the store until their records are delivered."""

    def __init__(self, path: Path, store: Store, identity: Identity, fields: Sequence[str]) -> None:
        self._file, self._store, self._identity = SeenFile(path), store, identity
        self._fields = sorted(fields)
        self._began: float = store.get("run", "began")

    def compare(self, trail: Trail, record: Record, lacks_detail: bool) -> Change:
        scope, key = self._scope(trail), self._identity.of_key(record)
        row = Row(scope, key, self._identity.of_values(record, self._fields), record, self._began)
        earlier = self._file.rows(scope, key)
        if lacks_detail:  # a detail page that failed today has changed nothing
            listed = self._identity.of_values(record)
            same = [old for old in earlier if self._identity.of_values(old.record) == listed]
        else:
            same = [old for old in earlier if old.digest == row.digest]
        self._store.claim(f"present:{scope}", [key, *(old.digest for old in same or [row])], True)
        return Change("unchanged" if same else "changed" if earlier else "new", row)

    def gone(self, trail: Trail) -> list[Change]:
        """For a list that was read to its end."""
        scope = self._scope(trail)
        present = {key for key, _ in self._store.items(f"present:{scope}")}
        rows = self._file.rows(scope)
        return [Change("gone", row) for row in rows if row.key not in present and row.noted < self._began]

    def deliver(self, change: Change) -> None:
        self._store.put("delivered", change.id, (change.status, vars(change.row)))

    def take_back(self, change: Change) -> None:
        self._store.remove("delivered", change.id)

    def save(self) -> None:
        with self._file.changing():
            for _, (status, fields) in self._store.items("delivered"):
                self._save(status, Row(**fields))

    def close(self) -> None:
        self._file.close()

    def _save(self, status: Status, row: Row) -> None:
        earlier = self._file.rows(row.scope, row.key)
        if any(old.noted > self._began for old in earlier):
            return  # a job that began after this one knows better
        for old in earlier:
            if not self._store.get(f"present:{row.scope}", old.digest):
                self._file.remove(old)
        if status != "gone":
            self._file.add(row)

    def _scope(self, trail: Trail) -> str:
        """Records are compared within their start page, or their site if the spider came upon the list."""
        return digest([site_of(trail.start) if trail.rank is None else trail.list_id, self._fields])
