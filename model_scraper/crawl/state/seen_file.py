"""The `seen` file: the records that earlier runs delivered, in versioned SQLite that jobs may share."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.identity import Record
from model_scraper.crawl.options import check_writable

APPLICATION_ID = 0x4D53534E
VERSION = 1
LOCK_TIMEOUT = 120
# A key has several rows where several records share it, such as the sizes of one product.
_TABLE = """CREATE TABLE records (
    scope TEXT, key TEXT, digest TEXT, record TEXT, noted REAL, PRIMARY KEY (scope, key, digest)
) WITHOUT ROWID"""
_READERS: dict[str, Callable[[str], Any]] = {
    "$decimal": Decimal,
    "$date": date.fromisoformat,
    "$datetime": datetime.fromisoformat,
}


@dataclass(frozen=True)
class Row:
    scope: str
    key: str
    digest: str
    record: Record
    noted: float  # when the run that delivered it began


class SeenFile:
    def __init__(self, path: Path) -> None:
        check_writable(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._database = sqlite3.connect(path, timeout=LOCK_TIMEOUT, isolation_level=None)
            with self.changing():
                self._check_or_create()
        except (sqlite3.Error, ValueError) as error:
            raise SetupError(f"the seen file {path} cannot be used, and is left as it is: {error}.") from None

    @contextmanager
    def changing(self) -> Iterator[None]:
        """All or nothing, and one job at a time."""
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    def rows(self, scope: str, key: str | None = None) -> list[Row]:
        where, values = ("scope = ?", [scope]) if key is None else ("scope = ? AND key = ?", [scope, key])
        found = self._database.execute(
            f"SELECT key, digest, record, noted FROM records WHERE {where}", values
        )
        return [
            Row(scope, k, digest, json.loads(text, object_hook=_typed), noted)
            for k, digest, text, noted in found
        ]

    def add(self, row: Row) -> None:
        text = json.dumps(row.record, default=_tagged)
        values = (row.scope, row.key, row.digest, text, row.noted)
        self._database.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)", values)

    def remove(self, row: Row) -> None:
        values = (row.scope, row.key, row.digest)
        self._database.execute("DELETE FROM records WHERE scope = ? AND key = ? AND digest = ?", values)

    def close(self) -> None:
        self._database.close()

    def _check_or_create(self) -> None:
        application, version, tables = self._database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (application or version or tables):
            self._database.execute(_TABLE)
            self._database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            self._database.execute(f"PRAGMA user_version = {VERSION}")
        elif application != APPLICATION_ID:
            raise ValueError("it is some other program's database")
        elif version > VERSION:
            raise ValueError(f"it has version {version}, from a newer model-scraper")


def is_seen_file(path: Path) -> bool:
    """By its header, where SQLite keeps the application's id."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(72)[68:] == APPLICATION_ID.to_bytes(4, "big")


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
