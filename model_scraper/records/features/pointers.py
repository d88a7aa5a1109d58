"""Features of columns of links and of pictures."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain

from model_scraper.document import Document, flags
from model_scraper.document.cells import Cell
from model_scraper.features.cells import text_facts
from model_scraper.features.scales import band, shares
from model_scraper.records.table import Column, ColumnTable
from model_scraper.scoring import Features
from model_scraper.signature.sources import LINK

_ACTION = re.compile(
    r"=https?(?::|%3A)|share|add.?to|cart|basket|wishlist|compare|login|signin|favou?rites?/.*add|bookmark",
    re.IGNORECASE,
)
_ICON = re.compile(r"icon|logo|sprite|avatar|flag|badge|star|rating|spacer", re.IGNORECASE)
_ENDING = re.compile(r"\.(pdf|docx?|xlsx?|zip|mp[34]|jpe?g|png|gif|svg|webp)(?:[?#]|$)", re.IGNORECASE)
_URL = re.compile(r"(?:([a-z]+):)?(?://([^/?#]*))?([^?#]*)(\?[^#]*)?(#.*)?", re.IGNORECASE | re.DOTALL)


def pointer_features(table: ColumnTable, column: Column) -> Features:
    facts_of = _link_facts if column.source == LINK else _picture_facts
    facts = [(*_url_facts(table.document, cell), *facts_of(table, cell, row)) for row, cell in column.probes]
    texts = {cell.node.text for cell in column.present}
    pages = {cell.source.partition("#")[0] for cell in column.present}
    spread = {
        "distinct words": len(texts) / len(column.present),
        "distinct pages": len(pages) / len(column.present),
    }
    return shares(facts) | spread


def _url_facts(document: Document, cell: Cell) -> Iterator[str]:
    parts, own = _URL.match(cell.source), _URL.match(document.url)
    assert parts and own
    scheme, host, path, query, fragment = parts.groups("")
    if scheme.lower() not in ("", "http", "https"):
        yield "not a page"
    if host and not host.endswith(".".join((own[2] or "").split(".")[-2:])):
        yield "off site"
    if ending := _ENDING.search(cell.source):
        yield f"file={ending[1].lower()}"
    yield f"path length={band(len(path) // 4)}"
    yield from (
        ["has query"] * bool(query)
        + ["has fragment"] * bool(fragment)
        + ["same page"] * (path in ("", own[3]))
    )


def _link_facts(table: ColumnTable, cell: Cell, row: int) -> Iterator[str]:
    node, record, links = cell.node, table.records[row], table.links[row]
    inside = table.document.descendants(node)[:60]
    own = links.get(cell.source, [])
    longest = max(chain(*links.values()), key=lambda link: (link.end - link.start, -link.index), default=None)
    yield f"links={band(len(links))}"
    yield f"linked times={min(3, len(own))}"
    tests = {
        "on heading": any(n.flags & flags.HEADING for n in (node, *inside)),
        "also on heading": any(leaf.flags & flags.HEADING for link in own for leaf in link.leaves[:8]),
        "on picture": any(n.tag == "img" for n in inside),
        "first link": next(iter(links), None) == cell.source,
        "most linked": len(own) == max(map(len, links.values()), default=0) > 1,
        "on longest words": longest in own,
        "around record": 2 * node.size > record.size,
        "acts": _ACTION.search(cell.source),
        "new window": node.get("target") == "_blank",
    }
    yield from (name for name, holds in tests.items() if holds)
    yield from text_facts(node.text[:200]) if node.has_text else ("no words",)


def _picture_facts(table: ColumnTable, cell: Cell, row: int) -> Iterator[str]:
    node = cell.node
    width = (node.get("width") or "").removesuffix("px")
    pictures = [n for n in table.document.descendants(table.records[row])[:400] if n.tag == "img"]
    yield f"width={band(int(width) // 16)}" if width.isdecimal() and len(width) < 5 else "no width"
    yield f"alt={band(len(node.get('alt') or '') // 4)}"
    yield f"pictures={band(len(pictures))}"
    if node in pictures[:1]:
        yield "first picture"
    if _ICON.search(cell.source.rpartition("/")[2]) or _ICON.search(" ".join(node.classes)):
        yield "like an icon"
