"""Our settings, read and checked once."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

from scrapy.settings import BaseSettings

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.render.contract import MODES, Mode
from model_scraper.signature import LEVELS, Confidence

Word = TypeVar("Word", bound=str)
PREFIX = "MODEL_SCRAPER_"
Scope = Literal["list", "site"]
SCOPES: tuple[Scope, ...] = ("list", "site")


@dataclass(frozen=True)
class Options:
    max_pages: int | None
    render: Mode
    min_confidence: Confidence
    provenance: bool
    signatures: Path | None
    strict_signatures: bool
    seen: Path | None
    mark_changes: bool
    run: str
    scope: Scope
    queries: tuple[str, ...]
    llm: str
    llm_timeout: int
    llm_max_questions: int

    @classmethod
    def read(cls, settings: BaseSettings) -> Options:
        options = cls(
            max_pages=_count(settings, "MAX_PAGES"),
            render=_choice(settings, "RENDER", MODES),
            min_confidence=_choice(settings, "MIN_CONFIDENCE", LEVELS),
            provenance=_flag(settings, "PROVENANCE"),
            signatures=_path(settings, "SIGNATURES"),
            strict_signatures=_flag(settings, "STRICT_SIGNATURES"),
            seen=_path(settings, "SEEN"),
            mark_changes=_flag(settings, "MARK_CHANGES"),
            run=_text(settings, "RUN"),
            scope=_choice(settings, "SCOPE", SCOPES),
            queries=tuple(dict.fromkeys(texts(settings, "QUERY"))),
            llm=_text(settings, "LLM"),
            llm_timeout=_count(settings, "LLM_TIMEOUT") or 60,
            llm_max_questions=_count(settings, "LLM_MAX_QUESTIONS") or 100,
        )
        longest_delay(settings)
        if settings.get(f"{PREFIX}QUERY") and not options.queries:
            raise SetupError(f"{_named('QUERY')} has no words to search for.")
        if options.strict_signatures and not options.signatures:
            raise SetupError(
                f"{PREFIX}STRICT_SIGNATURES needs a signatures file: set {_named('SIGNATURES')}."
            )
        if options.mark_changes and not options.seen:
            raise SetupError(
                f"{PREFIX}MARK_CHANGES needs a seen file: give --seen FILE, or set {_named('SEEN')}."
            )
        if not re.fullmatch(r"[\w.+-]*", options.run):
            raise SetupError(
                f"{_named('RUN')} may have only letters, digits and . _ + -, not {options.run!r}."
            )
        return options

    @property
    def shaping_records(self) -> list[str]:
        """Of the settings that decide which records come and with which fields, those that are on."""
        values = {"SEEN": self.seen, "MARK_CHANGES": self.mark_changes, "PROVENANCE": self.provenance}
        names = [PREFIX + name for name, value in values.items() if value]
        scope = [f"{PREFIX}SCOPE=site"] if self.scope == "site" else []
        return [*names, *scope, *(f"{PREFIX}QUERY={words}" for words in self.queries)]


# The `model` spider's arguments that stand for a setting.
ARGUMENTS = {
    name: PREFIX + name.upper()
    for name in "max_pages render signatures seen run llm scope query cookie cookies header".split()  # noqa: SIM905
}


def longest_delay(settings: BaseSettings) -> int:
    """Return the most seconds that a site may make us wait."""
    return _count(settings, "MAX_DELAY") or 120


def texts(settings: BaseSettings, name: str, joint: str = " ") -> list[str]:
    """Return the values of a setting that may have several: a list, a dict, JSON text of one, or lines."""
    value = settings.get(PREFIX + name)
    if isinstance(value, str) and value.lstrip().startswith(('["', '{"')):
        with suppress(ValueError):
            value = json.loads(value)
    if isinstance(value, Mapping):
        value = [f"{key}{joint}{inner}" for key, inner in value.items()]
    entries = value if isinstance(value, list | tuple) else _text(settings, name).splitlines()
    return [text for entry in entries if (text := str(entry).strip())]


def _named(name: str) -> str:
    return PREFIX + name + (f" (-a {name.lower()}=)" if name.lower() in ARGUMENTS else "")


def _text(settings: BaseSettings, name: str) -> str:
    value = settings.get(PREFIX + name)
    return "" if value is None else str(value).strip()


def _count(settings: BaseSettings, name: str) -> int | None:
    text = _text(settings, name)
    if text and not re.fullmatch("0*[1-9][0-9]{0,17}", text):
        raise SetupError(f"{_named(name)} must be a whole number of 1 or more, not {text!r}.")
    return int(text) if text else None


def _choice(settings: BaseSettings, name: str, words: Sequence[Word]) -> Word:
    """The first word is the default."""
    text = _text(settings, name).lower() or words[0]
    for word in words:
        if word == text:
            return word
    raise SetupError(f"{_named(name)} must be one of {', '.join(words)}, not {text!r}.")


def _flag(settings: BaseSettings, name: str) -> bool:
    try:
        return settings.getbool(PREFIX + name)
    except ValueError:
        raise SetupError(f"{_named(name)} must be True or False, not {_text(settings, name)!r}.") from None


def _path(settings: BaseSettings, name: str) -> Path | None:
    text = _text(settings, name)
    return Path(text).expanduser().resolve() if text else None


def check_writable(path: Path) -> None:
    """Refuse now what would otherwise fail when the crawl is over."""
    if path.is_dir():
        raise SetupError(f"{path} is a folder; name a file.")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise SetupError(f"{path} cannot be written: {folder} is not a folder that you may write to.")
