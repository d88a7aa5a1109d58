"""The `sites` entry that chooses a runner-up. It is tried on the page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from model_scraper.document import Document
from model_scraper.document.nodes import RUN, Node, size_of
from model_scraper.records import analyze
from model_scraper.records.analysis import Alternative
from model_scraper.signature.record_selectors import RecordSelector
from model_scraper.signature.xpaths import portable, records_xpath
from model_scraper.spec import Spec
from model_scraper.spec.hosts import site_host
from model_scraper.urls import host_of, is_under

PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
_MOST_STEPS = 3


@dataclass(frozen=True)
class Picked:
    sites: dict[str, dict[str, str]]
    count: int


def site_name(page: Document) -> str:
    host = host_of(page.url).removeprefix("www.") or "localhost"
    return f"[{host}]" if ":" in host else host


def site_key(page: Document, spec: Spec) -> str:
    """The key of `sites` that the corrections go under: the page's own site, as the spec may spell it."""
    names = [*(spec.source.get("sites") or ()), site_name(page)]
    holding = (name for name in names if name == names[-1] or is_under(host_of(page.url), site_host(name)))
    return max(holding, key=lambda name: len(site_host(name)))


def pick(page: Document, spec: Spec, alternative: Alternative) -> Picked | None:
    nodes = [row.node for row in alternative.rows]
    entries = [entry_for(page, nodes, alternative.ranked.record_set.records, alternative.layout.records)]
    if nodes[0].tag == RUN and (members := _main_members(nodes)):
        entries.append(entry_for(page, members, members))
    for entry in entries:
        analysis = analyze(page, _corrected(spec, entry))
        found = [row.node for row in analysis.reading.rows] if analysis.reading else []
        if _places(nodes) <= _places(found) or analysis.records == alternative.records:
            return Picked({site_key(page, spec): entry}, len(found))
    return None


def _main_members(runs: Sequence[Node]) -> list[Node]:
    """One element of a run may hold all of its values."""
    largest = (max(run.children, key=size_of) for run in runs)
    return [member for member in largest if member.tag[0] != "#"]


def _places(nodes: Sequence[Node]) -> set[tuple[str, int]]:
    return {(node.tag, node.index) for node in nodes}


def entry_for(
    page: Document, wanted: Sequence[Node], allowed: Sequence[Node], selectors: Sequence[RecordSelector] = ()
) -> dict[str, str]:
    """The most readable entry that names the ``wanted`` records, and none but the ``allowed``."""
    if wanted[0].tag[0] != "#":
        return {"record": _selector(page, wanted, allowed, selectors)}
    # A run of siblings or a table's column is no element, so only what holds them can be named.
    holders = list(dict.fromkeys(_holder(node) for node in wanted))
    return {"within": _selector(page, holders, holders, ())}


def _holder(record: Node) -> Node:
    return next(node for node in record.ancestors() if record.tag == RUN or node.tag == "table")


def _selector(
    page: Document, wanted: Sequence[Node], allowed: Sequence[Node], selectors: Sequence[RecordSelector]
) -> str:
    least, most = ({node.element for node in nodes} for nodes in (wanted, allowed))
    by_path = [" | ".join(portable(records_xpath(one)) for one in selectors)] if selectors else []
    tree = page.tree.getroottree()
    parents = dict.fromkeys(node.element.getparent() for node in wanted)
    by_place = " | ".join(f"{tree.getpath(p)}/{wanted[0].tag}" for p in parents if p is not None)
    for selector in (*_css(wanted[0]), *by_path, by_place):
        pin = _corrected(Spec(()), {"record": selector}).record
        found: Any = page.tree.xpath(pin.xpath) if pin else []
        if least <= set(found) <= most | least:
            return selector
    if len(wanted) == 1:
        return tree.getpath(wanted[0].element)
    return by_path[0] if by_path else by_place


def _css(node: Node) -> Iterator[str]:
    lineage = [n for n in node.lineage() if n.tag not in ("html", "body", "#document")]
    own = _simple_css(node, with_id=False)
    if "." in own:
        yield own
    for holder in lineage[1:]:
        yield f"{_simple_css(holder)} {own}"
    for count in range(2, _MOST_STEPS + 1):
        yield " > ".join([*(_simple_css(n) for n in reversed(lineage[1:count])), own])
    yield _simple_css(node)


def _simple_css(node: Node, with_id: bool = True) -> str:
    if with_id and PLAIN_NAME.fullmatch(name := node.get("id") or ""):
        return f"#{name}"
    return node.tag + next((f".{name}" for name in node.classes if PLAIN_NAME.fullmatch(name)), "")


def _corrected(spec: Spec, entry: dict[str, str]) -> Spec:
    """The spec with an entry added, read as it would be from a file."""
    site = Spec.load({"attributes": {"any": "string"}, "sites": {"localhost": entry}}).sites[0][1]
    return replace(spec, within=site.within or spec.within, record=site.record or spec.record, sites=())
