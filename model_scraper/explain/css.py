"""A page's CSS as a report carries it: with no comment, and no URL that leads out of the file."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import tinycss2
from tinycss2.ast import URLToken

_TAKE_URLS = ("url", "src", "image", "image-set", "-webkit-image-set")
_NOTHING = URLToken(0, 0, "data:,", "url(data:,)")
_DEEPEST_BLOCK = 50


@dataclass(frozen=True)
class Import:
    url: str
    media: str = ""

    def in_place(self, css: str) -> str:
        return f"@media {self.media} {{\n{css}\n}}" if self.media else css


@dataclass
class StyleSheet:
    imports: list[Import] = field(default_factory=list)
    rules: str = ""
    # For each attribute that it names, the values that its selectors test for. None: it shows the value.
    _attributes: dict[str, set[str | None]] = field(default_factory=dict)

    @classmethod
    def parse(cls, css: str) -> StyleSheet:
        sheet, rules = cls(), []
        for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
            if rule.type == "at-rule" and rule.lower_at_keyword == "import":
                sheet.imports += sheet._imported(_solid(rule.prelude))
            elif rule.type != "error":
                rule.prelude = sheet._cleaned(rule.prelude)
                rule.content = rule.content and sheet._cleaned(rule.content)
                rules.append(rule)
        sheet.rules = tinycss2.serialize(rules)
        return sheet

    def parts_of(self, attribute: str, value: str) -> Iterator[str]:
        """The parts of an attribute's value that the sheet tests for or shows; "" for its being there."""
        for wanted in self._attributes.get(attribute, ()):
            yield value if wanted is None else wanted if wanted in value else ""

    def _imported(self, words: list[Any]) -> list[Import]:
        url = words and (words[0].value if words[0].type == "string" else _url_in(words[0]))
        # What follows is a media query, but for layer, layer() and supports().
        rest = (word.serialize() for word in self._cleaned(words[1:]) if word.type != "function")
        return [Import(url, " ".join(word for word in rest if word != "layer"))] if url else []

    def _cleaned(self, tokens: list[Any], depth: int = 0) -> list[Any]:
        kept = []
        for token in tokens if depth < _DEEPEST_BLOCK else ():
            url = _url_in(token)
            if url is not None and not url.lstrip().lower().startswith(("data:", "#")):
                kept.append(_NOTHING)
            elif token.type != "error":
                inner = "arguments" if token.type == "function" else "content"
                if hasattr(token, inner):
                    setattr(token, inner, self._cleaned(getattr(token, inner), depth + 1))
                    self._note_attribute(token, _solid(getattr(token, inner)))
                kept.append(token)
        return kept

    def _note_attribute(self, block: Any, words: list[Any]) -> None:
        is_shown = block.type == "function" and block.lower_name == "attr"
        if (is_shown or block.type == "[] block") and words and words[0].type == "ident":
            tested = next((word.value for word in words[1:] if word.type in ("ident", "string")), "")
            self._attributes.setdefault(words[0].lower_value, set()).add(None if is_shown else tested)


def without_urls(declarations: str) -> str:
    """A ``style`` attribute's value, with no URL that leads out of the file."""
    tokens = tinycss2.parse_component_value_list(declarations, skip_comments=True)
    return str(tinycss2.serialize(StyleSheet()._cleaned(tokens)))


def _url_in(token: Any) -> str | None:
    if token.type == "url":
        return str(token.value)
    if token.type != "function" or token.lower_name not in _TAKE_URLS:
        return None
    arguments = _solid(token.arguments)
    return arguments[0].value if [argument.type for argument in arguments] == ["string"] else ""


def _solid(tokens: list[Any]) -> list[Any]:
    return [token for token in tokens if token.type != "whitespace"]
