"""An article as a file to read: HTML that stands alone, or Markdown. Both are sanitised."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from html import escape, unescape
from importlib.resources import files
from typing import Any

import jinja2
import nh3

from model_scraper.articles.markup import ATTRIBUTES, TAGS
from model_scraper.articles.style import Style

_PICTURE = re.compile(r'<img\b(?:\s+\w+="[^"]*")*>')  # as the sanitiser writes it
_PICTURE_ATTRIBUTE = re.compile(r'\s(src|alt)="([^"]*)"')
_INLINE_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+")
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_LANGUAGE = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")
_LONGEST_STEM = 100  # bytes


@dataclass(frozen=True)
class SavedArticle:
    """An article's values as text, whatever an item held."""

    title: str
    body: str
    byline: str
    lang: str
    url: str
    notice: str

    @classmethod
    def of(cls, article: Mapping[str, Any], notice: str = "") -> SavedArticle:
        title, author, date, lang, url = (
            _line(article.get(key)) for key in ("title", "author", "date", "lang", "url")
        )
        return cls(
            title=title or url or "Untitled",
            body=sanitise(_encodable(article.get("html"))),
            byline=" · ".join(filter(None, [author, date])),
            lang=lang if _LANGUAGE.fullmatch(lang) else "",
            url=url,
            notice=_line(notice),
        )

    @property
    def pictures(self) -> list[str]:
        """The addresses to fetch for `html`, each once."""
        sources = (_attributes(tag).get("src", "") for tag in _PICTURE.findall(self.body))
        return [source for source in dict.fromkeys(sources) if source and not source.startswith("data:")]

    def file_name(self, style: Style) -> str:
        """The title's words and a hash of address and content: only the same article has the same name."""
        title = unicodedata.normalize("NFKC", self.title).lower()
        words = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in title[:200]).split()
        stem = "-".join(words).encode()[:_LONGEST_STEM].decode(errors="ignore").strip("-")
        digest = hashlib.sha256(f"{self.url}\n{self.title}\n{self.body}".encode()).hexdigest()[:12]
        return f"{stem or 'article'}-{digest}{style.suffix}"

    def html(self, style: Style, pictures: Mapping[str, str]) -> str:
        """``pictures`` maps addresses to ``data:`` URIs. One that is missing becomes a link."""
        body = _PICTURE.sub(lambda tag: _inside(_attributes(tag[0]), pictures), self.body)
        return _template().render(vars(self), content=self._content(body), style=style)

    def markdown(self) -> str:
        """Its pictures stay where they are, as links to them."""
        from model_scraper.articles.markdown import to_markdown  # markdownify is slow to import

        return to_markdown(self._content(self.body))

    def _content(self, body: str) -> str:
        source = (
            f'<a href="{escape(self.url)}">{escape(self.url)}</a>' if _WEB_ADDRESS.match(self.url) else ""
        )
        facts = " · ".join(filter(None, [escape(self.byline), source]))
        notice = f'<p class="notice"><strong>{escape(self.notice)}</strong></p>' if self.notice else ""
        return f'<h1>{escape(self.title)}</h1>\n<p class="facts">{facts}</p>\n{notice}\n{body}'


def sanitise(html: str) -> str:
    """Only the tags that an article keeps, with links to the web or to mail."""
    return nh3.clean(
        html,
        tags=set(TAGS),
        attributes={"*": set(), **{tag: set(names) for tag, names in ATTRIBUTES.items()}},
        attribute_filter=_safe_value,
        url_schemes={"http", "https", "mailto", "file", "data"},
        link_rel=None,
    )


def _safe_value(tag: str, name: str, value: str) -> str | None:
    if name == "href":
        safe = _WEB_ADDRESS.match(value) or value.startswith("mailto:")
    elif name == "src":
        safe = _WEB_ADDRESS.match(value) or _INLINE_PICTURE.fullmatch(value) or value.startswith("file:")
    else:
        safe = name == "alt" or (value.isascii() and value.isdecimal() and len(value) < 5)
    return value if safe else None


def _attributes(tag: str) -> dict[str, str]:
    return {name: unescape(value) for name, value in _PICTURE_ATTRIBUTE.findall(tag)}


def _inside(picture: Mapping[str, str], fetched: Mapping[str, str]) -> str:
    source, alt = picture.get("src", ""), escape(picture.get("alt", ""))
    data = source if source.startswith("data:") else fetched.get(source)
    if data:
        return f'<img src="{escape(data)}" alt="{alt}">'
    return f'<a href="{escape(source)}">[{alt or "picture"}]</a>' if _WEB_ADDRESS.match(source) else alt


def _encodable(value: object) -> str:
    """JSON may hold half of a surrogate pair, which no file can."""
    return "" if value is None else str(value).encode(errors="replace").decode()


def _line(value: object) -> str:
    return " ".join(_encodable(value).split())


@cache
def _template() -> jinja2.Template:
    source = files("model_scraper.articles").joinpath("saved.html.j2").read_text(encoding="utf-8")
    return jinja2.Environment(autoescape=True, keep_trailing_newline=True).from_string(source)
