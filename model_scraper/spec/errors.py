"""How a bad spec is refused."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

LONGEST_QUOTE = 60


class SpecError(ValueError):
    """A mistake in a spec: the file (`source`), the `place` in it, and the `problem`."""

    def __init__(self, problem: str, place: str = "", source: str = "") -> None:
        super().__init__(problem, place, source)
        self.problem = problem
        self.place = place
        self.source = source

    def __str__(self) -> str:
        return ": ".join(part for part in (self.source, self.place, self.problem) if part)


@contextmanager
def at(*steps: str | int) -> Iterator[None]:
    """Put these keys and indexes before the place of any error raised inside."""
    try:
        yield
    except SpecError as error:
        raise SpecError(error.problem, place_of([*steps, error.place]), error.source) from None


def place_of(steps: Iterable[str | int]) -> str:
    parts = (f"[{step}]" if isinstance(step, int) else step for step in steps)
    return ".".join(filter(None, parts)).replace(".[", "[")


def quoted(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"


def nearest(word: str, allowed: Iterable[str], cutoff: float = 0.6) -> str | None:
    folded = {choice.casefold(): choice for choice in allowed}
    matches = get_close_matches(word.casefold(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def unknown(what: str, word: str, allowed: Iterable[str], guess: str | None = None) -> str:
    """Say that `word` is no known `what`, what was probably meant, and what is allowed."""
    choices = list(allowed)
    guess = guess or nearest(word, choices)
    suggestion = f" Did you mean {quoted(guess)}?" if guess else ""
    return f"unknown {what} {quoted(word)}.{suggestion} Allowed: {', '.join(choices) or 'none here'}."
