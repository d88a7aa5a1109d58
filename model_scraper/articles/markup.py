"""An article's blocks written out, as text and as HTML that holds only known tags and safe links."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from html import escape

from model_scraper.articles.addresses import safe_address
from model_scraper.articles.layout import BREAK, CELLS, Block, Box, collapse
from model_scraper.articles.roles import FOREIGN, role_of
from model_scraper.document import Document, Element
from model_scraper.document.flags import HEADINGS
from model_scraper.document.tree import text_in
from model_scraper.values.images import image_source

_CONTAINERS = frozenset({"ul", "ol", "dl", "blockquote", "figure", "table", "thead", "tbody", "tfoot", "tr"})
_LEAVES = HEADINGS | {"li", "dt", "dd", "pre", "figcaption", "caption", "td", "th"}
_TABLE_PARTS = frozenset({"table", "thead", "tbody", "tfoot", "tr", "td", "th", "caption"})
_INLINE = frozenset(
    {"b", "strong", "i", "em", "u", "s", "del", "ins", "sub", "sup", "code", "kbd", "q", "mark"}
)
_NUMBERS = {"td": ("colspan", "rowspan"), "th": ("colspan", "rowspan"), "ol": ("start",)}
TAGS = _CONTAINERS | _LEAVES | _INLINE | {"p", "br", "a", "img"}
ATTRIBUTES = {**_NUMBERS, "a": ("href",), "img": ("src", "alt")}
_DEEPEST = 16  # boxes within boxes, and spans within spans: deeper ones lose their tags and keep their text
# A short "data:" picture is a placeholder.
_INLINE_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]{2000,}")
_EXPONENT = re.compile(r"[-−+]?[0-9]+")
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LARGEST_ICON = 32


class Writer:
    def __init__(self, page: Document, frame: Box) -> None:
        self._page = page
        self._nests: dict[Box | None, tuple[Box, ...]] = dict.fromkeys([*frame.lineage()[1:], None], ())

    def write(self, blocks: Iterable[Block], captions: Collection[Block] = ()) -> tuple[str, str]:
        """Text and HTML. A caption goes with its picture, so into the HTML alone."""
        text: list[str] = []
        html: list[str] = []
        opened: tuple[Box, ...] = ()
        for block in blocks:
            nest = self._nest(block.box)
            words, markup = self._inline(block, bool(nest) and any(box.tag == "pre" for box in nest))
            if not markup and block.box.tag not in CELLS:
                continue
            shared = _shared(opened, nest) if opened else 0
            if nest is not opened:
                html += [*map(_closing, reversed(opened[shared:])), *map(_opening, nest[shared:])]
            if nest and nest[-1].tag in _LEAVES and (shared < len(nest) or nest[-1].tag == "pre"):
                html.append(markup if shared < len(nest) else "\n" + markup)
            elif not words and nest and nest[-1].tag == "figure":
                html.append(markup)
            else:
                html.append(f"<p>{markup}</p>")
            if (words or block.box.tag in CELLS) and block not in captions:
                text += [_separator(nest, shared), words]
            opened = nest
        html += map(_closing, reversed(opened))
        return "".join(text).strip(), "".join(html)

    def _nest(self, box: Box) -> tuple[Box, ...]:
        """The boxes around a block whose tags mean something, outermost first."""
        if box.tag == "p" and box.parent in self._nests:
            return self._nests[box.parent]
        unknown = []
        known: Box | None = box
        while known is not None and known not in self._nests:
            unknown.append(known)
            known = known.parent
        nest = self._nests[known]
        for outer in reversed(unknown):
            # A cell that holds the whole story is layout, and so is its table.
            in_table = outer.tag == "table" or any(box.tag == "table" for box in nest)
            meaningful = (
                in_table if outer.tag in _TABLE_PARTS else outer.tag in _CONTAINERS or outer.tag in _LEAVES
            )
            nest = self._nests[outer] = (*nest, outer) if meaningful and len(nest) < _DEEPEST else nest
        return nest

    def _inline(self, block: Block, verbatim: bool) -> tuple[str, str]:
        if not block.marks and not verbatim and BREAK not in block.pieces:
            return block.text, escape(block.text, quote=False)
        words: list[str] = []
        markup: list[str] = []
        closers: dict[Element, str] = {}
        skipped: Element | None = None
        done = 0
        for place, element, opens in block.marks:
            if skipped is None and place > done:
                words.append(piece := "".join(block.pieces[done:place]))
                markup.append(escape(piece, quote=False))
            done = place
            if skipped is not None:
                skipped = None if element is skipped else skipped
            elif not opens:
                if element.tag == "sup" and len(words) > 1 and words[-2][-1:].isdigit():
                    words[-1] = _raised(words[-1])
                markup.append(closers.pop(element, ""))
            elif element.tag in ("img", "amp-img"):
                markup.append(self._image(element))
            elif not verbatim and _is_aside(element, block):
                skipped = element
            elif len(closers) < _DEEPEST and (opening := self._inline_opening(element)):
                markup.append(opening)
                closers[element] = f"</{element.tag}>"
        if skipped is None:
            words.append(piece := "".join(block.pieces[done:]))
            markup.append(escape(piece, quote=False))
        markup += reversed(closers.values())
        return _spaced("".join(words), "\n", verbatim), _spaced("".join(markup), "<br>", verbatim)

    def _inline_opening(self, element: Element) -> str:
        if element.tag == "a":
            url = safe_address(self._page, element.get("href"), element, also="mailto:")
            return f'<a href="{escape(url)}">' if url else ""
        return f"<{element.tag}>" if element.tag in _INLINE else ""

    def _image(self, element: Element) -> str:
        if is_small(element, _LARGEST_ICON) or role_of(element) == "hidden":
            return ""
        url = safe_address(self._page, image_source(element), element, also="file:")
        if not url and _INLINE_PICTURE.fullmatch(element.get("src", "")):
            url = element.get("src", "")
        return f'<img src="{escape(url)}" alt="{escape(element.get("alt", ""))}">' if url else ""


def _raised(exponent: str) -> str:
    """A number's exponent in raised digits, so that ten to the sixth does not read as 106."""
    return exponent.translate(_RAISED) if _EXPONENT.fullmatch(exponent) else exponent


def is_small(picture: Element, limit: int) -> bool:
    sizes = (picture.get(side, "") for side in ("width", "height"))
    return any(size.isdecimal() and len(size) < 5 and int(size) <= limit for size in sizes)


def _is_aside(element: Element, block: Block) -> bool:
    """Words in a sentence stay whatever their class is, unless they are hidden."""
    role = role_of(element)
    if role == "hidden":
        return True
    return role in FOREIGN and element.tag != "a" and len(text_in(element)) > 0.8 * len(block.text)


def _spaced(text: str, line_break: str, verbatim: bool) -> str:
    if verbatim:
        return text.replace(BREAK, "\n").strip("\n").rstrip()
    return (
        line_break.join(filter(None, map(collapse, text.split(BREAK)))) if BREAK in text else collapse(text)
    )


def _shared(first: tuple[Box, ...], second: tuple[Box, ...]) -> int:
    return next(
        (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a is not b),
        min(len(first), len(second)),
    )


def _opening(box: Box) -> str:
    numbers = ((name, box.element.get(name, "")) for name in _NUMBERS.get(box.tag, ()))
    return f"<{box.tag}" + "".join(f' {name}="{value}"' for name, value in numbers if value.isdecimal()) + ">"


def _closing(box: Box) -> str:
    return f"</{box.tag}>"


def _separator(nest: tuple[Box, ...], shared: int) -> str:
    """A tab between cells, a line break within a list or table, else an empty line."""
    if not shared or nest[shared - 1].tag in ("blockquote", "figure"):
        return "\n\n"
    return "\t" if nest[shared - 1].tag == "tr" else "\n"
