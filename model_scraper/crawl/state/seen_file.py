"""The `seen` file: the records that earlier runs delivered, in versioned SQLite that jobs may share."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime, timezone
from decimal import Decimal
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.identity import Record
from model_scraper.crawl.options import check_writable
from model_scraper.crawl.output.values import json_text, storable

APPLICATION_ID = 0x4D53534E
LOCK_TIMEOUT = 120
# The statements that lead to each version from the one before. A new file goes through all of them.
_STEPS = (
    # A key has several rows where several records share it, such as the sizes of one product.
    [
        """CREATE TABLE records (
            scope TEXT, key TEXT, digest TEXT, record TEXT, noted REAL, PRIMARY KEY (scope, key, digest)
        ) WITHOUT ROWID"""
    ],
    [
        "ALTER TABLE records ADD COLUMN site TEXT",
        "ALTER TABLE records ADD COLUMN label TEXT",
        "CREATE INDEX records_by_site ON records (site, scope)",
        """CREATE TABLE history (
            time DATETIME, status TEXT, key TEXT, record TEXT, changes TEXT,
            site TEXT, start_page TEXT, attributes TEXT
        )""",
        "CREATE INDEX history_by_key ON history (key, time)",
    ],
)
VERSION = len(_STEPS)
_OF_RECORD = "FROM history WHERE key = ? AND site = ? AND attributes = ?"
_READERS: dict[str, Callable[[str], Any]] = {
    "$decimal": Decimal,
    "$date": date.fromisoformat,
    "$datetime": datetime.fromisoformat,
}


@dataclass(frozen=True)
class Row:
    """A record as one list last gave it."""

    scope: str  # a digest of the list and the spec's attributes
    key: str
    digest: str  # of all its values
    record: Record
    noted: float  # when the run that delivered it began
    # Format 1 has neither of these.
    site: str | None = None  # a digest of the list's site and the spec's attributes
    label: str | None = None  # its key in `history`

    @property
    def id(self) -> str:
        return f"{self.scope}:{self.key}:{self.digest}"


@dataclass(frozen=True)
class Place:
    """Where a record was found, as `history` has it."""

    site: str
    start_page: str
    attributes: str


class SeenFile:
    def __init__(self, path: Path) -> None:
        check_writable(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._database = sqlite3.connect(path, timeout=LOCK_TIMEOUT, isolation_level=None)
            with self.changing():
                self._upgrade()
        except (sqlite3.Error, ValueError) as error:
            raise SetupError(f"the seen file {path} cannot be used, and is left as it is: {error}.") from None

    @contextmanager
    def changing(self) -> Iterator[None]:
        """All or nothing, and one job at a time."""
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    def rows_of_list(self, scope: str, key: str | None = None) -> Iterator[Row]:
        if key is None:
            return self._rows("WHERE scope = ?", scope)
        return self._rows("WHERE scope = ? AND key = ?", scope, key)

    def rows_of_site(self, site: str | None) -> Iterator[Row]:
        return self._rows("WHERE site IS ?", site)

    def rows_without_site(self, scope: str) -> Iterator[Row]:
        return self._rows("INDEXED BY records_by_site WHERE site IS NULL AND scope = ?", scope)

    def add(self, row: Row) -> None:
        text = _ENCODER.encode(row.record)
        values = (row.scope, row.key, row.digest, text, row.noted, row.site, row.label)
        self._database.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?)", values)

    def remove(self, row: Row) -> None:
        values = (row.scope, row.key, row.digest)
        self._database.execute("DELETE FROM records WHERE scope = ? AND key = ? AND digest = ?", values)

    def add_history(self, place: Place, when: float, status: str, row: Row, changes: object) -> None:
        """Workers that share a file each bring the whole run, so an entry may be there."""
        entry = (_time(when), status, row.label, storable(json_text(row.record)))
        query = f"SELECT 1 {_OF_RECORD} AND time = ? AND status = ? AND record = ?"
        if not self._of_record(query, place, row.label, entry[0], status, entry[3]):
            values = (*entry, storable(json_text(changes)) if changes else None, *vars(place).values())
            self._database.execute("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)

    def has_history_after(self, place: Place, label: str | None, when: float) -> bool:
        return bool(self._of_record(f"SELECT 1 {_OF_RECORD} AND time > ?", place, label, _time(when)))

    def is_gone(self, place: Place, label: str | None) -> bool:
        return self._of_record(f"SELECT status {_OF_RECORD} ORDER BY time DESC", place, label) == "gone"

    def close(self) -> None:
        self._database.close()

    def _rows(self, clause: str, *values: str | None) -> Iterator[Row]:
        columns = "scope, key, digest, record, noted, site, label"
        for scope, key, digest, text, *rest in self._database.execute(
            f"SELECT {columns} FROM records {clause}", values
        ):
            yield Row(scope, key, digest, _DECODER.decode(text), *rest)

    def _of_record(self, query: str, place: Place, label: str | None, *more: str) -> object:
        """Return the first value that a query of one record's history gives, or None."""
        found = self._database.execute(f"{query} LIMIT 1", (label, place.site, place.attributes, *more))
        return next((value for (value,) in found.fetchall()), None)

    def _upgrade(self) -> None:
        application, version, tables = self._database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if application != APPLICATION_ID and (application or version or tables):
            raise ValueError("it is some other program's database")
        if version > VERSION:
            raise ValueError(f"it has version {version}, from a newer model-scraper")
        if version < VERSION:
            for statement in chain.from_iterable(_STEPS[version:]):
                self._database.execute(statement)
            self._database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            self._database.execute(f"PRAGMA user_version = {VERSION}")


def is_seen_file(path: Path) -> bool:
    """By its header, where SQLite keeps the application's id."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(72)[68:] == APPLICATION_ID.to_bytes(4, "big")


@lru_cache(maxsize=8)
def _time(when: float) -> str:
    return datetime.fromtimestamp(when, timezone.utc).replace(tzinfo=None).isoformat(" ", "milliseconds")


def _tagged(value: Decimal | date) -> dict[str, str]:
    tag = (
        "$decimal" if isinstance(value, Decimal) else "$datetime" if isinstance(value, datetime) else "$date"
    )
    return {tag: str(value)}


def _typed(data: dict[str, Any]) -> Any:
    for tag in data.keys() & _READERS.keys() if len(data) == 1 else ():
        with suppress(ValueError, ArithmeticError):  # a map from a page may have such a key
            return _READERS[tag](data[tag])
    return data


_ENCODER = json.JSONEncoder(default=_tagged)
_DECODER = json.JSONDecoder(object_hook=_typed)
