"""A question with the answers that it allows, and the reading of a reply."""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar

from model_scraper.confidence import ExtractionWarning

Llm: TypeAlias = Callable[[str], str]
Candidate = TypeVar("Candidate")

_LONGEST_REPLY = 20_000  # of a longer one only the end is read, since a model reasons first
_MOST_COLUMNS = 4  # for one attribute
_OBJECT_START = re.compile(r'\{\s*"(?:list|columns)"')


class Unanswered(Exception):
    """The reply was late, refused or unreadable. The message says which, and never quotes it."""


@dataclass(frozen=True)
class Answer(Generic[Candidate]):
    list: int | None  # which of those on offer, from 0
    columns: dict[str, Candidate | None]  # an attribute that the reply did not settle is left out
    fallbacks: Mapping[str, Sequence[Candidate]] = field(default_factory=dict)  # for its column's gaps
    groups: Mapping[str, bool] = field(
        default_factory=dict
    )  # whether each that was offered belongs to the list


@dataclass(frozen=True)
class Question(Generic[Candidate]):
    text: str
    layout: str  # the same for a site's pages that are built alike
    # For each list on offer and each attribute, what the numbers in the text stand for.
    allowed: Sequence[Mapping[str, Mapping[int, Candidate]]]
    groups: Sequence[str] = ()  # the letters of further entries that may belong to the first list

    def read(self, reply: object) -> Answer[Candidate]:
        """Return what the reply chose, or raise ``Unanswered``."""
        if not isinstance(reply, str) or not reply.strip():
            raise Unanswered("its answer is empty")
        for data in _objects_in(reply[-_LONGEST_REPLY:]):
            if answer := self._answer(data):
                return answer
        raise Unanswered("its answer names none of the columns it was shown")

    def _answer(self, data: dict[str, Any]) -> Answer[Candidate] | None:
        said = data.get("list", 1)
        if said is None:
            return Answer(None, {})
        number, chosen = _number(said), data.get("columns")
        if not (1 <= number <= len(self.allowed) and isinstance(chosen, dict)):
            return None
        columns: dict[str, Candidate | None] = {}
        fallbacks: dict[str, list[Candidate]] = {}
        for key, offered in self.allowed[number - 1].items():
            if key in chosen and chosen[key] in (None, []):
                columns[key] = None
            elif named := [offered[at] for at in _numbers(chosen.get(key)) if at in offered]:
                columns[key], fallbacks[key] = named[0], named[1:]
        also = data.get("also") if number == 1 else None
        groups = {letter: letter in also for letter in self.groups} if isinstance(also, list) else {}
        return Answer(number - 1, columns, fallbacks, groups) if columns else None


def checked(llm: object) -> None:
    """Refuse an ``llm`` that is no function, also on a page that would not ask."""
    if llm is not None and not callable(llm):
        raise TypeError(f"llm must be a function from a question to an answer, not {type(llm).__name__}")


def ask(llm: Llm, question: Question[Candidate]) -> Answer[Candidate] | None:
    """Return the answer, or None with a warning."""
    try:
        return question.read(llm(question.text))
    except Unanswered as error:
        why = str(error)
    except Exception as error:  # its message may hold a key
        why = f"it raised {type(error).__name__}"
    warnings.warn(f"the language model did not choose: {why}", ExtractionWarning, stacklevel=2)
    return None


def _objects_in(reply: str) -> Iterator[dict[str, Any]]:
    """Yield the JSON objects that may be answers, the last first. Models wrap them in prose and fences."""
    for start in reversed([*_OBJECT_START.finditer(reply)][-10:]):
        try:
            yield json.JSONDecoder().raw_decode(reply, start.start())[0]
        except (ValueError, RecursionError):
            continue


def _numbers(said: object) -> list[int]:
    return [*dict.fromkeys(map(_number, said[:_MOST_COLUMNS] if isinstance(said, list) else [said]))]


def _number(said: object) -> int:
    """Return the number that was given as such or as text, or 0, which nothing has."""
    return int(str(said)) if re.fullmatch(r"[0-9]{1,6}", str(said)) else 0
