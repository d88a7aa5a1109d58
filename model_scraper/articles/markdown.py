"""Sanitised HTML as Markdown in which a page's text cannot turn into markup."""

from __future__ import annotations

import re
from typing import Any
from urllib.parse import quote

from markdownify import MarkdownConverter

_BACKTICKS = re.compile("`+")
_PLAIN_CODE = re.compile(r"[^`<|\[\n]+")
_MARKUP = re.compile(r"[\\`*_<>\[\]&|~]")


def to_markdown(html: str) -> str:
    converter = _Converter(heading_style="atx", bullets="-", escape_misc=True, table_infer_header=True)
    return converter.convert(html).strip() + "\n"


class _Converter(MarkdownConverter):
    """markdownify escapes running text, but not addresses, descriptions of pictures or code."""

    def convert_a(self, el: Any, text: str, parent_tags: set[str]) -> str:
        if not el.get("href") or not text.strip() or "_noformat" in parent_tags:
            return text
        before, after = " " * text[0].isspace(), " " * text[-1].isspace()
        return f"{before}[{text.strip()}]({_address(el['href'])}){after}"

    def convert_img(self, el: Any, text: str, parent_tags: set[str]) -> str:
        alt = _escaped(el.get("alt", ""))
        source = el.get("src", "")
        return f"![{alt}]({_address(source)})" if source and not source.startswith("file:") else alt

    def convert_code(self, el: Any, text: str, parent_tags: set[str]) -> str:
        code = str(el.get_text())
        if "_noformat" in parent_tags or not code.strip():
            return code
        return f"`{code}`" if _PLAIN_CODE.fullmatch(code) else f"<code>{_escaped(code)}</code>"

    convert_kbd = convert_code

    def convert_pre(self, el: Any, text: str, parent_tags: set[str]) -> str:
        # A fence must begin its line, which it cannot in a cell, a heading, a term or a span of text.
        if not parent_tags <= {"[document]", "blockquote", "ul", "ol", "li", "figure"}:
            return self.convert_code(el, text, parent_tags)
        code = el.get_text().strip("\n")
        fence = "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(code))])
        return f"\n\n{fence}\n{code}\n{fence}\n\n"


def _address(url: str) -> str:
    return quote(url, safe="%/:?#@!$&+,;=")


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
