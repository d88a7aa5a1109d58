"""The feed formats with typed columns. A project's settings import this, so it imports little."""

EXCEL, SQLITE, PARQUET = (
    f"model_scraper.crawl.output.tables.{name}Exporter" for name in ("Excel", "Sqlite", "Parquet")
)
TABLE_EXPORTERS = {"xlsx": EXCEL, "sqlite": SQLITE, "sqlite3": SQLITE, "db": SQLITE, "parquet": PARQUET}
