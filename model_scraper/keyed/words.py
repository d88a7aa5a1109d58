"""What the keys of APIs and feeds mean. Model-written, and spelt as `spelling` spells a key."""

from __future__ import annotations


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These only wrap more of a record's own values.
WRAPPERS = _words(
    """attribute attributes attrs node source fields properties props data payload record item content snippet
    metadata meta info detail details doc document values value edges result entry object"""
)
# Under a key that names the attribute, the one that holds its value: the best first.
VALUE_KEYS = {
    "text": """rendered label value text t displayname fullname name title term plaintext plain login username
        common content en default full formatted raw html""".split(),  # noqa: SIM905
    "number": "value amount current average rate score count totalcount total raw t text".split(),  # noqa: SIM905
    "date": "value date datetime iso utc timestamp local start raw t text".split(),  # noqa: SIM905
    "link": "href url uri link value alternate html web t".split(),  # noqa: SIM905
    "image": """url src href uri sourceurl contenturl secureurl original large full high medium default link
        value thumbnail small""".split(),  # noqa: SIM905
}
# Anything has these, so inside another object they are that object's.
ANYONES = _words(
    """id key uuid guid slug name title label description summary text content body url link href uri image
    thumbnail icon logo type kind status state code count total date published updated pubdate createdat
    updatedat version language category"""
)
# Beside the attribute's own words in a key, these change nothing.
IDLE_WORDS = _words(
    """the of is has at on full display html web canonical current main primary formatted plain rendered value
    str string utc gmt iso local unix epoch ms ts avg average mean total short long original item page"""
)
PAGE_WORDS = _words("web html canonical page detail")  # beside "url", these mean the record's own
COUNT_WORDS = _words("count num number nb no n qty")
# With one of these, a key holds something else than its other words say.
OTHER_VALUE_WORDS = _words(
    """cent cents micros minor currency format unit alt width height length color icon
    api apply edit"""
)
ID_WORDS = _words("id ids uuid guid alias slug")
ASKS_FOR_ID = ID_WORDS | _words("identifier key code number no ref reference sku")
LATER_WORDS = _words("updated modified edited changed lastmod last expires expiry deleted closed end pushed")
# The parts of a record, of which the first stands for it.
PARTS = _words("variants variant offers offer skus prices price priceranges pricing editions")
# Lists that stand beside the one that was asked for, or belong to its records.
SIDE_LISTS = PARTS | _words(
    """related similar recommended recommendations suggestions featured promoted sponsored ads facets facet
    facetresults suggestedfacets aggregations buckets filters refinements included includes links link errors
    warnings breadcrumbs menu navigation columns options sorts tags images photos replies children outline
    shipping parent"""
)
RESULTS = _words("data results result items item entry entries hits rows records edges docs")
MAIN_LISTS = RESULTS | _words("features nodes value content list")
LONG_TEXTS = _words("""description summary text content body excerpt abstract overview notes message
    comment""")
# Where no key is named as a title, these may hold it.
TITLE_KEYS = _words("text label heading caption position role question key")
OTHER_LINKS = _words("comments next previous prev license source enclosure audio video")
# What standards call things.
PLAIN_KEYS = {
    "encoded": "content",
    "lastmod": "updated date",
    "loc": "url",
    "login": "user name",
    "pubdate": "published date",
    "username": "user name",
    "voteaverage": "rating",
}
