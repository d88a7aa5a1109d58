"""What the page is about: the place of its title."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from model_scraper.detail.template import Template
from model_scraper.document import Document
from model_scraper.document.cells import Cell, cell_of, tidy
from model_scraper.document.flags import HEADING, HIDDEN
from model_scraper.document.nodes import Node
from model_scraper.document.titles import (
    LONGEST_TITLE,
    declared_titles,
    likeness,
    main_part,
    site_keys,
    title_key,
)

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
_TITLE_NAME = re.compile("title|name|headline", re.IGNORECASE)
_FRAME_NAME = re.compile("crumb|logo|site-?(?:title|name)|navbar", re.IGNORECASE)


def announced_titles(document: Document) -> list[str]:
    """The titles that the head gives, each followed by its main part."""
    return [form for t in declared_titles(document, site_keys(document)) for form in (t, main_part(t, 3))]


def find_title(
    document: Document,
    nodes: Sequence[Node],
    announced: Sequence[str],
    in_data: str,
    given: Sequence[str],
    template: Template,
) -> Cell | None:
    announced, given = ([title_key(text[:LONGEST_TITLE]) for text in texts] for texts in (announced, given))
    sites, declared = site_keys(document), title_key(in_data[:LONGEST_TITLE]) or None
    best, best_score = None, _LEAST - 0.01
    for node in nodes:
        if not 1 < node.size <= LONGEST_TITLE or (node.children and not _is_heading(node)):
            continue
        key = title_key(node.text)
        values = {
            "announced": max((likeness(key, other) for other in announced), default=0.0)
            * min(1.0, len(key) / 12),
            "inside_announced": float(len(key) > 3 and any(key in other for other in announced)),
            "in_data": float(key == declared),
            "given_by_list": float(key in given),
        }
        if _is_heading(node) or max(values.values()) > 0.6:
            values |= dict(_looks(document, node), site_name=key in sites, template=node.text in template)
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
            if n.size < 2 * LONGEST_TITLE
        ),
    )
    links = (n.get("href") for n in (*near, *document.subtree(node)) if n.tag == "a")
    targets = {document.absolute(href) for href in links if href and href[0] != "#"}
    yield "link", bool(targets - {document.url})


def _own_words(node: Node, keys: Sequence[str]) -> Cell | None:
    """The heading without an appendage in an element of its own: a code, a year, a badge."""
    whole = cell_of(node)
    if whole is None or (title_key(whole.text) in keys and not whole.text.endswith(")")):
        return whole
    leaves = whole.leaves()
    if (
        len(leaves) > 1
        and leaves[0].text.endswith(":")
        and title_key(whole.text[len(leaves[0].text) :]) in keys
    ):
        return tidy(whole, leaves[0].end, whole.end)
    for leaf in leaves[:-1]:
        head, rest = whole.part(whole.start, leaf.end), whole.part(leaf.end, whole.end)
        aside = re.fullmatch(r"\s*(?:\(.*\)|[^:]{2,20}:.*)", rest.text)
        if aside or title_key(head.text) in keys:
            return tidy(head, head.start, head.end)
    return whole
