"""The settings of rendering."""

from __future__ import annotations

import math
from dataclasses import dataclass

from scrapy.settings import BaseSettings

STATS = "model_scraper/render/"


@dataclass(frozen=True)
class RenderOptions:
    browser: str
    timeout: float
    wait: float
    max_steps: int
    tabs: int
    media: bool

    @classmethod
    def of(cls, settings: BaseSettings) -> RenderOptions:
        return cls(
            browser=str(settings.get("MODEL_SCRAPER_BROWSER") or ""),
            timeout=_number(settings, "MODEL_SCRAPER_RENDER_TIMEOUT", default=30, least=1),
            wait=_number(settings, "MODEL_SCRAPER_RENDER_WAIT", default=10, least=1),
            max_steps=int(_number(settings, "MODEL_SCRAPER_RENDER_MAX_STEPS", default=100, least=0)),
            tabs=int(_number(settings, "MODEL_SCRAPER_RENDER_TABS", default=8, least=1)),
            media=_switch(settings, "MODEL_SCRAPER_RENDER_MEDIA"),
        )


def _number(settings: BaseSettings, name: str, default: float, least: float) -> float:
    try:
        value = settings.getfloat(name, default)
    except (TypeError, ValueError):
        value = math.nan
    if not least <= value < math.inf:
        raise ValueError(f"{name} must be a number, {least} or more, not {settings[name]!r}")
    return value


def _switch(settings: BaseSettings, name: str) -> bool:
    try:
        return settings.getbool(name)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be True or False, not {settings[name]!r}") from None
