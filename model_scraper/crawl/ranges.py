"""Ranges of start pages, as in `https://shop.example/page/{1..50}`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from model_scraper.pagination.addresses import Address

# As in a shell. A request, or a browser's address bar, has escaped the braces.
_RANGE = re.compile(
    r"(?:\{|%7[Bb])(?:(\d{1,18})\.\.(\d{1,18})|([a-z])\.\.([a-z])|([A-Z])\.\.([A-Z]))"
    r"(?:\.\.-?(0*[1-9]\d{0,17}))?(?:\}|%7[Dd])"
)
_MEANT_AS_RANGE = re.compile(r"\{\s*-?\d*\s*(?:\.\.+|…)[-\d\s.]*\}|\{\d+\s*-\s*\d+\}")


def expanded(url: str) -> Iterator[str]:
    """Yield the URLs that this one stands for, as they are asked for. The last range counts fastest."""
    found = _RANGE.search(url)
    if found is None:
        yield url
        return
    for value in _values(found):
        for rest in expanded(url[found.end() :]):
            yield url[: found.start()] + value + rest


def first_of(url: str) -> str:
    return next(expanded(url))


def malformed_range(text: str) -> str:
    """Return what looks like a range in the text and is none."""
    found = _MEANT_AS_RANGE.search(_RANGE.sub("", text))
    return found[0] if found else ""


@lru_cache(maxsize=256)
def counts_pages(pattern: str) -> bool:
    """Return whether the range stands for a page's number or an offset, by the name that the URL gives it."""
    last = next(reversed(list(_RANGE.finditer(pattern))), None)
    if last is None:
        return False
    urls = (first_of(pattern[: last.start()]) + value + pattern[last.end() :] for value in _values(last))
    addresses = [Address.of(url) for url in islice(urls, 2)]
    # `?p=` is also a post's id.
    return addresses[0].counters != addresses[-1].counters and list(addresses[0].counters) != ["p"]


def has_form_of(pattern: str, url: str) -> bool:
    """Return whether the URL differs from the pattern only where that has a range."""
    fixed = _RANGE.sub("\0", pattern).split("\0")
    return len(fixed) > 1 and re.fullmatch(r"(?:\d+|[a-zA-Z])".join(map(re.escape, fixed)), url) is not None


def _values(found: re.Match[str]) -> Iterator[str]:
    first, last = (end for end in found.groups()[:6] if end is not None)
    start, stop = (int(end) if end.isdecimal() else ord(end) for end in (first, last))
    step = int(found[7] or 1)
    numbers = range(start, stop + 1, step) if start <= stop else range(start, stop - 1, -step)
    if not first.isdecimal():
        return map(chr, numbers)
    is_padded = any(len(end) > 1 and end[0] == "0" for end in (first, last))
    return (str(number).zfill(max(len(first), len(last)) * is_padded) for number in numbers)
