"""The package's data files, which may lie in a zipped egg."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from model_scraper.words.text import fold

DATA = files("model_scraper.words") / "data"
_JOINTS = re.compile(r"[-'](?<=\S.)")


def entries(text: str) -> Iterator[tuple[str, str]]:
    """The head and the body of each `head: body` line. A phrase in the body is folded into one word."""
    for line in text.splitlines():
        if line and not line.startswith(";"):
            head, _, body = line.partition(":")
            yield head, _JOINTS.sub("", fold(body))


@cache
def word_lists(name: str) -> dict[str, frozenset[str]]:
    """The lists of a data file, by their heads."""
    text = (DATA / f"{name}.txt").read_text(encoding="utf-8")
    return {head: frozenset(body.split()) for head, body in entries(text)}


def grammar() -> dict[str, frozenset[str]]:
    """Function words, prepositions, class names that mean little, and English words of the web."""
    return word_lists("grammar")
