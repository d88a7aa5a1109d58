"""Whether a page is a log-in form."""

from __future__ import annotations

from urllib.parse import urlsplit

from model_scraper.document import Document
from model_scraper.navigation.places import Places
from model_scraper.navigation.words import mentions

_BESIDE_THE_CONTENT = {"header", "navigation", "sidebar", "footer", "dialog", "hidden"}


def is_named_login(page: Document) -> bool:
    """Return whether its title, its heading or its path speaks of logging in."""
    headings = (page.metadata.window_title, page.tree.xpath("string(//h1)"), urlsplit(page.url).path)
    return any(mentions("login", str(heading)) for heading in headings)


def asks_for_login(page: Document) -> bool:
    """Return whether logging in is what the page is for. Many have a box for it beside their content."""
    fields = [(field, field.get("type", "text").lower()) for field in page.tree.iter("input")]
    is_named = is_named_login(page)
    passwords = [field for field, kind in fields if kind == "password"]
    if is_named and passwords:
        return True
    places = Places()
    shown = [kind for field, kind in fields if _BESIDE_THE_CONTENT.isdisjoint(places.around(field))]
    # With two passwords it is for signing up. With none, it may ask for the user's name first.
    return shown.count("password") == 1 or (is_named and ("email" in shown or "text" in shown))
