"""The page's data as facts, named by their keys."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from model_scraper.detail.facts import Fact
from model_scraper.detail.words import PLAIN_KEYS
from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.declared import Datum
from model_scraper.document.labels import Label

# In brand.name and price.amount, the first key is the name.
_BLANK_KEYS = re.compile("name|title|@?value|amount|text|url|src|contenturl|label|[0-9]", re.IGNORECASE)
# These hold more of the subject's own properties.
_OPEN_KEYS = re.compile(
    "offers?|hasvariant|variants|aggregaterating|nutrition|address|(?:job)?location|attributes|details"
    "|pric.*|value|basesalary"
)


def data_facts(document: Document, data: Iterable[Datum]) -> list[Fact]:
    facts = []
    for datum in data:
        cells = [Cell(text, 0, len(text), document.root, "content") for text in datum.texts or ("-",)]
        if datum.label:
            labels = [Label(datum.label, datum.source)]
        elif datum.path == ("BreadcrumbList", "last"):
            labels = [Label("category", "breadcrumb")]
        else:
            labels = list(key_labels(datum.path, datum.source))
        facts.append(Fact(cells[0], labels, cells if len(cells) > 1 else None, datum))
    return facts


def telling_key(path: tuple[str, ...]) -> str:
    return _without_blanks(path)[-1].lower().replace("_", "")


@lru_cache(maxsize=4096)
def key_labels(path: tuple[str, ...], source: str) -> tuple[Label, ...]:
    """What a path of keys says of its value. A part's keys, such as a seller's, count for less."""
    path = _without_blanks(path)
    names = PLAIN_KEYS.get(telling_key(path), path[-1])
    if not names:
        return ()
    strength = 1.0 if all(_OPEN_KEYS.fullmatch(key.lower()) for key in path[:-1]) else 0.35
    labels = [Label(name, source, strength) for name in names.split(", ")]
    if parents := [key for key in path[:-1] if not _BLANK_KEYS.fullmatch(key)]:
        parent = PLAIN_KEYS.get(parents[-1].lower(), parents[-1]).partition(",")[0]
        labels.append(Label(f"{parent} {labels[0].text}", "outer key"))
    return tuple(labels)


def _without_blanks(path: tuple[str, ...]) -> tuple[str, ...]:
    while len(path) > 1 and _BLANK_KEYS.fullmatch(path[-1]):
        path = path[:-1]
    return path
