"""What a page's scripts may do, as far as their text shows it."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from model_scraper.crawl.recent import Recent

_SMALL = 30_000  # characters; a longer script is a bundle, which mentions everything
_FILES_KEPT = 200
_WRITES_MARKUP = re.compile(
    r"innerHTML|outerHTML|insertAdjacent|insertRow|cloneNode|replaceChildren|attachShadow|createApp|hydrate"
    r"|document\.write\w*\((?!['\"]<scr)|createElement\((?!['\"](?:script|img|link|style)['\"])"
    r"|createContextualFragment|DOMParser|setHTML|importNode|\.(?:append|appendTo|prepend|html|after)\("
)
_WATCHES_SCROLLING = re.compile(r"IntersectionObserver|onscroll|['\"`]scroll['\"`.]|\.scroll\(")
_FETCHES = re.compile(
    r"\bfetch\(|XMLHttpRequest|WebSocket|EventSource|axios|\$\.(?:ajax|get|post)|JSON\.parse"
)
_LOADS_CODE = re.compile(r"\bimport\s*[({*'\"]|\bimport \w+ from|require\(\[")
# A word as it stands in a selector, in an attribute, or as the variable that an element's id makes.
_NAME = re.compile(
    r"(?<=['\"`#.= ])[A-Za-z_][\w-]*(?=['\"`\\ >,.:\[])|(?<![\w.])[A-Za-z_]\w*(?=\.(?:in|app))"
)
_SCRIPT_FILE = re.compile(r"['\"`]([\w:/.@~-]{1,200}\.m?js)(?:\?[^'\"`\s]{0,200})?['\"`]")
_TAG_SELECTOR = re.compile(r"(?:querySelector\w*|TagName|\$|jQuery)\(['\"`](?:[^'\"`]*[ >])?(\w+)['\"`]")


@dataclass(frozen=True)
class Script:
    writes_markup: bool = False
    watches_scrolling: bool = False
    fetches: bool = False
    is_small: bool = True
    is_partly_unread: bool = False
    names: frozenset[str] = frozenset()  # of ids and classes; a tag that it selects is "<tag>"

    @classmethod
    def of(cls, code: str) -> Script:
        writes = bool(_WRITES_MARKUP.search(code))
        is_small = len(code) <= _SMALL
        return cls(
            writes,
            bool(_WATCHES_SCROLLING.search(code)),
            bool(_FETCHES.search(code)),
            is_small,
            bool(_LOADS_CODE.search(code)) or (writes and not is_small),
            names_in(code),
        )


UNREAD = Script(is_partly_unread=True)


def names_in(code: str) -> frozenset[str]:
    """The ids, classes and tags that a small script names, if it writes markup."""
    if len(code) > _SMALL or not _WRITES_MARKUP.search(code):
        return frozenset()
    return frozenset([*_NAME.findall(code), *(f"<{tag}>" for tag in _TAG_SELECTOR.findall(code))])


def files_loaded_by(code: str) -> list[str]:
    """The script files that this code names, as one that adds a script element does."""
    return _SCRIPT_FILE.findall(code)


class ScriptFiles:
    """Each of a site's script files is downloaded once, whatever its query."""

    def __init__(self) -> None:
        self._scripts: Recent[str, asyncio.Future[Script]] = Recent(_FILES_KEPT)

    async def get(self, url: str, download: Callable[[str], Awaitable[str | None]]) -> Script:
        async def read() -> Script:
            code = await download(url)
            return UNREAD if code is None else Script.of(code)

        key = url.partition("?")[0]
        if key not in self._scripts:
            self._scripts[key] = asyncio.ensure_future(read())
        return await asyncio.shield(self._scripts[key])
