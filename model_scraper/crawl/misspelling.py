"""A warning for a setting that looks like one of ours and is not, which Scrapy would ignore in silence."""

from __future__ import annotations

import logging

from scrapy.settings import BaseSettings

from model_scraper.crawl.options import PREFIX
from model_scraper.spec.errors import nearest

logger = logging.getLogger(__name__)

NAMES = """
    MAX_PAGES SCOPE QUERY COOKIE COOKIES HEADER MIN_CONFIDENCE PROVENANCE SIGNATURES STRICT_SIGNATURES
    SEEN MARK_CHANGES LLM LLM_TIMEOUT LLM_MAX_QUESTIONS MAX_DELAY RUN
    RENDER BROWSER RENDER_TABS RENDER_WAIT RENDER_TIMEOUT RENDER_MAX_STEPS RENDER_MEDIA
    CLIP_STORE CLIP_USER CLIP_PASSWORD CLIP_FALLBACK CLIP_FORMAT CLIP_WIDTH CLIP_FONT CLIP_FONT_SIZE
    CLIP_ALIGN CLIP_IMAGES
""".split()  # noqa: SIM905


def warn_of_unknown_settings(settings: BaseSettings) -> None:
    for name in settings:
        if not (isinstance(name, str) and name.upper().startswith(PREFIX)):
            continue
        if name.removeprefix(PREFIX) not in NAMES:
            meant = nearest(name.upper().removeprefix(PREFIX), NAMES)
            guess = f" Did you mean {PREFIX}{meant}?" if meant else ""
            logger.warning("model-scraper has no setting %s, so it is ignored.%s", name, guess)
