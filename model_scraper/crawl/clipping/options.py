"""The clipper's settings, read and checked once."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, fields
from pathlib import Path

from scrapy.settings import BaseSettings

from model_scraper.articles.style import Style, StyleError
from model_scraper.crawl.errors import SetupError

PREFIX = "MODEL_SCRAPER_CLIP_"
STORE = PREFIX + "STORE"
DEFAULT_STORE = "clips"
_DEFAULT_FALLBACK = "clips-unsent"


@dataclass(frozen=True)
class ClipOptions:
    store: str = field(repr=False)
    user: str
    password: str = field(repr=False)
    fallback: Path
    images: bool
    style: Style

    @classmethod
    def read(cls, settings: BaseSettings) -> ClipOptions:
        return cls(
            store=str(settings.get(STORE) or "").strip(),
            user=_secret(settings, "USER"),
            password=_secret(settings, "PASSWORD"),
            fallback=Path(settings.get(PREFIX + "FALLBACK") or _DEFAULT_FALLBACK).expanduser().absolute(),
            images=_images(settings),
            style=read_style(settings),
        )


def read_style(settings: BaseSettings) -> Style:
    try:
        return Style.read(**{item.name: settings.get(PREFIX + item.name.upper()) for item in fields(Style)})
    except StyleError as error:
        raise SetupError(f"{PREFIX}{error.field.upper()} {error.problem}.") from None


def _secret(settings: BaseSettings, name: str) -> str:
    """The environment keeps it off command lines, which Scrapyd logs."""
    return str(settings.get(PREFIX + name) or os.environ.get(PREFIX + name, ""))


def _images(settings: BaseSettings) -> bool:
    try:
        return settings.getbool(PREFIX + "IMAGES", True)
    except ValueError:
        raise SetupError(
            f"{PREFIX}IMAGES must be True or False, not {settings.get(PREFIX + 'IMAGES')!r}."
        ) from None
