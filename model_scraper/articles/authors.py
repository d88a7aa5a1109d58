"""Who wrote an article: as its byline says, or as the page declares it."""

from __future__ import annotations

import re
from itertools import islice, pairwise

from model_scraper.articles import vocabulary
from model_scraper.articles.body import Body
from model_scraper.articles.credits import foot_lines, head_lines
from model_scraper.articles.lines import Line
from model_scraper.articles.phrases import without_by
from model_scraper.articles.survey import Survey
from model_scraper.document.nodes import Node
from model_scraper.document.titles import title_key
from model_scraper.values.dates import month_of

_BY = re.compile(rf"(?:^|[\d|·•●.,–—-] ?)(?:{vocabulary.BYLINE_WORDS})(?: ?[:：/] ?| |$)", re.IGNORECASE)
_OTHER_CREDIT = re.compile(rf"\b(?:{vocabulary.OTHER_CREDITS})\b", re.IGNORECASE)
_AFTER_NAMES = re.compile(
    r"[|·•●⋅@\d]| [-–—/] | (?:on|in|at)\b"
    rf"|(?i:\b(?:published|updated|posted|last|{vocabulary.OTHER_CREDITS})\b)"
)
_BETWEEN_NAMES = re.compile(
    rf" ?[,;、] ?(?:(?:{vocabulary.AND_WORDS}) )?|(?:^| )(?:{vocabulary.AND_WORDS})(?: |$)"
)
_REMARK = re.compile(r" ?\([^)]*\)?")
_JOB = re.compile(rf"\b(?:{vocabulary.JOB_WORDS})\b", re.IGNORECASE)
_MARK = re.compile(vocabulary.AUTHOR_NAMES, re.IGNORECASE)
_PROFILE = re.compile(rf"/(?:{vocabulary.PROFILE_PATHS})/[^/]")
_MOST_WORDS = 6  # of a name
_LONGEST_BYLINE = 8  # lines


def author_of(survey: Survey, body: Body | None) -> str | None:
    """The authors' names, with commas between. The site's own name is the last resort."""
    declared = next(filter(None, map(_declared_names, survey.metadata.authors)), [])
    head = head_lines(body) if body else []
    names, marked = _credited(head), _marked(survey, head)
    if declared and title_key(declared[0]) not in survey.metadata.sites and not _says_more(names, declared):
        names = declared
    if set(names) < set(marked):
        names = marked
    foot = foot_lines(body) if body else []
    return ", ".join(names or declared or _credited(foot) or _marked(survey, foot)) or None


def _declared_names(texts: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(_is_name, map(without_by, texts))))


def _says_more(credited: list[str], declared: list[str]) -> bool:
    """Templates declare the first author only, or the account that posted the article."""
    words = (title_key(word) for name in declared for word in name.split())
    shown = title_key("".join(credited))
    return len(credited) > len(declared) or (bool(shown) and not any(word in shown for word in words))


def _credited(lines: list[Line]) -> list[str]:
    """The names after the first "By". Each may have a line of its own."""
    for place, line in enumerate(lines):
        if not (by := _BY.search(line.text)):
            continue
        parts = [line.text[by.end() :]]
        for previous, following in pairwise(lines[place:]):
            if following.number < previous.number or not _goes_on(parts[-1], following.text):
                break
            parts.append(following.text)
        names = _names_in(" ".join(parts).strip())
        # "by ann" is a byline, and "by the river" is none.
        if names and not (names[0][0].islower() and (" " in names[0] or by.start())):
            return names
    return []


def _goes_on(names: str, following: str) -> bool:
    is_open = not names or names.endswith(",") or _BETWEEN_NAMES.fullmatch(names.rpartition(" ")[2])
    return bool(is_open or _BETWEEN_NAMES.match(following))


def _marked(survey: Survey, lines: list[Line]) -> list[str]:
    """The names in the first node that is marked as an author's, and in those that are set like it."""
    found: list[tuple[Node, list[str]]] = []
    for line in lines:
        if found and _OTHER_CREDIT.search(line.text):
            break
        if not _OTHER_CREDIT.match(line.text):
            named = ((node, _names_in(node.text)) for node in _author_nodes(survey, line))
            found += [(node, names) for node, names in named if names and _stands_alone(names[0])]
    alike = (names for node, names in found if _is_set_like(node, found[0][0]))
    return list(dict.fromkeys(name for names in alike for name in names))


def _author_nodes(survey: Survey, line: Line) -> list[Node]:
    """The innermost marked nodes in a line; else its own, if it has a marked wrapper or a portrait."""
    if inner := [node for node in line.nodes if node.is_element and node.has_text and _is_marked(node)]:
        return [node for node, following in pairwise(inner) if not node.holds(following)] + inner[-1:]
    wrappers = (node for node in islice(line.parent.lineage(), 3) if not survey.holds_headline(node))
    is_marked = any(_is_marked(node) and len(survey.numbers[node]) < _LONGEST_BYLINE for node in wrappers)
    beside = (node for other in survey.lines[line.number - 1 : line.number + 1] for node in other.nodes)
    portraits = (node.get("alt") or "" for node in beside)
    has_portrait = line.text.count(" ") in (1, 2) and any(line.text in alt for alt in portraits)
    return [line.parent] if len(survey.numbers[line.parent]) == 1 and (is_marked or has_portrait) else []


def _is_marked(node: Node) -> bool:
    names = (node.get(key) or "" for key in ("class", "rel", "itemprop", "data-testid"))
    return bool(_MARK.search(" ".join(names)) or _PROFILE.search(node.get("href") or ""))


def _is_set_like(node: Node, first: Node) -> bool:
    """Whether it is the first, or a link or a class's member beside it. A biography's lines are neither."""
    is_distinct = node.tag in ("a", "li") or bool(node.classes)
    return node is first or (is_distinct and (node.path, node.classes) == (first.path, first.classes))


def _stands_alone(name: str) -> bool:
    """Whether it reads as a name with no "By" before it: not as a label, a job title or initials."""
    first, _, last = name.rpartition(" ")
    is_label, is_initials = first and last.islower(), name.isupper() and len(name) < 3
    return not (is_label or is_initials or _JOB.fullmatch(last))


def _names_in(text: str) -> list[str]:
    """The names that a text opens with, up to a date or a job title."""
    text, *rest = _AFTER_NAMES.split(_REMARK.sub("", without_by(text[:300])), maxsplit=1)
    before, _, last = text.rstrip(" .").rpartition(" ")
    if rest and month_of(last):
        text = before
    names: list[str] = []
    for part in _BETWEEN_NAMES.split(text):
        name = part.strip(" ,:")
        if names and _JOB.search(name):
            break
        is_degree = bool(names) and name.isupper() and " " not in name
        if _is_name(name) and name.count(" ") < _MOST_WORDS and not is_degree:
            names.append(name)
    return list(dict.fromkeys(names))


def _is_name(text: str) -> bool:
    return 1 < len(text) <= 150 and "://" not in text and "@" not in text and any(map(str.isalpha, text))
