"""Which records are new, changed or gone since the last run."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from model_scraper.crawl.identity import Identity, Record, digest
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.state.seen_file import Row, SeenFile
from model_scraper.crawl.state.store import Store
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
        self._fields, self._coarse = sorted(fields), identity.coarse()
        self._began: float = store.get("run", "began")

    def compare(self, state: ListState, record: Record, lacks_detail: bool) -> Change:
        scope, key = self._scope(state), self._coarse.of_key(record)
        row = Row(scope, key, self._identity.of_values(record, self._fields), record, self._began)
        earlier = self._same_record(row)
        # A detail page that failed today has changed nothing.
        names = None if lacks_detail else self._fields
        values = self._identity.of_values(record, names)
        same = [old for old in earlier if self._identity.of_values(old.record, names) == values]
        present = [self._identity.of_key(record), *(old.digest for old in same or [row])]
        self._store.claim(f"present:{scope}", present, True)
        return Change("unchanged" if same else "changed" if earlier else "new", row)

    def gone(self, state: ListState) -> list[Change]:
        """For a list that was read to its end."""
        scope = self._scope(state)
        present = {key for key, _ in self._store.items(f"present:{scope}")}
        rows = (row for row in self._file.rows(scope) if row.noted < self._began)
        return [
            Change("gone", row)
            for row in rows
            if not present & {self._identity.of_key(row.record), row.digest}
        ]

    def deliver(self, change: Change) -> None:
        self._store.put("delivered", change.id, (change.status, vars(change.row)))

    def take_back(self, change: Change) -> None:
        self._store.remove("delivered", change.id)

    def save(self, but_for: Iterable[ListState] = ()) -> None:
        skipped = set(map(self._scope, but_for))
        with self._file.changing():
            for _, (status, fields) in self._store.items("delivered"):
                if fields["scope"] not in skipped:
                    self._save(status, Row(**fields))

    def close(self) -> None:
        self._file.close()

    def _save(self, status: Status, row: Row) -> None:
        earlier = self._same_record(row)
        if any(old.noted > self._began for old in earlier):
            return  # a job that began after this one knows better
        for old in earlier:
            if not self._store.get(f"present:{row.scope}", old.digest):
                self._file.remove(old)
        if status != "gone":
            self._file.add(row)

    def _same_record(self, row: Row) -> list[Row]:
        key = self._identity.of_key(row.record)
        return [
            old for old in self._file.rows(row.scope, row.key) if self._identity.of_key(old.record) == key
        ]

    def _scope(self, state: ListState) -> str:
        """Records are compared within their start page, or their site if the spider came upon the list."""
        own = state.source if state.is_numbered_page else state.owner  # records move between a list's pages
        return digest([site_of(state.start) if state.rank is None else own, self._fields])
