"""Which of a spider's requests are bound for extraction, known before they are fetched."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, TypeVar
from weakref import WeakKeyDictionary

from scrapy import Request, Spider
from scrapy.spiders import CrawlSpider, Rule

from model_scraper.crawl import scrapy_adapter
from model_scraper.crawl.list_state import Kind
from model_scraper.crawl.state.store import Store

Callback = TypeVar("Callback", bound=Callable[..., Any])

EXTRACTS_KEY = "model_scraper_extracts"  # in a request's meta, and on a declared callback
_KINDS: dict[str, Kind] = {"list": "list", "detail": "single"}


def extracts(page: Literal["list", "detail"]) -> Callable[[Callback], Callback]:
    """Declare that a callback takes a list's records from its page, or the page's one record."""
    _kind(page)

    def declare(callback: Callback) -> Callback:
        setattr(callback, EXTRACTS_KEY, page)
        return callback

    return declare


class Callbacks:
    """A callback extracts if it is declared to, or once it has been seen to."""

    def __init__(self, spider: Spider, store: Store, start_page_router: Callable[..., Any]) -> None:
        self._spider, self._store, self._router = spider, store, start_page_router
        self._learnt: WeakKeyDictionary[Any, Kind] = WeakKeyDictionary()
        for name, kind in store.items("callbacks"):
            if method := getattr(spider, name, None):
                self._learnt[_function(method)] = kind

    def kind_of(self, request: Request) -> Kind | None:
        callback = self._callback(request)
        declared = request.meta.get(EXTRACTS_KEY) or getattr(callback, EXTRACTS_KEY, None)
        if declared:
            return _kind(declared)
        return self._learnt.get(_function(callback)) if callback else None

    def learn(self, request: Request, kind: Kind) -> None:
        if callback := self._callback(request):
            self._learnt[_function(callback)] = kind
            if getattr(self._spider, name := getattr(callback, "__name__", ""), None) == callback:
                self._store.put("callbacks", name, kind)

    def for_start_page(self, url: str) -> tuple[Callable[..., Any] | None, dict[str, Any]]:
        """Return the callback for a CrawlSpider's start page, and its arguments.

        Where rules have callbacks of the spider's own, records pass through one of those or do not come.
        """
        rules = [rule for rule in scrapy_adapter.rules_of(self._spider) if rule.callback]
        fitting = [
            *(rule for rule in rules if scrapy_adapter.rule_names_url(rule, url)),
            *(rule for rule in rules if getattr(rule.callback, EXTRACTS_KEY, None) == "list"),
            *(rule for rule in rules if rule.callback == self._spider.parse),
        ]
        if fitting:
            return _callback_of(fitting[0]), fitting[0].cb_kwargs
        return None if rules else self._spider.parse, {}

    def _callback(self, request: Request) -> Any:
        spider = self._spider
        if not isinstance(spider, CrawlSpider):
            return request.callback or spider.parse
        if rule := scrapy_adapter.rule_of(spider, request):
            return rule.callback
        if request.callback or _function(spider.parse_start_url) is not self._router:
            return request.callback or spider.parse_start_url
        return self.for_start_page(request.url)[0]


def _callback_of(rule: Rule) -> Callable[..., Any] | None:
    return rule.callback if callable(rule.callback) else None


def _function(callback: Any) -> Any:
    return getattr(callback, "__func__", callback)


def _kind(page: object) -> Kind:
    if not isinstance(page, str) or page not in _KINDS:
        raise ValueError(f'a callback or a request extracts "list" or "detail", not {page!r}')
    return _KINDS[page]
