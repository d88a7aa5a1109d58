"""What markup calls the parts around a page's content. Each reader says which of these parts it minds."""

from __future__ import annotations

from functools import lru_cache

from model_scraper.words.text import split_words

# Words of class names and ids. Model-written.
WORDS = {
    "navigation": "nav navi navbar navigation submenu megamenu dropdown",
    "menu": "menu",  # may be a restaurant's
    "breadcrumbs": "breadcrumb breadcrumbs",
    "header": "header masthead topbar",
    "footer": "footer",
    "sidebar": "sidebar aside",
    "cart": "cart basket",  # also names a product's own button
    "widget": "newsletter minicart",
    "carousel": "carousel slider swiper slick owl",
    "related": "related similar recommended recommendation recommendations upsell upsells crosssell recently",
    "popular": "popular trending ticker",
    "advert": "advert advertisement",
    "promotion": "ads sponsored promo",  # also names a product's own offer
    "filter": "filter filters facet facets",
    "pager": "pagination pager",
    "dialog": "modal popup",
    "consent": "cookie cookies consent",
    "comments": "comments",
}
TAGS = {"nav": "navigation", "header": "header", "footer": "footer", "aside": "sidebar", "dialog": "dialog"}
ROLES = {
    "navigation": "navigation",
    "menu": "navigation",
    "menubar": "navigation",
    "search": "search",
    "banner": "header",
    "contentinfo": "footer",
    "complementary": "sidebar",
    "dialog": "dialog",
    "alertdialog": "dialog",
}
_PARTS = {word: part for part, words in WORDS.items() for word in words.split()}
_LAYOUT_WORDS = frozenset(("has", "with", "no", "without"))


def words_for(*parts: str) -> str:
    return " ".join(WORDS[part] for part in parts)


@lru_cache(maxsize=8192)
def parts_named(names: str) -> frozenset[str]:
    """The parts that these class names or ids speak of. "has-sidebar" speaks of none."""
    worded = filter(_LAYOUT_WORDS.isdisjoint, map(split_words, names.split()))
    return frozenset(_PARTS[word] for words in worded for word in words if word in _PARTS)
