"""The signs, in a plain page, that a browser would show more records."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from parsel import Selector
from scrapy.http import HtmlResponse

from model_scraper.crawl.render.addresses import is_own, links_onward
from model_scraper.crawl.render.buttons import has_pager_button, links_back
from model_scraper.crawl.render.contract import RenderPlan

FEW_RECORDS = 8
SHELL_CHARACTERS = 200
MAX_SCRIPTS_READ = 4

_ACTIVE = re.compile(rb"<(?:script|i?frame|template)\b|\sonload\s*=", re.IGNORECASE)
_SCRIPT_TYPE = re.compile(r"\s*(?:module|.*(?:java|ecma)script.*|text/babel)?\s*", re.IGNORECASE)
_WRITES_MARKUP = re.compile(
    r"innerHTML|insertAdjacent|insertRow|cloneNode|replaceChildren|attachShadow|createApp|hydrate"
    r"|createElement\((?!['\"](?:script|img|link|style)['\"])|\.(?:append|appendTo|html)\("
)
_WATCHES_SCROLLING = re.compile(r"IntersectionObserver|onscroll|['\"`]scroll['\"`.]|\.scroll\(")
_PLACEHOLDER = re.compile(r"skeleton|shimmer|placeholder|ghost|(?<![a-z])loading", re.IGNORECASE)
_CARDS = ("li", "div", "article", "tr")
_NAME_IN_CODE = re.compile(r"['\"`]#?([\w-]+)['\"` ]")

_TEXT = "//body//text()[not(ancestor::script or ancestor::style or ancestor::noscript or ancestor::template)]"
_FRAMES = "//*[self::iframe or self::frame][@src or @srcdoc][not(ancestor::noscript)]"
_LISTS = "//body//*[self::ul or self::ol or self::tbody or self::main]"


@dataclass(frozen=True)
class Suspicion:
    reason: str
    sure: bool = True


@dataclass
class PlainPage:
    response: HtmlResponse
    plan: RenderPlan
    records: int | None  # None when no spider reads records from it
    doubtful: bool = False

    def evident_need(self) -> Suspicion | None:
        if not _ACTIVE.search(self.response.body):
            return None
        if self.records is None:
            return Suspicion("it has scripts and hardly any text") if self.is_shell else None
        if not self.records:
            hidden = self.has_scripts or self._find(f"{_FRAMES} | //template[@shadowrootmode]")
            return Suspicion("it has no records, but scripts or frames") if hidden else None
        if self.plan.kind != "list" or not self.has_scripts:
            return None
        if self._has_placeholders():
            return Suspicion("it has placeholders")
        if self._may_page and self._has_pager_button and not self._links_onward:
            return Suspicion("it has a pager that only a click works")
        if self.doubtful and any(map(_is_mount, self._find(f"{_LISTS} | //body//div[@id]"))):
            return Suspicion("its records are doubtful, and it has an empty container", sure=False)
        return None

    async def possible_need(self, read_script: Callable[[str], Awaitable[str]]) -> Suspicion | None:
        """For a page that looks whole: could its scripts add to it? May read the site's own scripts."""
        if self.records is None:
            return None
        inline = "\n".join(script.text or "" for script in self._scripts)
        if self._fills_container(inline):
            return Suspicion("a script writes into its list", sure=False)
        short = self.records <= FEW_RECORDS if self.plan.kind == "list" else self._is_bare
        open_ended = self._may_page and not self._links_onward
        if not any(map(_is_mount, self._find(_LISTS))) and links_back(self._root):
            return None  # the last page of a list of links is short, and has no next one
        if not short and not open_ended:
            return None
        own, foreign = self._script_files()
        code = "\n".join([inline, *[await read_script(url) for url in own[-MAX_SCRIPTS_READ:]]])
        writes = bool(_WRITES_MARKUP.search(code))
        if short and (writes or foreign):
            return Suspicion("it holds little, and has scripts that write markup", sure=False)
        if open_ended and (writes or foreign) and _WATCHES_SCROLLING.search(code):
            return Suspicion("it has no next page, and scripts that watch scrolling", sure=False)
        return None

    @cached_property
    def has_scripts(self) -> bool:
        return bool(_ACTIVE.search(self.response.body) and (self._scripts or self._find("//body[@onload]")))

    @property
    def is_shell(self) -> bool:
        return not self.records and self.has_scripts and self._is_bare

    @cached_property
    def _is_bare(self) -> bool:
        return sum(len(text.strip()) for text in self._find(_TEXT)) < SHELL_CHARACTERS

    @cached_property
    def _scripts(self) -> list[Any]:
        return [script for script in self._find("//script") if _SCRIPT_TYPE.fullmatch(script.get("type", ""))]

    @property
    def _may_page(self) -> bool:
        return self.plan.kind == "list" and self.plan.steps != 0

    @cached_property
    def _links_onward(self) -> bool:
        return links_onward(self.response, self.plan)

    def _script_files(self) -> tuple[list[str], list[str]]:
        """The site's own, and others'. Another site's async script is a counter or an advert."""
        own, foreign = [], []
        for script in self._scripts:
            try:
                url = self.response.urljoin(script.get("src").strip()) if script.get("src") else ""
            except ValueError:
                continue
            if url and is_own(url, self.response.url):
                own.append(url)
            elif url.startswith("http") and script.get("async") is None:
                foreign.append(url)
        return own, foreign

    def _has_placeholders(self) -> bool:
        """Cards in a row that are named as placeholders, or are empty beside full ones of their class."""
        if self._find("//@aria-busy[. = 'true']"):
            return True
        twins = [card for card in self._root.iter(*_CARDS) if _has_twin(card)]
        twins = [card for card in twins if next(card.iterancestors("template"), None) is None]
        if any(_PLACEHOLDER.search(card.get("class")) for card in twins):
            return True
        rows = {(card.getparent(), _kind(card)) for card in twins if _is_blank(card)}
        return any(
            sum(_kind(card) == kind and not _is_empty(card) for card in parent.iterchildren("*"))
            == self.records
            for parent, kind in rows
        )

    @property
    def _has_pager_button(self) -> bool:
        return bool(self._find(self.plan.pager)) if self.plan.pager else has_pager_button(self._root)

    def _fills_container(self, code: str) -> bool:
        """Whether code that writes markup names the list's container, or an empty one, by its id."""
        if not _WRITES_MARKUP.search(code):
            return False
        names = set(_NAME_IN_CODE.findall(code))
        named = [element for element in self._find("//body//*[@id]") if element.get("id") in names]
        if self.plan.kind != "list":
            return any(map(_is_empty, named))
        return any(len(element) >= (self.records or 0) or _is_mount(element) for element in named)

    @cached_property
    def _root(self) -> Any:
        return Selector(self.response.text, "html").root  # the response's own fails on a malformed <base>

    def _find(self, xpath: str) -> list[Any]:
        found = self._root.xpath(xpath)
        return found if isinstance(found, list) else []


def _has_twin(card: Any) -> bool:
    following = card.getnext()
    return (
        following is not None and (name := card.get("class")) is not None and following.get("class") == name
    )


def _is_blank(card: Any) -> bool:
    return _is_empty(card) and card.find(".//img") is None


def _kind(element: Any) -> tuple[str, ...]:
    return (element.tag, *element.get("class", "").split()[:1])


def _is_empty(element: Any) -> bool:
    return not any(text.strip() for text in element.itertext())


def _is_mount(element: Any) -> bool:
    return element.tag in ("ul", "ol", "tbody", "div", "section", "main") and _is_empty(element)
