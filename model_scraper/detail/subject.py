"""What the page is about: the place of its title."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from model_scraper.detail.template import Template
from model_scraper.document import Document
from model_scraper.document.cells import Cell, cell_of, tidy
from model_scraper.document.flags import HEADING, HIDDEN
from model_scraper.document.nodes import Node
from model_scraper.words import split_words

WEIGHTS = {
    "h1": 3.0,
    "heading": 1.5,
    "named_title": 1.0,
    "announced": 4.0,
    "inside_announced": 1.0,
    "in_data": 5.5,
    "given_by_list": 3.0,
    "site_name": -4.0,
    "link": -2.0,
    "in_frame": -2.5,
    "hidden": -1.5,
    "template": -4.0,
}
_LEAST = 1.5
_LONGEST = 300
_TITLE_PARTS = re.compile(r"\s+[-–—·•»:/]+\s+|\s*[|｜]\s*")
_TITLE_NAME = re.compile("title|name|headline", re.IGNORECASE)
_FRAME_NAME = re.compile("crumb|logo|site-?(?:title|name)|navbar", re.IGNORECASE)


def key_of(text: str) -> str:
    """The form in which two spellings of a name are equal."""
    return "".join(split_words(text))


def likeness(key: str, other: str) -> float:
    """The share of the longer key that the shorter makes up, if it is inside it."""
    short, long = sorted((key, other), key=len)
    return len(short) / len(long) if len(short) > 1 and short in long else 0.0


def announced_titles(document: Document) -> list[str]:
    """The title as the head gives it, each whole and then without the site's name."""
    root = document.tree
    site = key_of(_meta(document, "og:site_name"))
    titles = []
    for whole in (_meta(document, "og:title"), " ".join((root.findtext(".//title") or "").split())):
        parts = [part for part in _TITLE_PARTS.split(whole[:_LONGEST]) if part and key_of(part) != site]
        if parts:
            titles += [whole, max(parts, key=lambda part: len(part) * (3 if part is parts[0] else 1))]
    return titles


def find_title(
    document: Document,
    nodes: Sequence[Node],
    announced: Sequence[str],
    in_data: str,
    given: Sequence[str],
    template: Template,
) -> Cell | None:
    announced, given = ([key_of(text[:_LONGEST]) for text in texts] for texts in (announced, given))
    site, declared = key_of(_meta(document, "og:site_name")), key_of(in_data[:_LONGEST]) or None
    best, best_score = None, _LEAST - 0.01
    for node in nodes:
        if not 1 < node.end - node.start <= _LONGEST or (node.children and not _is_heading(node)):
            continue
        key = key_of(node.text)
        values = {
            "announced": max((likeness(key, other) for other in announced), default=0.0)
            * min(1.0, len(key) / 12),
            "inside_announced": float(len(key) > 3 and any(key in other for other in announced)),
            "in_data": float(key == declared),
            "given_by_list": float(key in given),
        }
        if _is_heading(node) or max(values.values()) > 0.6:
            values |= dict(_looks(document, node), site_name=key == site, template=node.text in template)
            score = sum(WEIGHTS[clue] * value for clue, value in values.items())
            if score > best_score and (node.flags & HEADING or score > 2.5):
                best, best_score = node, score
    return _own_words(best, [*announced, *given, declared or ""]) if best else None


def _is_heading(node: Node) -> bool:
    return node.tag in ("h1", "h2", "h3", "h4")


def _looks(document: Document, node: Node) -> Iterator[tuple[str, float]]:
    near = [node, *node.ancestors()][:6]
    yield ("h1" if node.tag == "h1" else "heading"), _is_heading(node) * (1.0 if node.tag <= "h2" else 0.6)
    yield "named_title", bool(_TITLE_NAME.search(f"{node.get('class')} {node.get('itemprop')}"))
    yield "hidden", bool(node.flags & HIDDEN)
    yield (
        "in_frame",
        any(
            n.tag in ("nav", "footer") or _FRAME_NAME.search(f"{n.get('class')} {n.get('id')}")
            for n in near
            if n.end - n.start < 2 * _LONGEST
        ),
    )
    links = (n.get("href") for n in (*near, *document.nodes[node.index : node.last]) if n.tag == "a")
    targets = {document.absolute(href) for href in links if href and href[0] != "#"}
    yield "link", bool(targets - {document.url})


def _own_words(node: Node, keys: Sequence[str]) -> Cell | None:
    """The heading without an appendage in an element of its own: a code, a year, a badge."""
    whole = cell_of(node)
    if whole is None or (key_of(whole.text) in keys and not whole.text.endswith(")")):
        return whole
    leaves = whole.leaves()
    if len(leaves) > 1 and leaves[0].text.endswith(":") and key_of(whole.text[len(leaves[0].text) :]) in keys:
        return tidy(whole, leaves[0].end, whole.end)
    for leaf in leaves[:-1]:
        head, rest = whole.part(whole.start, leaf.end), whole.part(leaf.end, whole.end)
        aside = re.fullmatch(r"\s*(?:\(.*\)|[^:]{2,20}:.*)", rest.text)
        if aside or key_of(head.text) in keys:
            return tidy(head, head.start, head.end)
    return whole


def _meta(document: Document, name: str) -> str:
    found = document.tree.find(f".//meta[@property='{name}']")
    return "" if found is None else " ".join(found.get("content", "").split())
