"""What the main job must give."""

import csv
from decimal import Decimal
from pathlib import Path


def rows(file):
    """A CSV of the demo shop, with prices as numbers and addresses relative to the shop."""
    with Path(file).open(encoding="utf-8-sig", newline="") as stream:
        return [
            row
            | {name: row[name] and Decimal(row[name]) for name in ("price", "old_price")}
            | {name: row[name].rpartition("/demo-shop/")[2] for name in ("url", "image")}
            for row in csv.DictReader(stream)
        ]


EXPECTED = rows(Path(__file__).with_name("demo-shop.csv"))
