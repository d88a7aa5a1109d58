"""Records as a Parquet file. This needs the `parquet` extra."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from model_scraper.crawl.output.columns import Column

# A group of rows is held in memory until it is written.
_GROUP_ROWS = 10_000
_GROUP_CHARACTERS = 16_000_000
_TYPES = {
    "text": pa.string(),
    "int": pa.int64(),
    "float": pa.float64(),
    "bool": pa.bool_(),
    "date": pa.date32(),
    "datetime": pa.timestamp("us"),
    "instant": pa.timestamp("us", tz="UTC"),
    "map": pa.map_(pa.string(), pa.string()),
}


def write_parquet(path: Path, columns: list[Column], rows: Iterable[dict[str, Any]]) -> None:
    schema = pa.schema([(column.name, _type(column)) for column in columns])
    with pq.ParquetWriter(path, schema) as writer:
        for group in _groups(rows):
            values = {
                column.name: [column.typed(row.get(column.name)) for row in group] for column in columns
            }
            writer.write_table(pa.table(values, schema=schema))


def parquet_rows(path: Path) -> Iterator[list[Any]]:
    with pq.ParquetFile(path) as file:
        for batch in file.iter_batches(1_000):
            yield from (list(row.values()) for row in batch.to_pylist())


def _type(column: Column) -> pa.DataType:
    if column.type == "list":
        return pa.list_(_type(column.element))
    if column.type == "record":
        return pa.struct([(name, _type(inner)) for name, inner in column.inner.items()])
    return _TYPES[column.type]


def _groups(rows: Iterable[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    group, size = [], 0
    for row in rows:
        group.append(row)
        size += sum(len(value) for value in row.values() if isinstance(value, str))
        if len(group) == _GROUP_ROWS or size > _GROUP_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group
