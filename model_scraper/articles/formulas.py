"""Formulas and powers as text."""

from __future__ import annotations

import re

from model_scraper.document import Element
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
    if not node.is_element or node.parent is None:
        return ""
    names = node.classes + node.parent.classes if node.tag == "img" else node.classes
    is_named = node.tag in _TAGS or any(map(_NAMED_AS_MATH.search, names))
    if not is_named and node.flow is node.parent.flow:
        return ""
    formula = ""
    if len(maths := list(node.element.iter("math"))) == 1:
        notes = (note for note in maths[0].iter("annotation") if "tex" in note.get("encoding", ""))
        formula = maths[0].get("alttext") or next(map(text_in, notes), "") or _linear(maths[0])
    elif is_named and not node.has_text:
        formula = next((picture.get("alt", "") for picture in node.element.iter("img")), "")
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
    is_ordinal = _ORDINAL_ENDING.fullmatch(exponent.lower())
    is_power = base[-1].isdigit() and exponent[:1].isalnum() and not is_ordinal
    return f"^{_grouped(exponent)}" if is_power else exponent
