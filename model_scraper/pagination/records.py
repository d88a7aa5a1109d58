"""Which links belong to a record of the page's list, and so to no pager."""

from __future__ import annotations

from itertools import chain, islice

from model_scraper.document import Element
from model_scraper.document.tree import text_in

_LEVELS = 6
_NEIGHBOURS = 3  # on each side
_MOST_PARTS = 40
_MOST_ELEMENTS = 300


def is_in_record(link: Element) -> bool:
    """Whether an element around it has like siblings, each with a like link and words of its own."""
    path, form = link.tag, _form_of(link)
    for holder in islice(link.iterancestors(), _LEVELS):
        if next(islice(holder.iter(), _MOST_ELEMENTS, None), None) is not None:
            return False
        sides = (
            islice(holder.itersiblings(holder.tag, preceding=back), _NEIGHBOURS) for back in (True, False)
        )
        alike = [other for other in chain(*sides) if _build(other) == _build(holder)]
        if alike and (own := _words_beside(holder, path, form)):
            others = {_words_beside(other, path, form) for other in alike} - {"", own}
            if len(others) >= (1 if holder.tag in ("tr", "article") else 2):
                return True
        if not holder.tag.isalnum():
            return False
        path = f"{holder.tag}/{path}"
    return False


def _build(element: Element) -> tuple[str, ...]:
    """Its first class, unless that stripes a table, and the tags of its children."""
    classes = [] if element.tag == "tr" else element.get("class", "").split()
    return (*classes[:1], *(child.tag for child in islice(element, _MOST_PARTS)))


def _form_of(link: Element) -> tuple[int, list[str]]:
    """How deep its path is, and the names in its query."""
    path, _, query = link.get("href", "").partition("#")[0].partition("?")
    return path.count("/"), [pair.partition("=")[0] for pair in query.split("&")]


def _words_beside(holder: Element, path: str, form: tuple[int, list[str]]) -> str:
    """Its letters outside its link of that path and form; none if it has no such link."""
    link = next((link for link in holder.iterfind(path) if _form_of(link) == form), None)
    text = "" if link is None else text_in(holder).replace(text_in(link), "", 1)
    return "".join(filter(str.isalpha, text[:500]))
