"""An article's lines written out, as text and as HTML that holds only known tags and safe links."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from html import escape

from lxml import etree

from model_scraper.articles.addresses import safe_address
from model_scraper.articles.formulas import formula_of, raised
from model_scraper.articles.lines import CELLS, PICTURES, Line, is_control
from model_scraper.articles.roles import role_of
from model_scraper.document import Document
from model_scraper.document.flags import HEADINGS
from model_scraper.document.nodes import Node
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
_DEEPEST = 16  # blocks within blocks, and spans within spans: deeper ones lose their tags and keep their text
# A short "data:" picture is a placeholder.
_INLINE_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]{2000,}")
_LARGEST_ICON = 32

_Nest = tuple[Node, ...]


class Writer:
    def __init__(self, page: Document, frame: Node) -> None:
        self._page = page
        self._nests: dict[Node | None, _Nest] = dict.fromkeys([*frame.ancestors(), None], ())

    def write(self, lines: Iterable[Line], captions: Collection[Line] = ()) -> tuple[str, str]:
        """Text and HTML. A caption goes with its picture, so into the HTML alone, as a <figcaption>."""
        text: list[str] = []
        html: list[str] = []
        opened: _Nest = ()
        for line in lines:
            nest = self._nest(line.parent)
            words, markup = _code(line.parent) if line.tag == "pre" else self._inline(line)
            if not markup and line.tag not in CELLS:
                continue
            shared = _shared(opened, nest)
            html += [*(f"</{node.tag}>" for node in reversed(opened[shared:])), *map(_opening, nest[shared:])]
            tags = [node.tag for node in nest]
            is_caption = line in captions or "figcaption" in tags
            if is_caption and words and "figcaption" not in tags:
                html.append(f"<figcaption>{markup}</figcaption>")
            elif nest and (
                (tags[-1] in _LEAVES and shared < len(nest)) or (tags[-1] == "figure" and not words)
            ):
                html.append(markup)
            else:
                html.append(f"<p>{markup}</p>")
            if (words or line.tag in CELLS) and not is_caption:
                text += [_separator(nest, shared), words]
            opened = nest
        html += (f"</{node.tag}>" for node in reversed(opened))
        return "".join(text).strip(), "".join(html)

    def _nest(self, block: Node) -> _Nest:
        """The blocks around a line whose tags mean something, outermost first."""
        unknown = []
        known: Node | None = block
        while known is not None and known not in self._nests:
            unknown.append(known)
            known = known.parent
        nest = self._nests[known]
        for outer in reversed(unknown):
            meaningful = outer.tag in _CONTAINERS or outer.tag in _LEAVES
            if outer.tag in _TABLE_PARTS:  # a cell that holds the whole story is layout, and so is its table
                meaningful = any(node.tag == "table" for node in (*nest, outer))
            nest = self._nests[outer] = (*nest, outer) if meaningful and len(nest) < _DEEPEST else nest
        return nest

    def _inline(self, line: Line) -> tuple[str, str]:
        if not line.nodes:
            return line.text, escape(line.text, quote=False)
        words: list[str] = []
        markup: list[str] = []
        opened: list[Node] = []
        for node, space, formula in _shown(line):
            while opened and not opened[-1].holds(node):
                markup.append(f"</{opened.pop().tag}>")
            words.append(space)
            markup.append(space)
            if formula:
                words.append(formula)
                markup.append(self._picture(node, formula) or escape(formula, quote=False))
            elif node.tag in PICTURES:
                markup.append(self._picture(node, node.get("alt") or ""))
            else:
                if len(opened) < _DEEPEST and (opening := self._inline_opening(node)):
                    markup.append(opening)
                    opened.append(node)
                text = "\n" if node.tag == "br" else "" if node.children else node.text
                is_power = text and any(outer.tag == "sup" for outer in opened)
                words.append(raised(text, next(filter(None, reversed(words)), "")) if is_power else text)
                markup.append(escape(text, quote=False))
        markup += (f"</{node.tag}>" for node in reversed(opened))
        return _joined(words, "\n"), _joined(markup, "<br>")

    def _inline_opening(self, node: Node) -> str:
        if node.tag == "a":
            url = safe_address(self._page, node.get("href"), node.element, also="mailto:")
            return f'<a href="{escape(url)}">' if url and (node.children or node.has_text) else ""
        return f"<{node.tag}>" if node.tag in _INLINE and node.has_text else ""

    def _picture(self, node: Node, description: str) -> str:
        if node.tag not in PICTURES or is_small(node, _LARGEST_ICON):
            return ""
        url = safe_address(self._page, image_source(node.element), node.element, also="file:")
        if not url and _INLINE_PICTURE.fullmatch(source := node.get("src") or ""):
            url = source
        return f'<img src="{escape(url)}" alt="{escape(" ".join(description.split()))}">' if url else ""


def is_small(picture: Node, limit: int) -> bool:
    sizes = (picture.get(side) or "" for side in ("width", "height"))
    return any(size.isdecimal() and len(size) < 5 and int(size) <= limit for size in sizes)


def _shown(line: Line) -> Iterator[tuple[Node, str, str]]:
    """The nodes that a reader sees in a line, each with the space before it, and its formula if it is one."""
    flow = line.parent.flow
    resume = spaced = 0  # the first node not yet passed over, and the last place in the text given its space
    for node in line.nodes:
        if node.index < resume:
            continue
        formula = formula_of(node)
        if formula or node.flow is not flow or _is_aside(node, line):
            resume = node.last
            if not formula:
                continue
        if node.has_text and node.flow is flow:
            has_space = node.start > spaced and flow.text[node.start - 1] == " "
            spaced = max(spaced, node.start)
        else:  # a picture or a hidden formula is not in the text, so the markup tells
            previous, parent = node.element.getprevious(), node.parent or line.parent
            has_space = ((parent.element.text if previous is None else previous.tail) or "")[-1:].isspace()
            if has_space and node.flow is flow and (node.element.tail or " ")[0].strip():
                spaced = node.start + 1
        yield node, " " * has_space, formula


def _is_aside(node: Node, line: Line) -> bool:
    """Whether it is a button, or clutter that makes up its line. Words in a sentence stay, by any name."""
    if not node.is_element:
        return False
    if node.tag == "button":
        return is_control(node)
    return node.tag != "a" and node.size > 0.8 * len(line.text) > 0 and bool(role_of(node))


def _code(pre: Node) -> tuple[str, str]:
    """Preformatted text as it was typed. A highlighter may give each of its lines an element."""
    pieces: list[str] = []
    walk = etree.iterwalk(pre.element, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            if element.tag == "br" or (
                element.tag in ("div", "p", "li") and not "".join(pieces[-1:]).endswith("\n")
            ):
                pieces.append("\n")
            if element.tail and element is not pre.element:
                pieces.append(element.tail)
        elif element.tag in ("button", "script", "style", "svg") or "lineno" in element.get("class", ""):
            walk.skip_subtree()
        elif element.text:
            pieces.append(element.text)
    code = "".join(pieces).strip("\n").rstrip()
    markup = escape(code, quote=False)
    return code, f"<code>{markup}</code>" if code and pre.element.find("code") is not None else markup


def _joined(pieces: list[str], line_break: str) -> str:
    return line_break.join(filter(None, (" ".join(part.split()) for part in "".join(pieces).split("\n"))))


def _shared(first: _Nest, second: _Nest) -> int:
    return sum(a is b for a, b in zip(first, second, strict=False))


def _opening(block: Node) -> str:
    numbers = ((name, block.get(name) or "") for name in _NUMBERS.get(block.tag, ()))
    return (
        f"<{block.tag}" + "".join(f' {name}="{value}"' for name, value in numbers if value.isdecimal()) + ">"
    )


def _separator(nest: _Nest, shared: int) -> str:
    """A tab between cells, a line break within a list or table, else an empty line."""
    if not shared or nest[shared - 1].tag in ("blockquote", "figure"):
        return "\n\n"
    return "\t" if nest[shared - 1].tag == "tr" else "\n"
