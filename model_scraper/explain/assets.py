"""The style sheets and pictures of a page, gathered so that a report needs no network."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import urljoin

from model_scraper.document import Document, Element
from model_scraper.explain.css import Import, StyleSheet
from model_scraper.signature.rows import Row
from model_scraper.values.images import image_source

_DEEPEST_IMPORT = 3


class Assets:
    """Whoever fetches adds the wanted style sheets until none is wanted, and then fills ``pictures``."""

    def __init__(self, page: Document, rows: Sequence[Row] = ()) -> None:
        self.pictures: dict[str, str] = {}  # a data: URI for each URL
        self._page, self._rows = page, rows
        self._own = list(self._own_sheets())
        self._sheets = {page.base_url: StyleSheet([i for sheet in self._own for i in sheet.imports])}
        self._asked = {page.base_url}

    def wanted_sheets(self) -> list[str]:
        """Those that the sheets so far import. Each is named once."""
        urls = (self._resolved(i.url, base) for base, sheet in self._sheets.items() for i in sheet.imports)
        wanted = [url for url in dict.fromkeys(urls) if url and url not in self._asked]
        self._asked.update(wanted)
        return wanted

    def add_sheets(self, texts: Mapping[str, str]) -> None:
        self._sheets |= {url: StyleSheet.parse(text) for url, text in texts.items()}

    def wanted_pictures(self) -> list[str]:
        """The records' own come first, as a page may have more than a report takes."""
        roots = [*(row.node.element for row in self._rows), self._page.tree]
        urls = (self._url_of(image) for root in roots for image in root.iter("img"))
        return [url for url in dict.fromkeys(urls) if url]

    def picture(self, image: Element) -> str:
        """The picture as a ``data:`` URI; empty where it was not to be had."""
        own = image.get("src", "")
        return self.pictures.get(self._url_of(image) or "", own if own.startswith("data:image/") else "")

    def style_sheets(self) -> list[str]:
        """In the page's order, each with its imports in place and no other URL left."""
        used = {self._page.base_url}
        return [self._expanded(sheet, self._page.base_url, used, 0) for sheet in self._own]

    def styled_value(self, name: str, value: str) -> str | None:
        """As much of an attribute's value as the style sheets ask for; None if they do not name it."""
        parts = [
            part for sheet in (*self._own, *self._sheets.values()) for part in sheet.parts_of(name, value)
        ]
        return (value if value in parts else " ".join(dict.fromkeys(filter(None, parts)))) if parts else None

    def _own_sheets(self) -> Iterator[StyleSheet]:
        """A linked sheet stands as an import."""
        for element in self._page.tree.iter("style", "link"):
            if element.get("media", "").strip().lower() == "print":
                continue
            if element.tag == "style":
                yield StyleSheet.parse(element.text or "")
            elif element.get("rel", "").lower().split() == ["stylesheet"]:
                yield StyleSheet([Import(element.get("href", "").strip())])

    def _expanded(self, sheet: StyleSheet, base: str, used: set[str], depth: int) -> str:
        parts = []
        for imported in sheet.imports if depth <= _DEEPEST_IMPORT else ():
            url = self._resolved(imported.url, base)
            if url in self._sheets and url not in used:
                used.add(url)
                parts.append(imported.in_place(self._expanded(self._sheets[url], url, used, depth + 1)))
        return "\n".join([*parts, sheet.rules])

    def _resolved(self, href: str, base: str) -> str | None:
        try:
            return self._page.destination(urljoin(base, href))
        except ValueError:
            return None

    def _url_of(self, image: Element) -> str | None:
        source = image_source(image)
        return self._page.destination(source, image) if source else None
