"""Check the values given with -s, which Scrapy would meet later with a traceback."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from scrapy.settings import BaseSettings, default_settings

from model_scraper.crawl.errors import SetupError

_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "WARN", "ERROR", "CRITICAL", "FATAL", "NOTSET")
# By the type of a setting's default: how Scrapy reads it, and what it must be.
_READERS: dict[type, tuple[Callable[[BaseSettings, str], object], str]] = {
    bool: (BaseSettings.getbool, "True or False"),
    int: (BaseSettings.getfloat, "a number"),
    float: (BaseSettings.getfloat, "a number"),
    dict: (BaseSettings.getdict, 'a JSON object, such as {"key": "value"}'),
}


def check_values(given: Mapping[str, Any]) -> None:
    settings = BaseSettings(dict(given))
    if (level := given.get("LOG_LEVEL", "INFO")) not in _LOG_LEVELS:
        raise SetupError(f"LOG_LEVEL must be DEBUG, INFO, WARNING, ERROR or CRITICAL, not {level!r}.")
    if (log := given.get("LOG_FILE")) and not Path(log).parent.is_dir():
        raise SetupError(f"LOG_FILE cannot be written: there is no folder {Path(log).parent}.")
    for name, value in given.items():
        kind = type(getattr(default_settings, name, None))
        if value and kind in _READERS:
            read, expected = _READERS[kind]
            try:
                read(settings, name)
            except (ValueError, TypeError):
                # An object may hold headers, and so a secret.
                wrong = "" if kind is dict else f", not {value!r}"
                raise SetupError(f"{name} must be {expected}{wrong}.") from None
