"""How one address stands to another: the same list or not, and a page on or a page back."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal
from urllib.parse import unquote, unquote_plus, urlsplit

from model_scraper.pagination.words import CURSOR_NAMES, OFFSET_NAMES, PAGE_NAMES
from model_scraper.values.forms import MODERN_YEAR

Move = Literal["step", "ahead", "back", "cursor", "count up", "none"]


def _any_of(names: str) -> str:
    return "(?:" + "|".join(sorted(names.split(", "), key=len, reverse=True)) + ")"


_PAGE, _OFFSET = _any_of(PAGE_NAMES), _any_of(OFFSET_NAMES)
_PAGE_KEY = re.compile(
    rf"(?:^|[\W_]|cur|current|goto|to){_PAGE}(?:no|nr|num|number|id|index)?(?:[\W_\d]|$)|^p$"
)
_OFFSET_KEY = re.compile(rf"(?:^|[\W_]){_OFFSET}(?:\W|$)|offset$")
_CURSOR_KEY = re.compile(rf"(?:^|[\W_]){_any_of(CURSOR_NAMES)}(?:[\W_]|id|$)|cursor|token|from$")
_VIEW_KEY = re.compile(
    r"size|limit(?!start)|per[\W_]?pag|sort|order|rows|count|results|^(?:dir|view|mode|layout)$"
)
_ID_KEY = re.compile(r"(?:^|[\W_])id$|date|year|month|week|day")
_SESSION_KEY = re.compile(r"^utm_|sess|^sid$")
_COUNTER_IN_PATH = re.compile(
    rf"(?<![^\W_])(?:(?:(?P<offset>{_OFFSET})|{_PAGE}|p)[-_/=:,]?(?P<number>\d{{1,6}})|(?P<before>\d{{1,4}})_p)(?![^\W_])"
)
_FILE_NAME = re.compile(r"(?:\b(?:index|default))?(?P<number>[-_]?\d*)\.(?:[sx]?html?|php|aspx?|jsp|cfm)$")
_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_DATE = re.compile(rf"{MODERN_YEAR}(?:[-/]\d\d?){{1,2}}")
_MOMENT = re.compile(rf"{MODERN_YEAR}-?\d\d-?\d\d[T _]?\d\d:?\d\d")
_MAX_COUNT = 2_000  # a greater number without a name is an id or a year


@dataclass(frozen=True)
class Address:
    host: str
    path: tuple[str, ...]  # its words and numbers, without a counter
    query: dict[str, str]  # without counters
    counters: dict[str, int]  # page numbers and offsets by name; an offset's name begins with "+"

    @classmethod
    def of(cls, url: str) -> Address:
        try:
            parts = urlsplit(url)
        except ValueError:
            return cls("", (), {}, {})
        counters = {}
        path = _FILE_NAME.sub(r"\g<number>", unquote(parts.path).lower().partition(";")[0])
        if found := list(_COUNTER_IN_PATH.finditer(path)):
            last = found[-1]
            counters["+/" if last["offset"] else "/"] = int(last["number"] or last["before"])
            path = f"{path[: last.start()]}/{path[last.end() :]}"
        query = {}
        for pair in re.split("[&;]", parts.query):
            key, _, value = unquote_plus(pair).partition("=")
            key = key.lower()
            if counter := _is_number(value) and _counter_name(key):
                counters[counter] = int(value)
            elif key and not _SESSION_KEY.search(key):
                query[key] = value
        return cls(parts.netloc.lower().removeprefix("www."), tuple(_TOKEN.findall(path)), query, counters)

    def same_site(self, other: Address) -> bool:
        return (
            not self.host
            or f".{self.host}".endswith(f".{other.host}")
            or other.host.endswith(f".{self.host}")
        )

    def same_list(self, other: Address) -> bool:
        """The paths are alike, but for a number at the end."""
        return self.path == other.path or _counts_up(self.path, other.path) or self._is_rewrite_of(other)

    def same_query(self, other: Address) -> bool:
        """No parameter that both have differs."""
        return all(other.query.get(key, value) == value for key, value in self.query.items())

    def changes_only_view(self, other: Address) -> bool:
        """The other is this page, or this page in another size or order."""
        changed = {key for key, _ in self.query.items() ^ other.query.items()}
        if self.path != other.path or not all(map(_VIEW_KEY.search, changed)):
            return False
        # Alone, "page=1" may be the second page of a list that counts from zero.
        return self._past_first() == other._past_first() if changed else self.counters == other.counters

    def move_to(self, other: Address) -> Move:
        moves = {_move(name, self.counters.get(name), value) for name, value in other.counters.items()}
        for move in ("step", "ahead"):
            if move in moves:
                return move
        changed = {key: value for key, value in other.query.items() if self.query.get(key) != value}
        if any(value and _CURSOR_KEY.search(key) for key, value in changed.items()):
            return "cursor"
        if "back" in moves or (self._past_first() and not other.counters):
            return "back"
        if _counts_up(self.path, other.path) or any(self._counts_up_at(*item) for item in changed.items()):
            return "count up"
        if any(_MOMENT.match(value) and not _ID_KEY.search(key) for key, value in changed.items()):
            return "cursor"  # a log goes on from the time of its last entry
        return "back" if _counts_up(other.path, self.path) else "none"

    def changes_subject(self, other: Address) -> bool:
        """The other has its own id or date, or a path that reads like a title."""
        if any(
            _names_subject(key, value) and other.query.get(key, value) != value
            for key, value in self.query.items()
        ):
            return True
        new = [token for token in other.path if token not in self.path]
        return len(new) > 2 or any(map(str.isdecimal, new))

    def same_archive(self, other: Address) -> bool:
        """The other is this list at some date."""
        stem = takewhile(lambda token: not token.isdecimal(), self.path)
        return bool(re.fullmatch(rf"{'/'.join(stem)}/?{_DATE.pattern}", "/".join(other.path)))

    def continues_in(self, other: Address, numbered: bool) -> bool:
        """The other is a further page of this document. ``numbered``: a run of page numbers says so."""
        if any("comment" in key for key in other.counters) or ("p" in other.counters and not other.path):
            return False
        move = self.move_to(other)
        if move == "count up":
            # From /story/7 to /story/8 is the next story; a small number after a title is a page.
            titled = len(other.path) > 3 and len(other.path[-1]) == 1 and self.path != other.path
            return numbered or titled or other.path == (*self.path, "2")
        return self.path == other.path and move in ("step", "ahead")

    def _is_rewrite_of(self, other: Address) -> bool:
        """The other has this path's end in a parameter, as `/index.php?c=lamps` has that of `/c/lamps`."""
        named = (tuple(_TOKEN.findall(value.lower())) for value in other.query.values())
        is_script = set(other.path) <= {*self.path, "index", "php"} and len(other.path) < len(self.path)
        return is_script and any(words and self.path[-len(words) :] == words for words in named)

    def _past_first(self) -> dict[str, int]:
        return {name: value for name, value in self.counters.items() if value > 1}

    def _counts_up_at(self, key: str, value: str) -> bool:
        if _VIEW_KEY.search(key) or _names_subject(key, value):
            return False
        return _counts_up(tuple(_TOKEN.findall(self.query.get(key, ""))), tuple(_TOKEN.findall(value)))


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


def _names_subject(key: str, value: str) -> bool:
    return bool(_ID_KEY.search(key) or _DATE.match(value))


def _counter_name(key: str) -> str | None:
    if _OFFSET_KEY.search(key):
        return f"+{key}"
    return key if _PAGE_KEY.search(key) and not _VIEW_KEY.search(key) and key != "page_id" else None


def _move(name: str, here: int | None, there: int) -> Move:
    if here is not None and there <= here:
        return "back" if there < here else "none"
    if name.startswith("+"):
        return "ahead" if there else "none"
    if there == (1 if here is None else here) + 1:
        return "step"
    # "p" also names posts and products, whose ids are large.
    return "ahead" if 0 < there < _MAX_COUNT else "none"


def _counts_up(here: tuple[str, ...], there: tuple[str, ...]) -> bool:
    """The last token is a small number that has grown, or has been added."""
    if not there or not _is_number(there[-1]) or not 0 < int(there[-1]) < _MAX_COUNT:
        return False
    if here == there[:-1]:
        return True
    # A date's month and day count up too.
    dated = any(len(token) == 4 and token.startswith(("19", "20")) for token in there[-3:-1])
    return (
        here[:-1] == there[:-1]
        and not dated
        and _is_number("".join(here[-1:]))
        and int(here[-1]) < int(there[-1])
    )
