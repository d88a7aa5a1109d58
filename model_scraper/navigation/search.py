"""A site's own search: its form, or the address that it declares."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote, urlencode, urlsplit

from model_scraper.document import Document, Element
from model_scraper.document.embedded import as_list
from model_scraper.document.metadata import types_of
from model_scraper.document.tree import text_in
from model_scraper.navigation.acts import url_acts
from model_scraper.navigation.places import Places
from model_scraper.navigation.words import MAYBE_ACTS, SEARCH_KEYS, mentions
from model_scraper.pagination import Submission
from model_scraper.pagination.forms import is_submit_button, submission
from model_scraper.pagination.links import names_of
from model_scraper.urls import is_under, site_of
from model_scraper.words import split_words

WEIGHTS = {
    "typed_for_search": 3.0,
    "form_named_search": 2.0,
    "field_named_search": 2.0,
    "prompts_search": 2.0,
    "button_says_search": 2.0,
    "usual_name": 1.0,
    "in_content": 0.4,  # a list's own search, before the whole site's
    "hidden": -0.2,
    "other_subject": -1.5,
    "posts": -2.0,
}
THRESHOLD = 1.5

_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_TERMS = "{searchTerms}"
_PERSONAL = re.compile(r"password|^file |e-?mail|phone|^tel ", re.IGNORECASE)
_OTHER_SUBJECT = re.compile(r"zip|post.?code|location|where|city|coupon|track", re.IGNORECASE)
_FRAME = {"header", "navigation", "footer", "sidebar", "dialog"}


@dataclass(frozen=True)
class SearchForm:
    page: Document
    form: Element
    field: Element
    button: Element | None
    features: frozenset[str]

    @property
    def score(self) -> float:
        return sum(WEIGHTS[feature] for feature in self.features)

    @property
    def is_plain(self) -> bool:
        """It names where it leads. One that does not is often worked by a script."""
        return "posts" not in self.features and self.form.get("action", "").strip() not in ("", "#")

    def submit(self, words: str, encoding: str = "utf-8") -> Submission | None:
        return submission(self.page, self.form, self.button, encoding, {self.field.get("name", ""): words})


@dataclass(frozen=True)
class SearchAddress:
    template: str  # a URL with `{searchTerms}`

    def submit(self, words: str, encoding: str = "utf-8") -> Submission:
        return Submission(self.template.replace(_TERMS, quote(words, safe="")))


def search_form(page: Document) -> SearchForm | None:
    """Return the page's likeliest form for searching its own site. No form that does anything else is one."""
    places = Places()
    forms = (found for form in page.tree.iter("form") for found in _candidates(page, form, places))
    passed = (form for form in forms if form.score >= THRESHOLD and _leads_home(page, form.submit("a")))
    return max(passed, key=lambda form: form.score, default=None)


def declared_address(page: Document) -> SearchAddress | None:
    """Return the address of a `SearchAction` in the page's JSON-LD."""
    actions = (a for thing in page.metadata.things for a in as_list(thing.get("potentialAction")))
    for action in actions:
        if isinstance(action, dict) and "SearchAction" in types_of(action):
            for target in as_list(action.get("target")):
                template = target.get("urlTemplate") if isinstance(target, dict) else target
                if isinstance(template, str) and (
                    found := _address(page, _PLACEHOLDER.sub(_TERMS, template))
                ):
                    return found
    return None


def description_url(page: Document) -> str | None:
    """Return the URL of the site's OpenSearch description."""
    links = (link for link in page.tree.iter("link") if "opensearchdescription" in link.get("type", ""))
    urls = (page.destination(link.get("href", "")) for link in links)
    return next((url for url in urls if url and _leads_home(page, Submission(url))), None)


def described_address(description: Element, url: str) -> SearchAddress | None:
    """Return the address for web pages in an OpenSearch description, which was fetched from ``url``."""
    page = Document.of("<p>", url)
    for entry in description.iter("{*}Url"):
        if "html" in entry.get("type", "") and entry.get("method", "get").lower() == "get":
            template = entry.get("template", "")
            pairs = [(one.get("name", ""), one.get("value", "")) for one in entry.iter("{*}Param")]
            if pairs:
                template += ("&" if "?" in template else "?") + urlencode(pairs, safe="{}")
            if found := _address(page, _PLACEHOLDER.sub(_known_value, template)):
                return found
    return None


def _known_value(placeholder: re.Match[str]) -> str:
    values = {_TERMS: _TERMS, "{startPage}": "1", "{startIndex}": "1", "{inputEncoding}": "UTF-8"}
    return values.get(placeholder[0], "")


def _address(page: Document, template: str) -> SearchAddress | None:
    url = page.destination(template)
    is_sound = url and _TERMS in url and _leads_home(page, Submission(url))
    return SearchAddress(url) if url and is_sound else None


def _leads_home(page: Document, sent: Submission | None) -> bool:
    if sent is None or url_acts(sent.url):
        return False
    here, there = site_of(page.url), site_of(sent.url)
    return is_under(there, here) or is_under(here, there)


def _candidates(page: Document, form: Element, places: Places) -> Iterator[SearchForm]:
    controls = list(form.iter("input", "button", "textarea"))
    is_whole_page = form.find(".//input[@name='__VIEWSTATE']") is not None  # it holds the log-in box too
    if not is_whole_page and any(map(_is_personal, controls)):
        return
    for at, field in enumerate(controls):
        if _takes_words(field) and not _is_personal(field):
            button = next(filter(is_submit_button, controls[at + 1 :]), None)
            features = frozenset(_features(form, field, button, places))
            # A button with no name sends nothing. One with a name may do something else than search.
            is_pressed = button is not None and (not button.get("name") or _says_search(button))
            is_harmless = button is None or (is_pressed and not _says_more(button))
            if is_harmless or "posts" not in features:
                yield SearchForm(page, form, field, button if is_pressed else None, features)


def _features(form: Element, field: Element, button: Element | None, places: Places) -> Iterator[str]:
    name, parts = field.get("name", ""), places.around(field)
    prompt = " ".join(field.get(key, "") for key in ("placeholder", "aria-label", "title"))
    if field.get("type", "").lower() == "search" or field.get("role") == "searchbox" or "search" in parts:
        yield "typed_for_search"
    if _names_search(f"{names_of(form)} {form.get('name', '')} {_path(form.get('action', ''))}"):
        yield "form_named_search"
    if _names_search(f"{name} {field.get('id', '')}"):
        yield "field_named_search"
    if mentions("search", f"{prompt} {_label(form, field)}"):
        yield "prompts_search"
    if button is not None and _says_search(button):
        yield "button_says_search"
    if name.lower() in SEARCH_KEYS:
        yield "usual_name"
    if _FRAME.isdisjoint(parts):
        yield "in_content"
    if "hidden" in parts:
        yield "hidden"
    if _OTHER_SUBJECT.search(f"{name} {field.get('id', '')}"):
        yield "other_subject"
    if (form.get("method") or "get").lower() != "get":
        yield "posts"


def _takes_words(field: Element) -> bool:
    is_open = field.get("disabled") is None and field.get("readonly") is None
    is_text = field.tag == "input" and (field.get("type") or "text").lower() in ("text", "search")
    return is_text and is_open and bool(field.get("name"))


def _is_personal(control: Element) -> bool:
    kind = control.get("type", "text").lower()
    named = f"{kind} {control.get('name', '')}"
    return control.tag == "textarea" or (kind != "hidden" and _PERSONAL.search(named) is not None)


def _says_search(button: Element) -> bool:
    said = " ".join(button.get(key, "") for key in ("value", "aria-label", "title", "alt"))
    named = f"{button.get('name', '')} {names_of(button)}"
    return mentions("search", f"{text_in(button)} {said}") or _names_search(named)


def _says_more(button: Element) -> bool:
    """Return whether it also does something else, as "Save search" does."""
    caption = f"{text_in(button)} {button.get('value', '') if button.tag == 'input' else ''}"
    return mentions("act", caption) or not MAYBE_ACTS.isdisjoint(split_words(caption))


def _names_search(names: str) -> bool:
    """Markup joins its words, as in `searchbar`."""
    return mentions("search", names) or re.search("(?<!re)search", names.lower()) is not None


def _label(form: Element, field: Element) -> str:
    labels = (label for label in form.iter("label") if label.get("for", "\0") == field.get("id"))
    return " ".join(map(text_in, (*labels, *field.iterancestors("label"))))


def _path(action: str) -> str:
    try:
        return urlsplit(action).path
    except ValueError:
        return ""
