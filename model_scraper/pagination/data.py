"""The next page of JSON or XML: by a link, a cursor, a page's number or an offset."""

from __future__ import annotations

import re
from urllib.parse import parse_qsl, quote, unquote_plus, urlsplit

from model_scraper.document import Document
from model_scraper.keyed.paths import spelling
from model_scraper.pagination.envelope import LIMIT, OFFSET, PAGE, Envelope, Statement, whole_number
from model_scraper.words import split_words

_LINK = re.compile(r"<([^<>]*)>([^<]*)")
_RELATION = re.compile(r"""\brel\s*=\s*(?:"([^"]*)"|([\w-]+))""", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:https?://|[/?]|\S*\?\S*=|\S+\.(?:json|xml|atom|rss)\b)\S*", re.IGNORECASE)
# With "next", these words still speak of the next page. `nextEpisode` does not.
_PAGING_WORDS = frozenset(
    """next page url uri link href path odata hydra atom records results cursor token mark marker offset start
    index skip after max id key number continuation batch params""".split()  # noqa: SIM905
)
_CURSOR = re.compile(
    r"(?:end|page|after)?cursor|after|continuation(?:token)?|(?:page|resumption)token|scrollid|bookmark"
    r"|offset|\w*continue"
)
_CURSOR_PARAMETER = re.compile(
    r"\w*cursor\w*|(?:starting|page)?after|(?:page|pagination|next|nextpage|continuation|resumption)token|next"
    r"|marker|continuation|bookmark"
)
_PLAIN_COUNTER = re.compile(r"page|offset|skip")
_PAGE_IN_PATH = re.compile(r"(?<=\bpage[/_-])\d{1,6}(?=[/.]|$)")
_LEADING_NEXT = re.compile(r"^[@_]*next[_-]?", re.IGNORECASE)


def next_data_page(page: Document) -> str | None:
    """The absolute URL of the next page, or None where the data ends or does not say how it goes on."""
    envelope, links = Envelope(page), _header_links(page.headers.get("link", ""))
    onward = [one for one in envelope.statements if _is_about_next(one)]
    href = links.get("next") or next((one.value for one in onward if _is_link(one)), None)
    if envelope.has_more is False or not (envelope.entries or envelope.has_more or href):
        return None
    if href:
        url = page.destination(href)
    elif page.url.startswith("http") and not links.keys() & {"prev", "previous", "first", "last"}:
        url = _built(page.url.partition("#")[0], envelope, onward)
    else:
        return None
    return url if url != page.url else None


def starts_later(page: Document) -> bool:
    """Whether a cursor in the URL, or a link back, shows that entries came before this page."""
    has_cursor = any(
        _CURSOR_PARAMETER.fullmatch(spelling(name)) and value not in ("", "*")
        for name, value in _query(page.url)
    )
    said = (one for one in Envelope(page).statements if one.name in ("prev", "previous"))
    return has_cursor or any(map(_is_link, said))


def position_of(url: str, envelope: Envelope) -> tuple[int | None, int | None]:
    """The page's number and its offset, each as the data states it, or else as the URL does."""
    page, offset, stated = _parameter(url, PAGE), _parameter(url, OFFSET), envelope.number(OFFSET)
    offset = stated or offset
    return envelope.page if envelope.page is not None else page and page[1], offset and offset[1]


def _header_links(header: str) -> dict[str, str]:
    links: dict[str, str] = {}
    for href, parameters in _LINK.findall(header):
        if found := _RELATION.search(parameters):
            links |= dict.fromkeys((found[1] or found[2] or "").lower().split(), href.strip())
    return links


def _is_link(one: Statement) -> bool:
    """A cursor in Base64 may begin with a slash."""
    text = one.value if isinstance(one.value, str) else ""
    is_cursor = re.search("cursor|token|mark", one.name) and not text.startswith("http")
    return not is_cursor and _ADDRESS.fullmatch(text) is not None


def _is_about_next(one: Statement) -> bool:
    if one.name == "prevarchive":  # an archived feed goes on in its older part
        return True
    words = [split_words(key) for key in one.keys[-2:]]
    own = words[-1] if "next" in words[-1] else (*words[0], *words[-1])
    return "next" in own and _PAGING_WORDS.issuperset(own) and not isinstance(one.value, bool)


def _built(url: str, envelope: Envelope, onward: list[Statement]) -> str | None:
    """The URL with the parameter that the data's own words call for."""
    cursors = [one for one in envelope.statements if _is_cursor(one)]
    if given := next((one for one in onward if one.value not in (None, "", 0, "0", -1)), None):
        return _with_given(url, envelope, given)
    if continued := [one for one in cursors if one.keys[-2:-1] == ("continue",)]:
        for one in continued:  # each is a parameter
            url = _with(url, one.keys[-1], one.value)
        return url
    if given := next((one for one in cursors if one.value), None):
        return _with_cursor(url, given)
    says_none = onward or any(one.name != "cursor" for one in cursors)
    return None if says_none and not envelope.has_more else _counted_on(url, envelope)


def _is_cursor(one: Statement) -> bool:
    is_number = one.name == "offset" and (one.value is None or whole_number(one.value) is not None)
    return _CURSOR.fullmatch(one.name) is not None and not is_number and not isinstance(one.value, bool)


def _with_given(url: str, envelope: Envelope, given: Statement) -> str:
    """With what stands under a key such as `next_page`, `nextOffset` or `next_cursor`."""
    number, name = whole_number(given.value), given.name.removeprefix("next")
    page, offset = position_of(url, envelope)
    is_page = PAGE.fullmatch(name) or (not name and number == (page or 1) + 1 and offset is None)
    if number is not None and is_page:
        return _with_page(url, envelope, number)
    if number is not None and (OFFSET.fullmatch(name) or (not name and offset is not None)):
        own = _parameter(url, OFFSET) or envelope.number(OFFSET)
        return _with(url, own[0] if own else name or "offset", number)
    return _with_cursor(url, given)


def _with_cursor(url: str, given: Statement) -> str:
    """The parameter is the one that the URL has for a cursor, or else is named after the key."""
    key = given.keys[-1].rpartition(":")[2]
    short = _LEADING_NEXT.sub("", key).lstrip("_")
    name = {"": "cursor", "token": key, "page": "page", "endcursor": "after"}.get(spelling(short), short)
    name = name[0].lower() + name[1:] if key[0].islower() else name
    own = [own for own, _ in _query(url)]
    same = [one for one in own if spelling(one) in (spelling(name), spelling(key))]
    name = next(iter(same or [one for one in own if _CURSOR_PARAMETER.fullmatch(spelling(one))]), name)
    if name == "resumptionToken":  # OAI-PMH allows nothing but the verb beside it
        url = url.partition("?")[0] + "".join(f"?verb={quote(v)}" for n, v in _query(url) if n == "verb")
    return _with(url, name, given.value)


def _counted_on(url: str, envelope: Envelope) -> str | None:
    """The next page or offset, while a total lies ahead. With no total, a URL that counts goes on."""
    page, offset = position_of(url, envelope)
    if offset is not None and (page is None or _parameter(url, OFFSET)):
        return _next_offset(url, envelope, offset)
    limit, own = envelope.number(LIMIT) or _parameter(url, LIMIT), _parameter(url, PAGE)
    if not _has_page_ahead(envelope, page, is_counting=bool(own), has_limit=bool(limit)):
        return None
    if page is None and limit and spelling(limit[0]) == "limit":
        return _with(url, "offset", envelope.step)
    current = own[1] if own else page
    return _with_page(url, envelope, 2 if current is None else current + 1)


def _next_offset(url: str, envelope: Envelope, offset: int) -> str | None:
    name, asked = _parameter(url, OFFSET) or envelope.number(OFFSET) or ("offset", 0)
    if envelope.total is None:
        is_ahead = bool(envelope.has_more or _PLAIN_COUNTER.search(spelling(name)))
    else:
        may_count_from_1 = offset > 0 and "index" in name.lower()
        is_ahead = offset + envelope.step < envelope.total + may_count_from_1
    return _with(url, name, (asked or offset) + envelope.step) if is_ahead and envelope.step else None


def _has_page_ahead(envelope: Envelope, page: int | None, is_counting: bool, has_limit: bool) -> bool:
    """A list that counts its pages from 0 may so be asked for one past its end."""
    entries, limit = envelope.entries, envelope.number(LIMIT)
    if envelope.pages is not None:
        return (1 if page is None else page) < envelope.pages and entries != envelope.total
    if envelope.total is not None:
        read = max(0, (page or 1) - 1) * (limit[1] if limit else entries) + entries
        return read < envelope.total and (page is not None or has_limit or bool(envelope.has_more))
    is_full = limit is not None and page is not None and entries >= limit[1]
    return bool(envelope.has_more) or is_counting or is_full


def _with_page(url: str, envelope: Envelope, number: int) -> str:
    own, stated, path = _parameter(url, PAGE), envelope.number(PAGE), urlsplit(url).path
    if not own and _PAGE_IN_PATH.search(path):
        return url.replace(path, _PAGE_IN_PATH.sub(str(number), path), 1)
    is_a_name = stated and spelling(stated[0]).startswith("page")  # `current_page` is asked for as `page`
    return _with(url, own[0] if own else stated[0] if stated and is_a_name else "page", number)


def _query(url: str) -> list[tuple[str, str]]:
    return parse_qsl(url.partition("#")[0].partition("?")[2], keep_blank_values=True)


def _parameter(url: str, name: re.Pattern[str]) -> tuple[str, int] | None:
    numbers = ((own, whole_number(value)) for own, value in _query(url) if name.fullmatch(spelling(own)))
    return next(((own, number) for own, number in numbers if number is not None), None)


def _with(url: str, name: str, value: object) -> str:
    """The URL with this value for the parameter. The others stay as they are written."""
    address, _, query = url.partition("?")
    pairs = [pair for pair in query.split("&") if pair]
    text = quote(str(value), safe="", errors="replace")
    for at, pair in enumerate(pairs):
        own, _, old = pair.partition("=")
        if unquote_plus(own) == name:
            pairs[at] = pair if unquote_plus(old) == str(value) else f"{own}={text}"
            break
    else:
        pairs.append(f"{quote(name, safe='[]$', errors='replace')}={text}")
    return f"{address}?{'&'.join(pairs)}"
