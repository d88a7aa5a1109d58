"""A page, parsed once. Each view of it is built on first use."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from lxml import etree

from model_scraper.document.flags import EMBEDDED
from model_scraper.document.grid import Grid, is_grid
from model_scraper.document.json_lists import json_lists
from model_scraper.document.metadata import Metadata
from model_scraper.document.nodes import COLUMN, RUN, Node, first_class, full_kind
from model_scraper.document.outline import outline
from model_scraper.document.slots import GRID_ROLES
from model_scraper.document.source import PageSource, Source, read_source
from model_scraper.document.tree import BASE_MARK, ROWS_TYPE, Element, PageError
from model_scraper.shortcuts import lazy
from model_scraper.urls import is_file, own_file, resolve

_NO_BASE = re.compile("(?:javascript|data):", re.IGNORECASE)
_ON_WEB = re.compile(r"https?://(?:[^/?#]*@)?[^/?#:@]", re.IGNORECASE)
_PARAGRAPH = 100
_DECLARED_LANGUAGE = etree.XPath(
    "/html/@lang | /html/@*[name()='xml:lang'] | /html/body/@lang"
    " | /html/head/meta[@property='og:locale' or @name='language'"
    " or translate(@http-equiv, 'CL', 'cl')='content-language']/@content"
)
_LANGUAGE_TAG = re.compile(r"\s*([A-Za-z]{2,3})(?![A-Za-z])(?:[-_][A-Za-z]{4})?(?:[-_]([A-Za-z]{2})\b)?")


class Document:
    def __init__(
        self, source: Source, url: str = "", now: datetime | None = None, locale: str | None = None
    ) -> None:
        self._source = source
        self.tree = source.tree
        self.data = source.data  # None unless the page is JSON or XML
        self.url = url
        self.now = now or datetime.now()
        self.locale = locale
        self.has_locale = locale is not None
        self._grids: dict[Node, Grid] = {}
        self.figures: dict[tuple[Any, ...], Any] = {}  # what was found in each cell, line or element
        self._kinds: dict[Node, dict[str, list[Node]]] = {}

    @classmethod
    def of(cls, source: PageSource, url: str = "", now: datetime | None = None) -> Document:
        """The document of a str, bytes, Selector or Response. A response is parsed only once."""
        if not isinstance(now, datetime | None):
            raise TypeError(f"now must be a datetime, not {type(now).__name__}")
        if url and not isinstance(url, str):
            raise TypeError(f"url must be a str, not {type(url).__name__}")
        if isinstance(source, Document):
            return source if now is None else cls(source._source, source.url, now, source.locale)
        parsed, own_url = read_source(source)
        return cls(parsed, url or own_url, now)

    def with_locale(self, locale: str | None) -> Document:
        """This page as a reader of that locale takes its numbers and dates."""
        return self if locale == self.locale else Document(self._source, self.url, self.now, locale)

    def around(self, elements: Collection[Element]) -> Document:
        """This page with everything beside those elements left empty, which is quicker to outline."""
        grids = [e for part in elements for e in part.iterancestors() if e.get("role") in GRID_ROLES]
        return self._with_nodes(outline(self.tree, self._source.flags, {*elements, *grids}))

    @lazy
    def embedded(self) -> Document | None:
        """This page with the lists in its JSON for nodes, or None if it has none."""
        lists = json_lists([self.metadata.things, *self.metadata.state])
        return self._with_nodes(outline(lists, EMBEDDED)) if len(lists) else None

    @lazy
    def behind(self) -> Document | None:
        """The JSON that a browser found behind this page's list, as a page of its own."""
        rows = (script.text for script in self.tree.iter("script") if script.get("type") == ROWS_TYPE)
        if text := next(rows, None):
            with suppress(PageError):
                source = read_source(text)[0]
                return Document(source, self.base_url, self.now, self.locale) if source.data else None
        return None

    @lazy
    def unmended(self) -> Document | None:
        """This page with libxml2's tree, where that was mended. Signatures of format 1 hold paths in it."""
        if (tree := self._source.unmended) is None:
            return None
        return Document(replace(self._source, tree=tree, unmended=None), self.url, self.now, self.locale)

    def _with_nodes(self, nodes: list[Node]) -> Document:
        document = Document(self._source, self.url, self.now, self.locale)
        document.nodes = nodes
        return document

    @property
    def metadata(self) -> Metadata:
        return self._source.metadata

    @property
    def headers(self) -> dict[str, str]:
        """Those that tell of a data page's paging, by their names in lower case."""
        return self._source.headers

    @lazy
    def address(self) -> str:
        """Where the page is on the web: its URL, or the one that a saved page names. Empty if unknown."""
        if self.url and not is_file(self.url):
            return self.url
        named = (self._source.saved_from, self.metadata.canonical, *self.metadata.meta("og:url"))
        return next((url for url in named if url.startswith(("http://", "https://"))), "")

    @lazy
    def base_url(self) -> str:
        return self._base_at(self.url or self.address)

    @lazy
    def _web_base(self) -> str:
        return self._base_at(self.address)

    def _base_at(self, url: str) -> str:
        bases = (
            base for base in self.tree.iter("base") if next(base.iterancestors("template"), None) is None
        )
        href = next((href for base in bases if (href := base.get("href")) is not None), "")
        base = resolve(url, href) or url
        return url if _NO_BASE.match(base) or (is_file(base) and not is_file(url)) else base

    @lazy
    def language(self) -> str:
        """The spec's locale, or else the declared language as ``de`` or ``de-AT``, or an empty string."""
        if self.locale:
            return self.locale
        own = self.tree.get("lang")
        for declared in [own] if own else _strings(_DECLARED_LANGUAGE(self.tree)):
            if tag := _LANGUAGE_TAG.match(declared):
                return tag[1].lower() + (f"-{tag[2].upper()}" if tag[2] else "")
        return ""

    def absolute(self, href: str, element: Element | None = None) -> str | None:
        """Resolve a link as a browser would, within the frame that holds ``element``.

        A malformed link gives None, as does a ``file:`` link on a page from the network. A saved page that
        names its address links to that site, except to the files that were saved with it.
        """
        base = self.base_url
        if element is not None and self._source.has_frames:
            base = next((b for e in element.iterancestors() if (b := e.get(BASE_MARK))), base)
        url = resolve(base, href, self._source.encoding)
        if url is None or not is_file(url):
            return url
        if not is_file(self.url):
            return None
        if not self.address or (url.partition("?")[0] != self.url and _exists(own_file(url, self.url))):
            return url
        url = resolve(self._web_base, href, self._source.encoding)
        return None if url is None or is_file(url) else url

    def destination(self, href: str, element: Element | None = None) -> str | None:
        """The absolute URL, if a crawl may go there.

        A saved page leads only to other files under its own folder, and any other page only to http(s).
        """
        url = self.absolute(href, element) or ""
        if is_file(self.url):
            return url if own_file(url, self.url) not in (None, own_file(self.url, self.url)) else None
        return url if _ON_WEB.match(url) else None

    @lazy
    def nodes(self) -> list[Node]:
        """Every node, in document order."""
        return self._source.nodes

    @lazy
    def root(self) -> Node:
        return self.nodes[0]

    @property
    def text(self) -> str:
        """The text that a reader sees, with its line breaks."""
        return self.root.flow.text

    def subtree(self, node: Node) -> list[Node]:
        """An element and the nodes inside it, in document order."""
        return self.nodes[node.index : node.last]

    def descendants(self, node: Node) -> list[Node]:
        """The nodes inside a node, in document order. Those of a run begin with its first member."""
        return self.nodes[node.index + (node.tag[0] != "#" or node.parent is None) : node.last]

    @lazy
    def marks(self) -> list[tuple[str, str, str]]:
        """For each node, what it looks like wherever it stands: its parent's tag, its tag and its class."""
        return [(n.parent.tag if n.parent else "", n.tag, first_class(n)) for n in self.nodes]

    @lazy
    def node_of(self) -> dict[Element, Node]:
        return {node.element: node for node in reversed(self.nodes[1:])}

    @lazy
    def prose(self) -> int:
        """The most text that one element holds in paragraphs of its own."""
        sizes: dict[Node | None, int] = defaultdict(int)
        flow = self.root.flow
        for node in self.nodes:
            if (
                node.end - node.start > _PARAGRAPH
                and node.flow is flow
                and (node.tag == "p" or not node.children)
            ):
                sizes[node.parent] += node.end - node.start
        return max(sizes.values(), default=0)

    def shape(self, node: Node) -> set[tuple[str, str, str]]:
        if node.tag == COLUMN:
            return set()
        return set(self.marks[node.index + (node.tag != RUN) : node.last])

    @lazy
    def grids(self) -> list[Grid]:
        """Its tables, ARIA grids, definition lists and labelled forms, in document order."""
        grids = (self.grid(node) for node in self.nodes if node.has_text and is_grid(node))
        return [grid for grid in grids if grid.rows]

    def grid(self, table: Node) -> Grid:
        if table not in self._grids:
            self._grids[table] = Grid.of(table, self.nodes)
        return self._grids[table]

    def grid_of(self, row: Node) -> Grid | None:
        """The table or ARIA grid that has this row."""
        table = row.parent
        if row.tag == "tr":
            table = table.parent if table is not None and table.tag != "table" else table
            table = table if table is not None and table.tag == "table" else None
        elif row.get("role") == "row":
            table = next((node for node in row.ancestors() if node.get("role") in GRID_ROLES), None)
        else:
            return None
        grid = table and self.grid(table)
        return grid if grid and row in grid.slots else None

    def parts(self, record: Node) -> list[Node]:
        """A record's children. A row's are its grid's, so a cell that spans rows is in each of them."""
        grid = self.grid_of(record)
        return grid.slots[record] if grid else record.children

    def children_by_kind(self, parent: Node) -> dict[str, list[Node]]:
        if parent not in self._kinds:
            kinds = defaultdict(list)
            for child in parent.children:
                if child.end > child.start:
                    kinds[full_kind(child)].append(child)
            self._kinds[parent] = kinds
        return self._kinds[parent]


def _exists(file: Path | None) -> bool:
    return file is not None and os.path.isfile(file)  # noqa: PTH113 (pathlib raises on a long name)


def _strings(found: object) -> list[str]:
    return [str(item) for item in found] if isinstance(found, list) else []
