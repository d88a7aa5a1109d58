"""The signs, in a plain page, that a browser would show more records."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from scrapy.http import HtmlResponse

from model_scraper.crawl.origins import is_own
from model_scraper.crawl.render.buttons import has_pager_button, links_back, record_elements
from model_scraper.crawl.render.contract import RecordKeys, RenderPlan
from model_scraper.crawl.render.memory import RenderReason, template_of
from model_scraper.crawl.render.page_scripts import UNREAD, Script, files_loaded_by, names_in
from model_scraper.document import Document

FEW_RECORDS = 8
SHELL_CHARACTERS = 200
MAX_SCRIPTS_READ = 4
_SAMPLED_PARAGRAPHS = 12

NO_RECORDS = RenderReason("it has no records, but scripts or frames", "sure")
NO_TEXT = RenderReason("it has scripts and hardly any text", "sure")
PLACEHOLDERS = RenderReason("its list has placeholders", "sure")
BUTTON = RenderReason("it has a pager that only a click works", "sure", per_list=True)
SITE = RenderReason("its site needs one", "likely")
ADDS_TO_LIST = RenderReason("a script adds to its list", "likely", per_list=True)
OTHER_PLACEHOLDERS = RenderReason("it has placeholders beside its list", "faint")
EMPTY_CONTAINER = RenderReason("its records are doubtful, and it has an empty container", "faint")
SCROLLING = RenderReason("it has no next page, and scripts that watch scrolling", "faint", per_list=True)
NAMES_CONTAINER = RenderReason("a script that writes markup names its list, or an empty container", "faint")
LITTLE = RenderReason("it holds little, and has scripts that write markup", "faint")
UNREAD_SCRIPTS = RenderReason("it has scripts whose text does not show what they do", "faint")

_ACTIVE = re.compile(rb"<(?:script|i?frame|template)\b|\sonload\s*=", re.IGNORECASE)
_SCRIPT_TYPE = re.compile(r"\s*(?:module|.*(?:java|ecma)script.*|text/babel)?\s*", re.IGNORECASE)
# Another site's script that builds no list by itself.
_HELPER = re.compile(
    r"jquery|bootstrap|popper|polyfill|fontawesome|captcha|consent|cookie|analytic|metri[ck]|track|pixel|beacon"
    r"|tagmanager|count|(?<![a-z])(?:ads?|adsbygoogle|gtag|gtm|tags?|stats?|sdk|widgets?)(?![a-z])",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(r"skeleton|shimmer|placeholder|ghost|(?<![a-z])loading", re.IGNORECASE)
_CARDS = ("li", "div", "article", "tr")

_FRAMES = "//*[self::iframe or self::frame][@src or @srcdoc][not(ancestor::noscript)]"
_LISTS = "//body//*[self::ul or self::ol or self::tbody or self::main]"


@dataclass
class PlainPage:
    response: HtmlResponse
    plan: RenderPlan
    found: RecordKeys
    is_read: bool = True  # False when no spider reads records from it

    @property
    def build(self) -> tuple[str, int, int] | None:
        """What the full pages of one list share, so that one is judged for all. None for any other page."""
        shape = template_of(self.response.url), self._records, self.response.body.count(b"<script")
        return shape if self.found.has_next and not self.found.doubtful else None

    @cached_property
    def seems_unfilled(self) -> bool:
        """Whether it has an empty container, and records that may be only the page's frame."""
        if self.plan.kind != "list" or not (self.found.doubtful or self._records == 1):
            return False
        return any(map(_is_mount, self._find(f"{_LISTS} | //body//div[@id]")))

    def evident_reason(self) -> RenderReason | None:
        """What the markup alone shows."""
        if not _ACTIVE.search(self.response.body):
            return None
        if not self._records and self._has_scripts and self._is_bare:
            return NO_TEXT
        if not self.is_read:
            return None
        if not self._records:
            hidden = self._has_scripts or self._find(f"{_FRAMES} | //template[@shadowrootmode]")
            return NO_RECORDS if hidden else None
        if self.plan.kind != "list" or not self._has_scripts:
            return None
        if self._has_placeholders_in_list:
            return PLACEHOLDERS
        if self._is_open_ended and has_pager_button(self._document, self._elements, self.plan.pager):
            return BUTTON
        # Where a browser may be used, the scripts will tell whether a lone record is the whole list.
        if (self.found.doubtful or self.plan.mode == "never") and self.seems_unfilled:
            return EMPTY_CONTAINER
        return OTHER_PLACEHOLDERS if self._placeholders else None

    async def reason_in_scripts(self, read_file: Callable[[str], Awaitable[Script]]) -> RenderReason | None:
        """For a page that looks whole: could its scripts add to it? Reads the site's own script files."""
        if not self._records or not self._has_scripts:
            return None
        is_list = self.plan.kind == "list"
        code = "\n".join(script.text or "" for script in self._scripts)
        if not is_list and self._names_empty_container(names_in(code)):
            return NAMES_CONTAINER
        if not is_list and not self._is_bare:
            return None
        own, foreign = self._script_files(code)
        files = [await read_file(url) for url in own[-MAX_SCRIPTS_READ:]]
        scripts = [Script.of(code), *files, *([UNREAD] if foreign or len(own) > MAX_SCRIPTS_READ else [])]
        if not any(script.writes_markup or script.is_partly_unread for script in scripts):
            return None
        return self._reason_for_list(scripts) if is_list else LITTLE

    def may_have_reason(self) -> bool:
        """Whether either of those could find one, for a caller that cannot wait for script files."""
        if self.evident_reason():
            return True
        if not self._records or not self._has_scripts:
            return False
        code = "\n".join(script.text or "" for script in self._scripts)
        if self.plan.kind != "list" and not self._is_bare:
            return self._names_empty_container(names_in(code))
        inline = Script.of(code)
        return inline.writes_markup or inline.is_partly_unread or any(self._script_files(code))

    def is_bettered_by(self, rendered: RecordKeys, size: int) -> bool:
        """Whether a rendered copy of ``size`` bytes has records that this page lacks."""
        before, after = set(self.found.keys), set(rendered.keys)
        if len(before) > FEW_RECORDS and not self.found.doubtful and not self._placeholders:
            return len(after) > len(before)  # values may differ by a picture that loaded, or by the clock
        # Fewer records may be the real ones in place of a menu, unless the browser was shown a wall.
        return not after <= before and (len(after) >= len(before) or size > len(self.response.body) / 2)

    def _reason_for_list(self, scripts: list[Script]) -> RenderReason | None:
        containers, entries = self._list_names()
        naming = [script for script in scripts if script.names & containers]
        if any(script.fetches or script.names & entries for script in naming):
            return ADDS_TO_LIST
        # The last page of a list of links is short, and has no next one.
        is_last = (
            not self.found.has_next
            and not any(map(_is_mount, self._find(_LISTS)))
            and links_back(self._document)
        )
        if self._is_open_ended and not is_last and any(script.watches_scrolling for script in scripts):
            return SCROLLING
        if naming or any(s.names & entries or self._names_empty_container(s.names) for s in scripts):
            return NAMES_CONTAINER
        if is_last:
            return None
        if self._records <= FEW_RECORDS:
            return LITTLE
        return (
            UNREAD_SCRIPTS if any(script.is_partly_unread or script.fetches for script in scripts) else None
        )

    def _list_names(self) -> tuple[set[str], set[str]]:
        """What a script would call the list's container, and its entries."""
        records = self._elements[:1]
        holders = [holder for record in records for holder in islice(record.iterancestors(), 2)]
        containers = {name for e in holders for name in (e.get("id"), *e.get("class", "").split()) if name}
        containers.update(
            f"<{holder.tag}>" for holder in holders if holder.tag not in ("body", "html", "div")
        )
        return containers, {name for record in records for name in record.get("class", "").split()[:1]}

    def _names_empty_container(self, names: frozenset[str]) -> bool:
        named = [e for e in self._find("//body//*[@id]") if e.get("id") in names] if names else []
        return any(map(_is_mount if self.plan.kind == "list" else _is_empty, named))

    @cached_property
    def _records(self) -> int:
        return len(set(self.found.keys))

    @cached_property
    def _elements(self) -> list[Any]:
        return record_elements(self._document, self.found)

    @cached_property
    def _has_scripts(self) -> bool:
        return bool(_ACTIVE.search(self.response.body) and (self._scripts or self._find("//body[@onload]")))

    @cached_property
    def _is_bare(self) -> bool:
        """A few paragraphs mostly settle it, and spare the outline of the whole page."""
        sample = list(islice(self._document.tree.iter("h1", "p"), _SAMPLED_PARAGRAPHS))
        if sample and len(self._document.around(sample).text) >= SHELL_CHARACTERS:
            return False
        return len(self._document.text) < SHELL_CHARACTERS

    @cached_property
    def _scripts(self) -> list[Any]:
        scripts = self._document.tree.iter("script")
        return [script for script in scripts if _SCRIPT_TYPE.fullmatch(script.get("type", ""))]

    @property
    def _is_open_ended(self) -> bool:
        return self.plan.steps != 0 and not self.found.has_next

    def _script_files(self, inline: str) -> tuple[list[str], bool]:
        """The site's own script files, and whether there is another site's that may build a list."""
        linked = [script.get("src") for script in self._scripts if script.get("src")]
        hrefs = dict.fromkeys([*files_loaded_by(inline)[:MAX_SCRIPTS_READ], *linked])
        urls = {href: url for href in hrefs if (url := self._document.absolute(href))}
        own = [url for url in urls.values() if is_own(url, self.response.url)]
        others = (url for href, url in urls.items() if href in linked and url not in own)
        return own, any(url.startswith("http") and not _HELPER.search(url) for url in others)

    @cached_property
    def _placeholders(self) -> list[Any]:
        """What is marked as busy, and cards in a row that are named as placeholders or are empty ones."""
        twins: list[Any] = [card for card in self._document.tree.iter(*_CARDS) if _has_twin(card)]
        twins = [card for card in twins if next(card.iterancestors("template"), None) is None]
        rows = {(card.getparent(), _kind(card)) for card in twins if _is_blank(card)}
        return [
            *(mark.getparent() for mark in self._find("//@aria-busy[. = 'true']")),
            *(card for card in twins if _PLACEHOLDER.search(card.get("class"))),
            *(parent for parent, kind in rows if _count_full(parent, kind) == self._records),
        ]

    @property
    def _has_placeholders_in_list(self) -> bool:
        """Skeletons also stand for a basket or an inbox. Doubtful records do not show where the list is."""
        if self.found.doubtful or not self._elements:
            return bool(self._placeholders)
        holders = list(self._elements[0].iterancestors())
        near = {holder for holder in holders[:2] if holder.tag != "html"}
        return any(
            e in holders or not near.isdisjoint(islice(e.iterancestors(), 3)) for e in self._placeholders
        )

    @cached_property
    def _document(self) -> Document:
        return Document.of(self.response)

    def _find(self, xpath: str) -> list[Any]:
        found = self._document.tree.xpath(xpath)
        return found if isinstance(found, list) else []


def _has_twin(card: Any) -> bool:
    following = card.getnext()
    return (
        following is not None and (name := card.get("class")) is not None and following.get("class") == name
    )


def _count_full(parent: Any, kind: tuple[str, ...]) -> int:
    return sum(_kind(card) == kind and not _is_empty(card) for card in parent.iterchildren("*"))


def _is_blank(card: Any) -> bool:
    return _is_empty(card) and card.find(".//img") is None


def _kind(element: Any) -> tuple[str, ...]:
    return (element.tag, *element.get("class", "").split()[:1])


def _is_empty(element: Any) -> bool:
    return not any(text.strip() for text in element.itertext())


def _is_mount(element: Any) -> bool:
    return element.tag in ("ul", "ol", "tbody", "div", "section", "main") and _is_empty(element)
