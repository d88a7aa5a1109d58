"""Excel, SQLite and Parquet files, read back."""

import sqlite3
from contextlib import closing

import openpyxl
import pyarrow.parquet as pq

FORMATS = ("xlsx", "sqlite", "parquet")


def rows_of(path):
    """Each row as a dict, from the format's usual reader."""
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    if path.suffix == ".xlsx":
        sheets = (list(sheet.values) for sheet in openpyxl.load_workbook(path))
        return [dict(zip(heading, row, strict=True)) for heading, *rows in sheets for row in rows]
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        return [dict(row) for row in database.execute("SELECT * FROM records")]
