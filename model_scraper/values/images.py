"""The real picture behind lazy loading, ``srcset`` and inline styles."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lxml import etree

from model_scraper.values.links import is_followable

_LAZY_NAME = re.compile(r"(?:^|[-_])(?:lazy\w*|src|original|orig|echo|defer\w*|real\w*)(?:$|[-_])|src$")
_PICTURE_NAME = re.compile(
    r"data-(?:.*-)?(?:bg|background|image|img|thumb|thumbnail|poster)(?:-(?:url|src))?$"
)
_STAND_IN_NAME = re.compile(
    r"placeholder|fallback|error|default|hover|lqip|blur|low|alt|retina|zoom|title|caption"
)
_PICTURE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg)\b", re.IGNORECASE)
_ADDRESS = re.compile(f"/|{_PICTURE_FILE.pattern}", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"""(?:^|/)(?:[\w-]{0,30}[-_])?(?:placeholder|spacer|lazy-?load\w*|1x1|no[-_]?(?:image|photo|img|pic\w*))
        (?:[-_@][\w-]{0,20})?\.\w{3,4}$
      | (?:^|/)(?:(?:ajax|img|image|grey|gray)[-_])?
        (?:blank|pixel|px|transparent|trans|clear|empty|dummy|lazy|loading|loader|preloader|spinner)
        [-_]?[0-9x]{0,9}\.(?:gif|png|svg|jpe?g|webp)$
      | (?:^|/)(?:gr[ae]y|white|dot|[a-z01])\.gif$""",
    re.IGNORECASE | re.VERBOSE,
)
_BACKGROUND = re.compile(
    r"""background(?:-image)?\s*:[^;]{0,200}?url\(\s*(?:"([^"]*)"|'([^']*)'|([^)]*))""", re.IGNORECASE
)
# An address may hold commas; only one after its last character or after its size ends it.
_CANDIDATE = re.compile(
    r"([^\s,]\S*?)(?:,(?=\s)|,?$|\s+(?:((?:[0-9]*\.)?[0-9]+(?:[eE][-+]?[0-9]{1,2})?)[wx])?[^,]*)"
)


def image_source(element: etree._Element) -> str | None:
    """The address, unresolved, of the picture that this element shows once loaded.

    Lazy-loading attributes come first, then ``src``, the largest of a ``srcset``, the other sources of a
    ``picture``, and an inline background. Placeholders, spacers and ``data:`` addresses are passed over.
    """
    return next((address.strip() for address in _addresses(element) if _is_picture(address.strip())), None)


def _addresses(element: etree._Element) -> Iterator[str]:
    parent = element.getparent() if element.tag == "img" else element
    if element.tag != "picture":
        yield from _own_addresses(element)
    if parent is not None and parent.tag == "picture":
        for child in (*parent.iter("img"), *parent.iter("source")):
            yield from _own_addresses(child)


def _own_addresses(element: etree._Element) -> Iterator[str]:
    is_image = element.tag in ("img", "source", "amp-img")
    attributes = {
        str(name): str(value) for name, value in element.items() if not _STAND_IN_NAME.search(str(name))
    }
    addresses = {
        name: value for name, value in attributes.items() if _ADDRESS.search(value) and value[0] not in "{["
    }
    lazy = [name for name in addresses if name != "src" and _LAZY_NAME.search(name) and "srcset" not in name]
    yield from (addresses[name] for name in lazy if is_image or _PICTURE_FILE.search(addresses[name]))
    if is_image:
        if not (element.get("width") in ("0", "1") and element.get("height") in ("0", "1")):
            yield attributes.get("src", "")
        for name in sorted((name for name in addresses if name.endswith("srcset")), key=len, reverse=True):
            yield from _largest_first(addresses[name])
    yield from (
        value for name, value in addresses.items() if _PICTURE_NAME.match(name) and "url(" not in value
    )
    yield attributes.get("poster", "")
    if background := _BACKGROUND.search(attributes.get("style", "")):
        yield background[background.lastindex or 0]


def _largest_first(srcset: str) -> list[str]:
    candidates = sorted(_CANDIDATE.findall(srcset.strip()), key=lambda found: -float(found[1] or 1))
    return [address for address, _ in candidates]


def _is_picture(address: str) -> bool:
    return is_followable(address) and not _PLACEHOLDER.search(address.partition("?")[0][-120:])
