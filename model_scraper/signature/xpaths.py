"""A signature's rules and locators, said in XPath 1.0 with Scrapy's ``has-class``."""

from __future__ import annotations

import re
from collections.abc import Callable

from model_scraper.document.nodes import TEXT
from model_scraper.signature.icons import ICONS, OPTION
from model_scraper.signature.node_selectors import (
    After,
    Before,
    ClassPath,
    Heading,
    Icon,
    LinkText,
    Mark,
    NodeSelector,
    Paragraphs,
    Pinned,
    TagPath,
    TitleLink,
    steps_of,
)
from model_scraper.signature.record_selectors import NO_CLASS, RecordSelector, Step
from model_scraper.signature.splits import Split
from model_scraper.signature.value_selectors import IMAGE, LINK, ValueSelector
from model_scraper.spec.model import NOWHERE

_IS_HEADING = " or ".join(f"self::h{level}" for level in range(1, 7))
_SHOWN = "node()[normalize-space()]"
_HEADER_WORDS = 3
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_HAS_CLASS = re.compile(r"""has-class\(("[^"]*"|'[^']*')\)""")
_WORD = re.compile(r"[^\W\d_]{2,}")


def literal(text: str) -> str:
    """The text as XPath writes it. XPath has no control characters, so an exported spider drops them too."""
    text = _CONTROLS.sub(lambda match: " " * match[0].isspace(), text)
    if '"' not in text:
        return f'"{text}"'
    if "'" not in text:
        return f"'{text}'"
    return "concat(" + ", '\"', ".join(f'"{part}"' for part in text.split('"')) + ")"


def portable(xpath: str) -> str:
    """Without ``has-class``, as a spec needs it."""

    def spelled_out(match: re.Match[str]) -> str:
        return f'contains(concat(" ", normalize-space(@class), " "), {literal(f" {match[1][1:-1]} ")})'

    return _HAS_CLASS.sub(spelled_out, xpath)


def has_class(name: str) -> str:
    return "not(@class)" if name == NO_CLASS else f"has-class({literal(name)})"


def records_xpath(rule: RecordSelector, depth: int = 0) -> str:
    """To the rule's records; to their parents if it splits, and to their tables if it turns.

    With a ``depth``, from the record that lies that many steps down, and holds these.
    """
    if rule.xpath:
        return rule.xpath
    steps = [_step(step) for step in rule.path]
    words = header_test(rule.header)
    if words and (tables := [at for at, step in enumerate(rule.path) if step.tag == "table"]):
        steps[tables[-1]] += f"[{words}]"
    if rule.width and not rule.transposed and not rule.split:
        steps[-1] += "[td]" + (f"[not({words})]" if words else "")
    if rule.has and not rule.split:
        steps[-1] += f"[{holds(rule.has)}]"
    if rule.threaded:
        steps.append(f"descendant-or-self::{_step(rule.path[-1]._replace(nth=0))}")
    return "/".join(["." if depth else "", *steps[depth:]])


def holds(mark: tuple[str, str]) -> str:
    tag, name = mark
    return f".//{tag}" + (f"[{has_class(name)}]" if name else "")


def _step(step: Step) -> str:
    return (
        step.tag + (f"[{step.nth}]" if step.nth else "") + (f"[{has_class(step.name)}]" if step.name else "")
    )


def header_test(header: tuple[str, ...]) -> str:
    words = dict.fromkeys(found[-1] for cell in header if (found := _WORD.findall(cell)))
    longest = sorted(words, key=len, reverse=True)[:_HEADER_WORDS]
    return " and ".join(f"contains(., {literal(word)})" for word in words if word in longest)


def run_edges(split: Split) -> tuple[str, str]:
    """From the parent: the children that open a run, and those that stand between runs."""
    between = [_of_full_kind(kind) for kind in split.headings]
    if split.mode == "between":
        between.append(
            {
                "br": "br",
                "gap": "br[preceding-sibling::node()[self::* or normalize-space()][1][self::br]]",
                "blank": "hr | tr[not(normalize-space())] | *[self::p or self::div or self::li][not(*)]"
                "[not(normalize-space())]",
            }[split.key]
        )
    opens = (
        "" if split.mode != "at" else _of_shape(split.key) if _is_shape(split.key) else _of_class(split.key)
    )
    return opens, " | ".join(between)


def _is_shape(kind: str) -> bool:
    return re.fullmatch(r"[#\w-]+/[#\w-]*", kind) is not None


def _of_class(kind: str) -> str:
    tag, _, name = kind.partition(".")
    return "text()[normalize-space()]" if tag == TEXT else f"{tag}[{has_class(name or NO_CLASS)}]"


def _of_shape(kind: str) -> str:
    return kind.partition("/")[0] + _shape_test(kind)


def _shape_test(kind: str) -> str:
    holder = kind.partition("/")[2]
    cells, holder = holder[: len(holder) - len(tag := holder.lstrip("0123456789"))], tag
    if not holder:
        return "[not(normalize-space())]"
    parent = "ancestor::*[not(self::mark)][1]/self::"  # past a search's highlight
    first_text = f"[descendant::text()[normalize-space()][1]/{parent}{holder}]" if holder != TEXT else ""
    return (f"[count(*) = {cells}]" if cells else "") + first_text


def _of_full_kind(kind: str) -> str:
    by_class, _, by_shape = kind.partition(" ")
    return _of_class(by_class) + _shape_test(by_shape)


def value_xpath(address: ValueSelector) -> str:
    """From the record to the value's text, or to the attribute that holds it."""
    xpath, source = node_xpath(address.node), address.source
    if isinstance(address.node, Pinned) or not source:
        return xpath
    if source in ICONS:
        return f"{xpath}/option[@selected]" if source == OPTION else NOWHERE
    name = {LINK: "href", IMAGE: "src"}.get(source, source)
    step = f"@{name}" if re.fullmatch(r"[A-Za-z_][\w.-]*", name) else f"@*[name() = {literal(name)}]"
    return step if xpath == "." else f"{xpath}/{step}"


def node_xpath(selector: NodeSelector) -> str:
    """From the record to the node. A selector that XPath cannot say gives ``NOWHERE``."""
    match selector:
        case Paragraphs():
            return NOWHERE
        case TagPath(path):
            return _path(path, _of_tag)
        case ClassPath(path):
            return _path(path, _of_class)
        case Mark(tag, attribute, value):
            return _mark(tag, attribute, value)
        case LinkText(text):
            return f".//a[normalize-space() = {literal(text)}]"
        case TitleLink():
            return f".//a[normalize-space()][ancestor::*[{_IS_HEADING}] or .//*[{_IS_HEADING}]]"
        case After(label):
            return _beside("following-sibling", label)
        case Before(label):
            return _beside("preceding-sibling", label)
        case Icon(name):
            return _icon(name)
        case Heading(levels, kind, path):
            return _heading(levels, kind, path)
        case Pinned(xpath):
            return xpath
    return NOWHERE


def _path(path: str, step_of: Callable[[str], str]) -> str:
    places = {0: "", -1: "[last()]", -2: "[last() - 1]"}
    return "/".join(step_of(kind) + places.get(nth, f"[{nth}]") for kind, nth in steps_of(path)) or "."


def _of_tag(tag: str) -> str:
    return {TEXT: "text()[normalize-space()]", "td": "*"}.get(tag, tag)  # a cell may be a th


def _mark(tag: str, attribute: str, value: str) -> str:
    if attribute == "class":
        return f".//{tag}[{has_class(value)}]"
    return f".//{tag}" + (f"[@{attribute} = {literal(value)}]" if attribute else "")


def _beside(axis: str, label: str) -> str:
    text = 'translate(., "\u00a0", " ")' if " " in label else ""
    return f".//node()[normalize-space({text}) = {literal(label)}]/{axis}::{_SHOWN}[1]"


def _icon(names: str) -> str:
    """The icon's names are its classes, its tooltip or its picture's name, among others."""
    word = literal(max(reversed(names.split()), key=len))
    icon = f"*[not(normalize-space())][descendant-or-self::*/@*[contains(., {word})]]"
    return f".//{icon}/following-sibling::{_SHOWN}[1]"


def _heading(levels: int, kind: str, path: str) -> str:
    heading = "../" * levels + f"preceding-sibling::{_of_full_kind(kind)}[1]"
    return f"{heading}/{_path(path, _of_tag)}" if path else heading
