"""From what a person typed, JSON or the one-line shorthand, to plain data."""

from __future__ import annotations

import json
import re
from typing import Any

from model_scraper.spec.errors import SpecError, quoted
from model_scraper.spec.plain import from_pairs

# Strings are matched first and kept, so that the // of a URL starts no comment.
_STRING = r'(?P<string>"(?:\\.|[^"\\\n])*"?)'
_COMMENT = re.compile(rf"{_STRING}|(?://|#)[^\n]*|/\*.*?\*/|[^\S\n]|[\ufeff\u200b]", re.S)
_TRAILING_COMMA = re.compile(rf"{_STRING}|,(?=\s*[\]}}])")

_TYPOGRAPHIC = "“”„‘’«»"
_CURES = {
    _TYPOGRAPHIC: 'these are typographic quotes; JSON needs straight ones (")',
    "'": 'JSON needs double quotes ("), not single ones',
    "\\": r"a backslash is written twice in JSON (\\d)",
    "\n": 'a quote (") is not closed before the end of the line',
    "`": "remove the ``` lines around the spec",
    "TFN": "JSON writes true, false and null in lower case, and strings in double quotes",
}


def looks_like_json(text: str) -> bool:
    return text.lstrip("\ufeff \t\r\n").startswith(("{", "[", "// ", "/*", "<")) or "\n" in text.strip()


def parse_json(text: str) -> Any:
    """Read JSON that may have comments, trailing commas, and any line ends and spaces."""
    text = re.sub(r"\r\n?", "\n", text)
    text = _TRAILING_COMMA.sub(_blanked, _COMMENT.sub(_blanked, text))
    if not text.strip():
        raise SpecError("the spec is empty.")
    try:
        return json.loads(text, object_pairs_hook=from_pairs)
    except json.JSONDecodeError as error:
        raise SpecError(
            f"not valid JSON: {_cause(error)}.", f"line {error.lineno}, column {error.colno}"
        ) from None
    except (RecursionError, ValueError):
        raise SpecError("the JSON is nested too deeply, or has a number that is too long.") from None


def looks_like_shorthand(text: str) -> bool:
    return bool(re.search(r"[:,]", text)) and not re.search(r"[/\\]|\.json", text, re.I)


def parse_shorthand(text: str) -> dict[str, Any]:
    """Read `name, price:price, tags:string[]?`. A name alone is a string, as in `city?` and `tags[]`."""
    return {"attributes": from_pairs(_name_and_type(part) for part in text.split(",") if part.strip())}


def _name_and_type(part: str) -> tuple[str, str]:
    name, _, kind = (word.strip() for word in part.partition(":"))
    if ":" in kind or ("=" in name and not kind):
        raise SpecError(f"{quoted(part)} is not name:type. Write the attributes as name:string,price:price.")
    if kind:
        return name, kind
    bare = name.removesuffix("?").removesuffix("[]")
    return bare.strip(), "string" + name[len(bare) :]


def _blanked(match: re.Match[str]) -> str:
    """Spaces in place of what JSON does not allow, so that errors keep their line and column."""
    return match["string"] or re.sub(r"[^\n]", " ", match[0])


def _cause(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :]
    unclosed = error.msg.startswith(("Unterminated", "Invalid control"))
    if unclosed and re.search("[“”]", error.doc.split("\n")[error.lineno - 1]):
        return _CURES[_TYPOGRAPHIC]
    if not rest.strip():
        return "the text ends before all brackets are closed"
    if not error.doc[: error.pos].strip():
        if rest.startswith("<"):
            return "this is HTML or XML, so the spec and the page may be swapped"
        if re.match(r"---|[\w$]+:(?!\S)", rest):
            return 'this looks like YAML. Write it as {"attributes": {"name": "string"}}'
    if error.msg.startswith("Invalid \\"):
        return _CURES["\\"]
    plain = f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')} at {quoted(rest.splitlines()[0])}"
    return next((cure for characters, cure in _CURES.items() if rest[0] in characters), plain)
