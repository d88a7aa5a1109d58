"""Tables of plain values that last as long as a run: in a temporary file, in JOBDIR or in Redis."""

from __future__ import annotations

import pickle
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, Protocol

from model_scraper.crawl.errors import SetupError


class Store(Protocol):
    lasting: bool  # it outlives this process

    def get(self, table: str, key: str) -> Any:
        """The value, or None."""

    def put(self, table: str, key: str, value: Any) -> None: ...

    def claim(self, table: str, keys: Sequence[str], value: Any) -> list[bool]:
        """Give this value to each key that has none, and tell for each key whether it now has this value."""

    def add(self, table: str, key: str, amount: int) -> int:
        """Add to a counter, and return it. A table of counters is read in no other way."""

    def remove(self, table: str, key: str) -> None: ...

    def keys(self, table: str) -> list[str]: ...

    def items(self, table: str) -> Iterator[tuple[str, Any]]:
        """In the order of the keys, and not all in memory at once."""

    def close(self) -> None: ...


class SharedStore(ABC):
    """What a Store that several workers share can do besides."""

    lost: bool  # its server has failed

    @abstractmethod
    def work(self) -> None:
        """Say that this worker may hold requests. Call it before taking one."""

    @abstractmethod
    def rest(self) -> None: ...

    @abstractmethod
    def keep_alive(self) -> None: ...

    @abstractmethod
    def at_rest(self, table: str) -> dict[str, Any] | None:
        """Return the table at a moment when nothing was queued and no worker was at work, or else None."""

    @abstractmethod
    def expire(self) -> None: ...


def pack(value: Any) -> bytes:
    return pickle.dumps(value, protocol=4)


class LocalStore:
    """SQLite, so that a long crawl's memory stays level. With no path, the file is temporary."""

    def __init__(self, path: Path | None = None) -> None:
        self.lasting = path is not None
        self._database = sqlite3.connect(path or "", timeout=0, isolation_level=None, check_same_thread=False)
        try:
            self._database.executescript(
                f"""
                PRAGMA locking_mode = EXCLUSIVE;
                PRAGMA journal_mode = {"WAL" if path else "OFF"};
                PRAGMA synchronous = NORMAL;
                BEGIN EXCLUSIVE;
                CREATE TABLE IF NOT EXISTS entries (tab, key, value, PRIMARY KEY (tab, key)) WITHOUT ROWID;
                COMMIT;
                """
            )
            if not self.lasting:
                self._run("BEGIN")  # one transaction for all, since a commit costs more than most statements
        except sqlite3.Error as error:
            self.close()
            cause = "another crawl is using this JOBDIR" if "locked" in str(error) else error
            raise SetupError(f"{path} cannot be opened: {cause}.") from None

    def get(self, table: str, key: str) -> Any:
        row = self._run("SELECT value FROM entries WHERE tab = ? AND key = ?", table, key).fetchone()
        return pickle.loads(row[0]) if row else None

    def put(self, table: str, key: str, value: Any) -> None:
        self._run("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", table, key, pack(value))

    def claim(self, table: str, keys: Sequence[str], value: Any) -> list[bool]:
        packed = pack(value)
        is_batch = self.lasting and len(keys) > 1
        with self._database if is_batch else nullcontext():
            if is_batch:
                self._run("BEGIN")
            rows = [(table, key, packed) for key in keys]
            added = self._database.executemany(
                "INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", rows
            ).rowcount
        return [added == len(keys) or self.get(table, key) == value for key in keys]

    def add(self, table: str, key: str, amount: int) -> int:
        total: int = (self.get(table, key) or 0) + amount
        self.put(table, key, total)
        return total

    def remove(self, table: str, key: str) -> None:
        self._run("DELETE FROM entries WHERE tab = ? AND key = ?", table, key)

    def keys(self, table: str) -> list[str]:
        return [key for (key,) in self._run("SELECT key FROM entries WHERE tab = ?", table)]

    def items(self, table: str) -> Iterator[tuple[str, Any]]:
        rows = self._run("SELECT key, value FROM entries WHERE tab = ? ORDER BY key", table)
        return ((key, pickle.loads(value)) for key, value in rows)

    def close(self) -> None:
        self._database.close()

    def _run(self, statement: str, *values: object) -> sqlite3.Cursor:
        return self._database.execute(statement, values)


class Table:
    """One table, for code that expects a dict."""

    def __init__(self, store: Store, name: str) -> None:
        self._store, self._name = store, name

    def get(self, key: str, /) -> Any:
        return self._store.get(self._name, key)

    def __setitem__(self, key: str, value: Any, /) -> None:
        self._store.put(self._name, key, value)
