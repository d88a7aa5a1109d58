"""The headline on the page."""

from __future__ import annotations

from difflib import SequenceMatcher

from model_scraper.articles.lines import Line
from model_scraper.document.flags import HEADINGS
from model_scraper.document.titles import LONGEST_TITLE, likeness, main_part, title_key

_PERFECT = 5  # an <h1> that repeats the title and is no link


def find_headline(lines: list[Line], titles: list[str]) -> Line | None:
    """The line that repeats a declared title, else the first <h1> that is no logo."""
    wanted = {title_key(form) for title in titles for form in (title, main_part(title))} - {""}
    starts = {main_part(title)[:10].casefold() for title in titles}
    best, best_score = None, 0.0
    for line in lines:
        if best_score == _PERFECT:
            break
        if 0 < len(line.text) <= LONGEST_TITLE and (
            line.tag in ("h1", "h2") or line.text[:10].casefold() in starts
        ):
            score = _headline_score(line, wanted)
            if score > best_score:
                best, best_score = line, score
    return best


def _headline_score(line: Line, wanted: set[str]) -> float:
    text = title_key(line.text)
    repeats_title = any(likeness(text, title) > 0.6 for title in wanted)
    is_h1 = "h1" in (line.tag, line.parent.parent and line.parent.parent.tag)
    linked = 2 * line.link_size > line.size
    if repeats_title:
        return 2 + 2 * is_h1 + (line.tag in HEADINGS) - 1.5 * linked
    if is_h1 and not linked:
        return 3.5 if line.size > 25 else 1
    return 0


def title_of(headline: Line | None, titles: list[str]) -> str | None:
    """The headline as the page shows it, unless it is short and no declared title bears it out."""
    if headline is not None:
        shown = title_key(headline.text)
        if not titles or headline.size > 25 or any(shown in title_key(title) for title in titles[:1]):
            return headline.text
    return main_part(titles[0]) if titles else None


def same_title(first: str | None, later: str | None) -> bool:
    """Whether a later page may belong to the same story: "Title (2)" and "Title, page 2" do."""
    if not first or not later:
        return True
    one, other = title_key(first), title_key(later)
    return SequenceMatcher(None, one, other).find_longest_match().size >= 0.7 * min(len(one), len(other))
