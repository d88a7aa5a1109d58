"""Formulas and powers as text."""

from __future__ import annotations

import re

from model_scraper.document import Element
from model_scraper.document.flags import HIDDEN
from model_scraper.document.nodes import Node
from model_scraper.document.tree import text_in

_NAMED_AS_MATH = re.compile(r"(?<![a-z])(?:math|mathjax|katex|latex|tex|equation|formula|mjx)(?![a-z])", re.I)
_TAGS = frozenset({"math", "mjx-container"})
_STYLED_TEX = re.compile(r"\{\\(?:display|text)style (.*)\}", re.DOTALL)
_WHOLE_NUMBER = re.compile(r"[-−–+]?[0-9]+")
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_ORDINAL_ENDING = re.compile(r"st|nd|rd|th|e|er|re|ème|o|a")
_JOINERS = {"msup": "^", "msub": "_", "mfrac": "/", "mover": "^", "munder": "_"}
_DEEPEST = 30


def formula_of(node: Node) -> str:
    """The formula that a node shows, or an empty string. A page often holds it twice, once hidden."""
    if (
        not (node.tag in _TAGS or node.flags & HIDDEN or any(map(_NAMED_AS_MATH.search, node.classes)))
        or not node.is_element
    ):
        return ""
    element = node.element
    if (math := next(element.iter("math"), None)) is not None:
        sources = (text_in(note) for note in math.iter("annotation") if "tex" in note.get("encoding", ""))
        formula = math.get("alttext") or next(sources, "") or _linear(math)
    elif not (node.has_text or node.flags & HIDDEN):
        formula = next((img.get("alt", "") for img in element.iter("img")), "")
    else:
        return ""
    styled = _STYLED_TEX.fullmatch(formula)
    return " ".join((styled[1] if styled else formula).split())


def _linear(element: Element, depth: int = 0) -> str:
    """MathML on one line, so that a fraction or a power does not run into one number."""
    if not len(element) or depth == _DEEPEST:
        return text_in(element)
    parts = [_linear(child, depth + 1) for child in element if not child.tag.startswith("annotation")]
    if element.tag in ("msubsup", "munderover") and len(parts) == 3:
        return "{}_{}^{}".format(*map(_grouped, parts))
    if element.tag in _JOINERS:
        return _JOINERS[element.tag].join(map(_grouped, parts))
    return "√" + _grouped("".join(parts)) if element.tag == "msqrt" else "".join(parts)


def _grouped(term: str) -> str:
    return term if len(term) < 2 or term.isdigit() or term.isalpha() else f"({term})"


def raised(exponent: str, base: str) -> str:
    """A superscript as text, so that ten to the sixth does not read as 106."""
    if not (base[-1:].isalnum() or base.endswith(")")):
        return exponent
    if _WHOLE_NUMBER.fullmatch(exponent):
        return exponent.translate(_RAISED)
    is_power = (
        base[-1].isdigit() and exponent[:1].isalnum() and not _ORDINAL_ENDING.fullmatch(exponent.lower())
    )
    return f"^{_grouped(exponent)}" if is_power else exponent
