"""Records as the table `records` of a SQLite database."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from typing import Any

from model_scraper.crawl.output.columns import Column
from model_scraper.crawl.output.drafts import Draft
from model_scraper.crawl.output.values import as_text
from model_scraper.crawl.state.seen_file import LOCK_TIMEOUT

_HEADER = b"SQLite format 3\0"
_TYPES = {
    "int": "INTEGER",
    "float": "REAL",
    "bool": "BOOLEAN",
    "date": "DATE",
    "datetime": "DATETIME",
    "instant": "DATETIME",
}


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_HEADER)) == _HEADER


def write_database(path: Path, columns: list[Column], rows: Iterable[dict[str, Any]]) -> None:
    types = [_TYPES.get(column.type, "TEXT") for column in columns]
    with _opened(path) as database:
        database.execute("PRAGMA synchronous = OFF")  # it is copied, and the copy is synced
        database.execute("BEGIN")
        if columns:
            _create(database, zip(_distinct(column.name for column in columns), types, strict=True))
            values = ([_cell(column, row.get(column.name)) for column in columns] for row in rows)
            database.executemany(f"INSERT INTO records VALUES ({', '.join('?' * len(columns))})", values)


def database_rows(path: Path) -> Iterator[tuple[Any, ...]]:
    with _opened(path) as database:
        if _columns(database, "main"):
            yield from database.execute("SELECT * FROM records")


class DatabaseDraft(Draft):
    """Changes only the table `records` of an earlier database, in one transaction."""

    def __init__(self, target: Path, adds: bool) -> None:
        super().__init__(target)
        self._adds = adds

    def publish(self) -> None:
        if not self._adds and not is_database(self.target):
            super().publish()
            return
        self.file.close()
        with _opened(self.target) as database:
            database.execute("ATTACH ? AS draft", [str(self.path)])
            database.execute("BEGIN IMMEDIATE")
            columns = _columns(database, "draft")
            if not self._adds:
                database.execute("DROP TABLE IF EXISTS main.records")
            _create(database, columns.items())
            known = {name.lower() for name in _columns(database, "main")}
            for name, type_ in columns.items():
                if name.lower() not in known:
                    database.execute(f"ALTER TABLE main.records ADD COLUMN {_quoted(name)} {type_}")
            names = ", ".join(map(_quoted, columns))
            database.execute(f"INSERT INTO main.records ({names}) SELECT * FROM draft.records ORDER BY rowid")
        self.discard()


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A failure is an OSError, as with any other file."""
    try:
        with closing(sqlite3.connect(path, timeout=LOCK_TIMEOUT, isolation_level=None)) as database, database:
            yield database
    except sqlite3.Error as error:
        raise OSError(str(error)) from error


def _create(database: sqlite3.Connection, columns: Iterable[tuple[str, str]]) -> None:
    definitions = ", ".join(f"{_quoted(name)} {type_}" for name, type_ in columns)
    database.execute(f"CREATE TABLE IF NOT EXISTS main.records ({definitions})")


def _columns(database: sqlite3.Connection, schema: str) -> dict[str, str]:
    return dict(database.execute("SELECT name, type FROM pragma_table_info('records', ?)", [schema]))


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _distinct(names: Iterable[str]) -> Iterator[str]:
    """SQLite takes `name` and `Name` for one column."""
    taken = set()
    for name in names:
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        yield name


def _cell(column: Column, value: Any) -> Any:
    return as_text(value) if isinstance(value, date | list | dict) else column.typed(value)
