"""One readable document for each item that holds an article."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Mapping
from typing import Any

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from model_scraper.articles.saved import SavedArticle
from model_scraper.crawl.clipping.options import STORE, ClipOptions
from model_scraper.crawl.clipping.stores import Folder, open_store
from model_scraper.crawl.page_files import PageFiles

logger = logging.getLogger(__name__)

_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 30  # seconds
_PICTURES_SECONDS = 300
_REFUSED = (401, 403)  # asking again would only lock the account


class Clip(dict[str, Any]):
    """The `article` spider's item: an article's keys, ``notice``, and ``document`` for the pipeline."""

    source = ""  # the address that was fetched, where "url" is the canonical one
    is_read = True  # no page of it failed to arrive
    is_stored = False  # its document reached the store, and not just the fallback folder


class DocumentPipeline:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._options = ClipOptions.read(crawler.settings)
        self._store = open_store(self._options, crawler)
        self._fallback = None if isinstance(self._store, Folder) else Folder(self._options.fallback)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> DocumentPipeline:
        if not crawler.settings.get(STORE):
            raise NotConfigured(f"{STORE} is not set")
        return cls(crawler)

    async def process_item(self, item: Any) -> Any:
        fields = ItemAdapter(item)
        clip = item if isinstance(item, Clip) else Clip()
        if clip is item or _holds_article(fields):
            document = SavedArticle.of(fields, clip.get("notice") or "")
            name = document.file_name(self._options.style)
            content = await self._content(document, clip.source or document.url)
            clip.is_stored = await self._upload(name, content)
            clip["document"] = self._store.place(name) if clip.is_stored else await self._keep(name, content)
        return item

    async def _content(self, document: SavedArticle, source: str) -> bytes:
        if self._options.style.format == "markdown":
            return document.markdown().encode()
        addresses = document.pictures if self._options.images else []
        pictures = await PageFiles(self._crawler, source, _PICTURES_SECONDS).pictures(addresses)
        self._count("images", len(pictures))
        self._count("images_missed", len(addresses) - len(pictures))
        return document.html(self._options.style, pictures).encode()

    async def _upload(self, name: str, content: bytes) -> bool:
        retries = self._crawler.settings.getint("RETRY_TIMES")
        for attempt in range(max(0, retries) + 1):
            if attempt:
                self._count("retries")
                await asyncio.sleep(min(_FIRST_PAUSE * 2 ** (attempt - 1), _LONGEST_PAUSE))
            try:
                await self._store.put(name, content)
            except Exception as error:  # each storage's library has errors of its own
                failure = self._described(error)
                if isinstance(error, PermissionError) or getattr(error, "code", None) in _REFUSED:
                    break
            else:
                self._count("saved")
                logger.info("Saved %s", self._store.place(name))
                return True
        self._count("failed")
        logger.error("Could not save %s: %s", self._store.place(name), failure)
        return False

    async def _keep(self, name: str, content: bytes) -> str | None:
        try:
            folder = self._fallback or Folder(self._options.fallback)
            await folder.put(name, content)
        except (OSError, ValueError) as error:
            logger.error("Could not save %s locally either: %s", name, error)
            return None
        self._count("kept_locally")
        logger.error("Saved it locally instead, as %s", folder.place(name))
        return folder.place(name)

    def _described(self, error: Exception) -> str:
        """A server or a library may repeat the password."""
        text = f"{type(error).__name__}: {error}"
        for secret in self._store.secrets:
            text = text.replace(secret, "***")
        return text

    def _count(self, name: str, amount: int = 1) -> None:
        if amount:
            self._crawler.stats.inc_value(f"model_scraper/clip/{name}", amount)


def _holds_article(fields: Mapping[str, Any]) -> bool:
    return all(isinstance(fields.get(key), str) and fields[key] for key in ("text", "html"))
