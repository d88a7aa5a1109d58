"""Comparing what a crawl wrote with the truth."""

import json
from datetime import date
from decimal import Decimal


def as_written(records):
    """The records as a JSON feed has them, in an order that does not depend on the crawl's."""
    return sorted(json.loads(json.dumps(records, default=_written)), key=_order)


def _written(value):
    assert isinstance(value, date | Decimal), value
    return value.isoformat() if isinstance(value, date) else float(value)


def _order(record):
    # A feed may write 12.0 as 12.
    return [repr(float(value) if isinstance(value, int) else value) for _, value in sorted(record.items())]
