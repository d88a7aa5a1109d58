"""A user's regular expression: JavaScript's syntax, and a limit on its time."""

from __future__ import annotations

import re
import unicodedata

from model_scraper.spec.errors import SpecError, quoted

TIMEOUT_SECONDS = 0.25
MAX_REPEAT = 9999  # regex writes out each required repeat: a million take half a second to compile

# What JavaScript writes differently. The last two branches step over escapes and sets.
_JAVASCRIPT = re.compile(
    r"\\k<(?P<name>\w+)>|\\u\{(?P<code>[0-9A-Fa-f]{1,6})\}|(?P<anything>\[\^\])|\\.|\[(?:\\.|[^\]\\])+\]"
)
_CONTROL = re.compile(r"\\c([A-Za-z])|\\.")  # inside a set too
_COUNTED = re.compile(r"\\[uxpP]\{\w+\}|\\.|\[(?:\\.|[^\]\\])*\]|\{(?P<count>\d+)(?:,\d*)?\}|.", re.DOTALL)


class PatternTimeout(Exception):
    """A pattern backtracked for too long. The other texts of the page are not worth trying."""


class Pattern:
    __slots__ = ("_group", "_search", "_usual", "picks", "source")

    def __init__(self, source: str) -> None:
        import regex

        if "\b" in source:
            raise SpecError(r"the pattern holds a backspace. For a word boundary, write \\b in JSON.")
        if _most_repeats(source) > MAX_REPEAT:
            raise SpecError(f"a pattern may require at most {MAX_REPEAT} repeats.")
        try:
            compiled = regex.compile(_JAVASCRIPT.sub(_translated, _CONTROL.sub(_control, source)))
        except Exception as error:  # regex raises many kinds besides its own error
            raise SpecError(f"{quoted(source)} is not a regular expression: {error}.") from None
        self.source = source
        self.picks = "value" in compiled.groupindex
        self._group: str | int = "value" if self.picks else 0
        self._search = compiled.search
        # Some editors write é as two characters, or paste a no-break space, and the page's text does not.
        usual = unicodedata.normalize("NFC", source).replace("\xa0", " ")
        self._usual: Pattern | None = Pattern(usual) if usual != source else None

    def find(self, text: str) -> tuple[int, int] | None:
        """The span of the group named `value` if that took part in the match, else of the match."""
        try:
            match = self._search(text, timeout=TIMEOUT_SECONDS)
        except TimeoutError:
            raise PatternTimeout(
                f"the pattern {self.source} took more than {TIMEOUT_SECONDS} s on one text: "
                "look for a repeat inside a repeat, such as (a+)+"
            ) from None
        if match is None:
            return self._usual.find(text) if self._usual else None
        span = match.span(self._group)
        return span if span[0] >= 0 else match.span()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and other.source == self.source

    def __hash__(self) -> int:
        return hash(self.source)

    def __reduce__(self) -> tuple[type[Pattern], tuple[str]]:
        return Pattern, (self.source,)

    def __repr__(self) -> str:
        return f"Pattern({self.source!r})"


def _control(match: re.Match[str]) -> str:
    return rf"\x{ord(match[1]) % 32:02x}" if match[1] else match[0]


def _translated(match: re.Match[str]) -> str:
    if match["name"]:
        return f"(?P={match['name']})"
    if match["code"]:
        return rf"\U{match['code']:0>8}"
    return r"[\s\S]" if match["anything"] else match[0]


def _most_repeats(source: str) -> float:
    """The most times that the pattern requires any one thing. Counts within counts multiply."""
    groups, last = [1.0], 1.0
    for token in _COUNTED.finditer(source):
        if token[0] == "(":
            groups.append(1.0)
        elif token[0] == ")" and len(groups) > 1:
            last = groups.pop()
        else:
            last = last * float(token["count"]) if token["count"] else 1.0
        groups[-1] = max(groups[-1], last if token[0] != "(" else 1.0)
    return max(groups)
