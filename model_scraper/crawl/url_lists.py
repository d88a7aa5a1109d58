"""A file of start pages: one URL a line, or a table."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from w3lib.encoding import read_bom

from model_scraper.crawl.addresses import BARE_HOST, WRAPPING, start_url
from model_scraper.crawl.errors import SetupError

MAX_LINE = 100_000
_URL = re.compile(r"(?:https?|file):/", re.IGNORECASE)
_URL_HEADING = re.compile(
    r"(?<![^\W_])(?:url|uri|link|href|address|adresse|adresa|odkaz|web ?site|site|page|domain|ссылка|адрес)"
    r"s?\d*(?![^\W_])",
    re.IGNORECASE,
)
_MEANT_AS_URL = re.compile(r":/|//\S|^\s*[^\s,;./]*[./][^\s,;]+\s*$")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//(?!\S)|```)")
_OPEN_CELL = re.compile(r'^(?:[^"]*"[^"]*")*(?:[^"]*[,;\t])?"[^"]*$')
_TALLEST_ROW = 20
_BETWEEN_URLS = re.compile(r"""(?:["'>,;]*\s[\s"'<,;]*|"[,;]")(?=https?://)""", re.IGNORECASE)
_JOINED_URLS = re.compile(r"[,;|]+(?=https?://)", re.IGNORECASE)

_Entry = tuple[int, str | SetupError]  # a line's number, and a URL as it is written there


def check_list(path: Path) -> str:
    """Return the file's first URL. Refuse a file that cannot be read, or that holds none."""
    skipped = ""
    try:
        for entry in read_list(path):
            if isinstance(entry, str):
                return entry
            skipped = skipped or f" ({entry})"
    except OSError as error:
        if re.match("https?:", str(path), re.IGNORECASE):
            raise SetupError("--urls and -a urls= take a file. A URL needs no flag, or -a url=.") from None
        raise SetupError(f"the file of start URLs {path} cannot be read: {error.strerror}.") from None
    raise SetupError(f"{path} has no URL in it{skipped}. It should be a text file with one URL a line.")


def read_list(path: Path) -> Iterator[str | SetupError]:
    """Each URL, or why a line gave none, read as they are asked for."""
    for number, written in _entries(path):
        try:
            if isinstance(written, SetupError):
                raise written
            if "\ufffd" in written:
                raise SetupError("this is not UTF-8 text; save the file as UTF-8")
            if len(written) >= MAX_LINE // 2:
                raise SetupError("this is too long for a URL")
            yield start_url(written, path.parent)
        except SetupError as error:
            yield SetupError(f"{path}, line {number}: {error}")


def _entries(path: Path) -> Iterator[_Entry]:
    """What stands before the first URL is a title or a heading. That URL's line shows if this is a table."""
    lines, heading, last = _lines(path), "", 0
    for first_line in lines:
        row = [first_line]
        while heading and _OPEN_CELL.search("".join(row)) and len(row) < _TALLEST_ROW:
            row.append(next(lines, ""))
        number, last, line, rest = last + 1, last + len(row), "".join(row), chain(row, lines)
        if _is_blank(line):
            continue
        if table := _Table.of(line, heading, is_csv=path.suffix.lower() == ".csv"):
            yield from table.entries(rest, number)
        elif any(_is_start(written, path.parent) for _, written in _line_entries(row, number)):
            yield from _line_entries(rest, number)
        elif _MEANT_AS_URL.search(line):
            yield from _line_entries(row, number)
        else:
            heading = line


def _line_entries(lines: Iterable[str], first: int) -> Iterator[_Entry]:
    """A line is its URL as written, less a bullet or a name before it and a comment after it."""
    for number, line in enumerate(lines, first):
        if _is_blank(line):
            continue
        text = _COMMENT.split(line)[0].strip(WRAPPING + ",;")
        if (url := _URL.search(text)) and not BARE_HOST.fullmatch(text):
            before, text = text[: url.start()], text[url.start() :]
            text = text.removesuffix(")") if before.endswith("(") else text
        for written in _BETWEEN_URLS.split(text):
            joined = _JOINED_URLS.split(written)
            if "?" in "".join(joined[:-1]):
                yield number, SetupError("is this one URL or several? Put each on a line, or write %2C for ,")
            else:
                yield from ((number, one) for one in joined)


@dataclass(frozen=True)
class _Table:
    delimiter: str
    heading: list[str]
    column: int | None  # of the URLs, where the heading names it

    @classmethod
    def of(cls, line: str, heading: str, is_csv: bool) -> _Table | None:
        """The table whose first row is ``line``. A URL may hold a comma, so that alone makes no table."""
        for delimiter in sorted("\t;,", key=lambda mark: (mark not in heading, mark != "\t")):
            row, names = _cells(line, delimiter), _cells(heading, delimiter)
            if len(row) < 2 or not (urls := _url_columns(row)):
                continue
            named = [n for n in urls if len(names) > max(n, 1) and _URL_HEADING.search(names[n])]
            is_set_apart = delimiter == "\t" or urls[0] > 0 or line.lstrip().startswith('"')
            if named or is_set_apart or (is_csv and len(names) != 1 and "?" not in row[0]):
                column = min(named, key=lambda n: len(names[n]), default=None)  # "url" before "image url"
                return cls(delimiter, names if named or len(names) == len(row) else [], column)
        return None

    def entries(self, lines: Iterable[str], first: int) -> Iterator[_Entry]:
        rows = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True)
        passed_over: set[int] = set()
        while True:
            number = first + rows.line_num
            try:
                row = next(rows)
            except StopIteration:
                return
            except csv.Error as error:
                yield number, SetupError(f"this is not a row of a table: {error}")
                continue
            if not _is_blank(self.delimiter.join(row)) and row != self.heading:
                yield from ((number, entry) for entry in self._row_entries(row, passed_over))

    def _row_entries(self, row: list[str], passed_over: set[int]) -> Iterator[str | SetupError]:
        urls = _url_columns(row)
        if any(_URL.search(cell.partition("\n")[2]) for cell in row):
            yield SetupError("a quoted cell runs over later lines, whose URLs are not read; check its quotes")
        if self.heading and any(row[len(self.heading) :]):
            yield SetupError(
                f'it has more cells than the header row; put a cell with "{self.delimiter}" in quotes'
            )
        elif not urls:
            yield SetupError("none of its cells is a URL") if self.column is None else self._url_cell(row)
        elif self.column is None or (self.column not in urls and len(urls) == 1 and not passed_over):
            yield from (self._whole(row, n) for n in urls)
        else:
            yield self._url_cell(row)
            for n in sorted(set(urls) - passed_over - {self.column}):
                passed_over.add(n)
                yield SetupError(f"the URLs of column {n + 1} are not read, here or below")

    def _url_cell(self, row: list[str]) -> str | SetupError:
        return next(iter(row[self.column :]), "") or SetupError("the cell for its URL is empty")

    def _whole(self, row: list[str], column: int) -> str | SetupError:
        """With no heading to count by, a query that meets the delimiter may go on past it."""
        following = next(iter(row[column + 1 :]), "")
        if (
            not self.heading
            and self.delimiter != "\t"
            and "?" in row[column]
            and re.match(r"\d|\w+=", following)
        ):
            return SetupError(f'does the URL end at "{self.delimiter}"? Give the table a header row')
        return row[column]


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(
            csv.reader(line.splitlines(keepends=True), delimiter=delimiter, skipinitialspace=True), []
        )
    except csv.Error:
        return []


def _url_columns(row: list[str]) -> list[int]:
    """A bare host counts only in a row with no full URL, since a shop may be named like one."""
    cells = list(enumerate(cell.strip(WRAPPING) for cell in row))
    full = [n for n, cell in cells if _URL.match(cell)]
    return full or [n for n, cell in cells if BARE_HOST.fullmatch(cell)][:1]


def _is_start(written: str | SetupError, folder: Path) -> bool:
    try:
        return isinstance(written, str) and bool(start_url(written, folder))
    except SetupError:
        return False


def _is_blank(line: str) -> bool:
    text = line.strip(WRAPPING + ",;")
    return not text or bool(_COMMENT.match(text))


def _lines(path: Path) -> Iterator[str]:
    with path.open("rb") as file:
        encoding = read_bom(file.read(4))[0] or "utf-8"
    with path.open(encoding=encoding, errors="replace") as text:
        while line := text.readline(MAX_LINE):
            yield line.removeprefix("\ufeff")
            while line and not line.endswith("\n"):
                line = text.readline(MAX_LINE)
