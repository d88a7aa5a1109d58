"""Pagers that submit a form: a button, a menu of page numbers, or an ASP.NET postback."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from model_scraper.document import Document, Element
from model_scraper.document.tree import text_in
from model_scraper.pagination.addresses import Address
from model_scraper.pagination.clues import place_clues
from model_scraper.pagination.labels import MAX_LABEL, Caption, read_label
from model_scraper.pagination.links import Link, caption_of, names_of
from model_scraper.pagination.runs import find_runs

Fields = list[tuple[str, str]]

_POSTBACK = re.compile(
    r"""(?:__doPostBack|PostBackOptions)\(\s*\\?['"]([^'"\\]+)\\?['"]\s*,\s*\\?['"]([^'"\\]*)"""
)
_BUTTONS = ("submit", "image", "button", "reset")
# "Next" also leads through a checkout or a questionnaire, where pressing it would act in the user's name.
_ACTS = re.compile(
    r"checkout|basket|\bcart\b|payment|sign.?up|register|subscri|survey|quiz|vote|wizard|delete"
)
_PERSONAL = re.compile("password|file|mail|phone|^tel ", re.IGNORECASE)
_ASTRAY = {"disabled", "in_widget", "in_side_content"}


@dataclass(frozen=True)
class Submission:
    url: str
    body: str | None = None  # of a POST, URL-encoded


def next_submission(document: Document, encoding: str = "utf-8") -> Submission | None:
    """Return what a browser would send for the list's next page, or None if no form leads there."""
    forms = [form for form in document.tree.iter("form") if not _acts(form)]
    if not forms:
        return None
    controls = dict(_controls(document, forms))
    for link in _onward(document, list(controls)):
        if sent := submission(document, controls[link], link.element, encoding):
            return sent
    return None


def _acts(form: Element) -> bool:
    is_whole_page = form.find(".//input[@name='__VIEWSTATE']") is not None  # it holds the login box too
    named = f"{form.get('action', '').partition('?')[0].lower()} {names_of(form)}"
    return not is_whole_page and bool(_ACTS.search(named) or any(map(_asks, form.iter("input", "textarea"))))


def _asks(field: Element) -> bool:
    """The field waits for the user to fill it in."""
    is_wanted = field.get("required") is not None or _PERSONAL.search(f"{_type(field)} {field.get('name')}")
    return bool(is_wanted) and _type(field) != "hidden" and not field.get("value")


def _controls(document: Document, forms: list[Element]) -> Iterator[tuple[Link, Element]]:
    """Yield each thing that submits one of these forms and has a pager's caption, with its form."""
    by_id = {form.get("id"): form for form in forms if form.get("id")}
    for element in document.tree.iter("a", "button", "input", "option"):
        if not (_postback(element) or is_submit_button(element) or _is_page_option(element)):
            continue
        form = by_id.get(element.get("form"), next(element.iterancestors("form"), None))
        text = element.get("value", "").strip() if element.tag == "input" else text_in(element)
        caption = caption_of(element, text) if len(text) <= MAX_LABEL else Caption()
        if form is not None and form in forms and caption.exact:
            yield Link(element, "", caption, document), form


def _onward(document: Document, controls: list[Link]) -> Iterator[Link]:
    """Yield the controls that lead one page on, the plainest first."""
    placed = [link for link in controls if _ASTRAY.isdisjoint(place_clues(link, set()))]
    usable = [link for link in placed if link.element.tag != "option"]
    yield from (link for link in usable if link.label.role in ("next", "older"))
    for run in find_runs(usable, Address.of("-")):
        yield from (link for link in run.links if run.offset(link) == 1)
    yield from filter(_follows_chosen_option, placed)
    arrows = [link for link in usable if not link.label.role and link.label.arrow > 0]
    yield from sorted(arrows, key=lambda link: (len(text_in(link.element)), "»" in text_in(link.element)))[:1]
    yield from (link for link in usable if link.label.role == "more" and _names_position(link.element))


def _follows_chosen_option(link: Link) -> bool:
    before = link.element.getprevious()
    if link.element.tag != "option" or before is None or not link.label.numbers:
        return False
    is_chosen = any(before in _chosen(select) for select in before.iterancestors("select"))
    return is_chosen and read_label(text_in(before)).numbers == (link.label.numbers[0] - 1,) * 2


def submission(
    document: Document,
    form: Element,
    control: Element | None,
    encoding: str,
    typed: Mapping[str, str] | None = None,
) -> Submission | None:
    """Return what a browser sends when the control is pressed, or Enter, with these fields filled in."""
    pressed, control = ([], form) if control is None else (_pressed(control), control)
    replaced = {name for name, _ in pressed} if control.tag in ("a", "option") else set()
    fields = [(name, (typed or {}).get(name, value)) for name, value in _fields(form) if name not in replaced]
    fields += pressed
    action = control.get("formaction") or form.get("action") or ""
    is_post = (control.get("formmethod") or form.get("method") or "").lower() == "post"
    if not fields and not (is_post and action.strip()):
        return None  # a script's business
    url = document.destination(action, form) if action.strip() else document.url
    if not url or not url.startswith("http"):
        return None
    url = url.partition("#")[0]
    query = urlencode(fields, encoding=encoding, errors="xmlcharrefreplace")
    return Submission(url, query) if is_post else Submission(f"{url.partition('?')[0]}?{query}")


def _pressed(control: Element) -> Fields:
    if postback := _postback(control):
        return [("__EVENTTARGET", postback[1]), ("__EVENTARGUMENT", postback[2])]
    if control.tag == "option":
        return [(next(control.iterancestors("select")).get("name", ""), _value(control))]
    name = control.get("name")
    if _type(control) == "image":
        return [(f"{name}.{axis}" if name else axis, "1") for axis in "xy"]
    return [(name, control.get("value", ""))] if name else []


def _fields(form: Element) -> Iterator[tuple[str, str]]:
    for element in form.iter("input", "select", "textarea"):
        name, kind = element.get("name"), _type(element)
        if not name or element.get("disabled") is not None or kind in _BUTTONS:
            continue
        if element.tag == "select":
            yield from ((name, _value(option)) for option in _chosen(element))
        elif element.tag == "textarea":
            yield name, element.text or ""
        elif kind not in ("checkbox", "radio"):
            yield name, element.get("value", "")
        elif element.get("checked") is not None:
            yield name, element.get("value", "on")


def _chosen(select: Element) -> list[Element]:
    options = list(select.iter("option"))
    chosen = [option for option in options if option.get("selected") is not None]
    return chosen or (options[:1] if select.get("multiple") is None else [])


def _value(option: Element) -> str:
    return option.get("value", text_in(option))


def _type(element: Element) -> str:
    return element.get("type", "submit" if element.tag == "button" else "").lower()


def is_submit_button(element: Element) -> bool:
    return element.tag in ("button", "input") and _type(element) in ("submit", "image")


def _postback(element: Element) -> re.Match[str] | None:
    script = element.get("href", "") + element.get("onclick", "")
    return _POSTBACK.search(script) if "PostBack" in script and not is_submit_button(element) else None


def _is_page_option(element: Element) -> bool:
    select = element.getparent() if element.tag == "option" else None
    return select is not None and select.tag == "select" and _is_counter(select.get("name", ""))


def _names_position(button: Element) -> bool:
    """A button that says "Show more" may open anything, unless it sends a page's number or an offset."""
    form = next(button.iterancestors("form"), button)
    return any(_is_counter(field.get("name", "")) for field in form.iter("input", "button"))


def _is_counter(name: str) -> bool:
    return bool(Address.of(f"?{urlencode({name: 1})}").counters)
