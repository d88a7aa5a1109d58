"""Which of a spider's requests are bound for extraction, known before they are fetched."""

from __future__ import annotations

import dis
import inspect
from collections.abc import Iterator
from types import CodeType
from typing import Any

from scrapy import Request, Spider
from scrapy.spiders import CrawlSpider

from model_scraper.crawl.trail import Kind

_KINDS: dict[str, Kind] = {"extract_records": "list", "follow_pagination": "list", "extract_detail": "single"}


class Callbacks:
    """A callback extracts if its code calls one of the mixin's methods, itself or through another method
    of the spider, or once it has been seen to."""

    def __init__(self, spider: Spider) -> None:
        self._spider = spider
        self._kinds: dict[CodeType | None, Kind | None] = {None: None}

    def kind_of(self, request: Request) -> Kind | None:
        code = _code(self._callback(request))
        if code and code not in self._kinds:
            called = self._called_from(code, set())
            self._kinds[code] = next((kind for name, kind in _KINDS.items() if name in called), None)
        return self._kinds[code]

    def learn(self, request: Request, kind: Kind) -> None:
        if code := _code(self._callback(request)):
            self._kinds[code] = kind

    def _callback(self, request: Request) -> Any:
        spider = self._spider
        if not isinstance(spider, CrawlSpider):
            return request.callback or spider.parse
        if request.callback == spider._callback:
            return spider._rules[request.meta["rule"]].callback
        hands_on = spider.parse_start_url.__qualname__.startswith("ModelSpiderMixin.")
        return request.callback or (spider.parse if hands_on else spider.parse_start_url)

    def _called_from(self, code: CodeType, called: set[str]) -> set[str]:
        for name in set(_calls(code)) - called:
            called.add(name)
            for base in type(self._spider).__mro__:
                if name not in _KINDS and (method := _code(vars(base).get(name))):
                    self._called_from(method, called)
        return called


def _code(function: Any) -> CodeType | None:
    return getattr(inspect.unwrap(function), "__code__", None)


def _calls(code: CodeType) -> Iterator[str]:
    """Methods that the code calls, and not those that it only names as a request's callback."""
    if "super" in code.co_names and code.co_name in code.co_names:
        yield code.co_name
    for step in dis.get_instructions(code):
        is_call = step.opname == "LOAD_METHOD" or "NULL|self" in step.argrepr  # before Python 3.12, and since
        if is_call or (step.opname == "LOAD_ATTR" and step.argval in _KINDS):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _calls(step.argval)
