"""The texts that may name what a page is about, with their features."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from model_scraper.detail.regions import is_heading
from model_scraper.document import Document
from model_scraper.document.cells import Cell, cell_of, tidy
from model_scraper.document.declared import head_titles, main_things, name_of_thing
from model_scraper.document.flags import HIDDEN
from model_scraper.document.furniture import parts_named
from model_scraper.document.nodes import Node, class_kind
from model_scraper.document.titles import LONGEST_TITLE, likeness, site_keys, title_key
from model_scraper.features.cells import reading_length
from model_scraper.features.scales import band, scaled
from model_scraper.scoring import Candidates, Features
from model_scraper.words import split_words

_TITLE_NAME = re.compile("title|name|headline", re.IGNORECASE)
_LOGO_NAME = re.compile("logo|site-?(?:title|name)|crumb", re.IGNORECASE)
_ASIDE = re.compile(r"\s*(?:\(.*\)|[^:]{2,20}:.*)")
LIKE_A_PRICE = re.compile(r"[$€£¥₽₹₩円]|\d[.,]\d\d\b")
_MOST_HEADINGS = 40
_MOST_OTHERS = 12


class Title(NamedTuple):
    node: Node
    cell: Cell  # its own words


class TitleOffer:
    """``given`` are the texts of the list's record that led here."""

    def __init__(
        self,
        document: Document,
        nodes: Sequence[Node],
        given: Sequence[str] = (),
        template: Container[str] = (),
    ) -> None:
        self._document, self._sites = document, site_keys(document)
        self._names = {
            "the head": [title_key(title) for title in head_titles(document)],
            "the data": [title_key(name_of_thing(thing)) for thing in main_things(document)[:3]],
            "the list": [title_key(text[:LONGEST_TITLE]) for text in given],
        }
        keys = [key for names in self._names.values() for key in names if key]
        found = [node for node in self._found(nodes, keys) if node.text not in template]
        found = _without_inner_h1(found, self._names["the head"])
        self.titles = [Title(node, cell) for node in found if (cell := _own_words(node, keys))]
        self._kinds = Counter(class_kind(node) for node in found if not node.flags & HIDDEN)
        self._keys = Counter(title_key(title.cell.text) for title in self.titles)
        self._h1 = [node for node in found if node.tag == "h1" and not node.flags & HIDDEN]
        question = {f"named by {source}": float(any(names)) for source, names in self._names.items()}
        question[f"h1s={band(len(self._h1))}"] = 1.0
        answers = [self._features(title, place) for place, title in enumerate(self.titles)]
        self.candidates = Candidates.of_one(question, answers, _agreement(self.titles, self._names))

    def _found(self, nodes: Sequence[Node], keys: list[str]) -> list[Node]:
        headings: list[Node] = []
        others: list[Node] = []
        joined, shortest = " ".join(keys), min(map(len, keys), default=LONGEST_TITLE)
        for node in nodes:
            if not 1 < node.end - node.start <= LONGEST_TITLE:
                continue
            if node.tag in ("h1", "h2", "h3", "h4"):
                if node.tag == "h1" or len(headings) < _MOST_HEADINGS or title_key(node.text) in joined:
                    headings.append(node)
            elif not node.children and 4 * node.size > shortest and len(others) < _MOST_OTHERS:
                key = title_key(node.text)
                least = 0.2 if _TITLE_NAME.search(node.element.get("class", "")) else 0.5
                is_like = key in joined and any(likeness(key, other) > least for other in keys)
                if is_like and not (headings and headings[-1].holds(node)):
                    others.append(node)
        return sorted(headings[: 2 * _MOST_HEADINGS] + others, key=lambda node: node.index)

    def _features(self, title: Title, place: int) -> Features:
        document, node = self._document, title.node
        key, lineage = title_key(title.cell.text), [*node.lineage()]
        small = [n for n in lineage[:6] if n.size < 2 * LONGEST_TITLE]
        links = (n.get("href") for n in (*small, *document.subtree(node)) if n.tag == "a")
        targets = {document.absolute(href) for href in links if href and href[0] != "#"}
        names = " ".join(
            f"{n.tag} {n.get('class') or ''}" for n in lineage if 2 * n.size < len(node.flow.text)
        )
        following = node.flow.text[node.end : node.end + 300]
        facts = [
            f"tag={node.tag}" if is_heading(node) else "no heading",
            f"length={band(reading_length(title.cell.text))}",
            f"place={band(place)}",
            *(f"in {part}" for part in parts_named(names)),
            *{f"within {n.tag}" for n in lineage[1:] if n.tag in ("main", "article", "li", "td", "form")},
        ]
        return dict.fromkeys(facts, 1.0) | {
            "first h1": self._h1[:1] == [node],
            "hidden": bool(node.flags & HIDDEN),
            "link elsewhere": bool(targets - {document.url}),
            "site's name": key in self._sites,
            "in the URL": len(key) > 3 and key[:20] in title_key(document.address),
            "called a title": bool(_TITLE_NAME.search(f"{node.get('class')} {node.get('id')}")),
            "property": node.get("itemprop") in ("name", "headline"),
            "in a logo or trail": any(_LOGO_NAME.search(f"{n.get('class')} {n.get('id')}") for n in small),
            "others of its kind": scaled(max(0, self._kinds[class_kind(node)] - 1)),
            "repeated": scaled(self._keys[key] - 1),
            "down the page": node.index / len(document.nodes),
            "a price follows": bool(LIKE_A_PRICE.search(following)),
            "long line follows": max(map(len, following.split("\n"))) > 100,
        }


def _without_inner_h1(nodes: list[Node], keys: list[str]) -> list[Node]:
    """After a heading that is the head's title, an h1 unlike it belongs to a text inside the page."""
    shown = (node for node in nodes if is_heading(node) and not node.flags & HIDDEN)
    first = next(shown, None)
    if first is None or first.tag == "h1" or title_key(first.text) not in keys:
        return nodes
    words = set(split_words(first.text))
    return [node for node in nodes if node.tag != "h1" or not words.isdisjoint(split_words(node.text))]


def _agreement(titles: list[Title], names: dict[str, list[str]]) -> list[Features]:
    rows = []
    for title in titles:
        key, row = title_key(title.cell.text), {}
        for source, keys in names.items():
            row[f"like {source}"] = max((likeness(key, other) for other in keys), default=0.0)
            row[f"same as {source}"] = float(key in keys)
            row[f"opens {source}"] = float(len(key) > 3 and any(other.startswith(key) for other in keys))
        rows.append(row)
    return rows


def _own_words(node: Node, keys: Sequence[str]) -> Cell | None:
    """The heading without an appendage in an element of its own: a code, a year, a badge."""
    whole = cell_of(node)
    if whole is None or (title_key(whole.text) in keys and not whole.text.endswith(")")):
        return whole
    leaves = whole.leaves()
    for leaf in leaves[:-1][:6]:
        head, rest = whole.part(whole.start, leaf.end), whole.part(leaf.end, whole.end)
        if title_key(rest.text) in keys and len(rest.text) > len(head.text):
            return tidy(rest, rest.start, rest.end)
        if _ASIDE.fullmatch(rest.text) or title_key(head.text) in keys:
            return tidy(head, head.start, head.end)
    return whole
