"""Where documents go: a folder, WebDAV, or any of Scrapy's feed storages."""

from __future__ import annotations

import re
from copy import copy
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import SplitResult, quote, unquote, urlsplit

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.extensions.feedexport import FTPFeedStorage, GCSFeedStorage, S3FeedStorage
from scrapy.settings import Settings
from scrapy.utils.asyncio import run_in_thread
from scrapy.utils.defer import ensure_awaitable
from scrapy.utils.misc import build_from_crawler, load_object
from w3lib.url import file_uri_to_path

from model_scraper.crawl.clipping.ftp import Ftp
from model_scraper.crawl.clipping.options import PREFIX, STORE, ClipOptions
from model_scraper.crawl.clipping.webdav import WebDav
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.options import check_writable
from model_scraper.crawl.output.drafts import Draft
from model_scraper.crawl.scrapy_adapter import with_feed_mode

_SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+.-]+):/")
_WEBDAV = {
    "http": "http",
    "https": "https",
    "webdav": "http",
    "webdavs": "https",
    "dav": "http",
    "davs": "https",
}
_MEDIA_TYPES = {".html": "text/html; charset=utf-8", ".md": "text/markdown; charset=utf-8"}


class Store(Protocol):
    secrets: tuple[str, ...]

    def place(self, name: str) -> str:
        """Where a document of this name lies, without any password."""

    async def put(self, name: str, content: bytes) -> None: ...


class Folder:
    secrets: tuple[str, ...] = ()

    def __init__(self, path: Path) -> None:
        self._path = path.expanduser().absolute()
        check_writable(self._path / "document")

    def place(self, name: str) -> str:
        return str(self._path / name)

    async def put(self, name: str, content: bytes) -> None:
        """A folder that a cloud disk watches never shows half a document."""
        draft = Draft(self._path / name)
        try:
            draft.file.write(content)
            draft.publish()
        except OSError:
            draft.discard()
            raise


class _Remote:
    def __init__(self, parts: SplitResult, options: ClipOptions) -> None:
        self._scheme, self._host, self._path = (
            parts.scheme,
            parts.netloc.rpartition("@")[2],
            parts.path.rstrip("/"),
        )
        self.user = unquote(parts.username or "") or options.user
        self.password = unquote(parts.password or "") or options.password
        self.secrets = tuple(filter(None, [parts.password, quote(self.password, safe=""), self.password]))

    def place(self, name: str) -> str:
        return f"{self._scheme}://{self._host}{self._path}/{name}"


class WebDavStore(_Remote):
    def __init__(self, parts: SplitResult, options: ClipOptions, crawler: Crawler) -> None:
        super().__init__(parts, options)
        if self.password and not self.user:
            raise SetupError(f"The WebDAV store has a password but no user: set {PREFIX}USER.")
        origin = f"{_WEBDAV[self._scheme]}://{self._host}"
        timeout = crawler.settings.getfloat("DOWNLOAD_TIMEOUT")
        self._server = WebDav(origin, self._path, self.user, self.password, timeout)

    async def put(self, name: str, content: bytes) -> None:
        await run_in_thread(self._server.put, name, content, _MEDIA_TYPES[Path(name).suffix])


class FtpStore(_Remote):
    def __init__(self, parts: SplitResult, options: ClipOptions, crawler: Crawler) -> None:
        super().__init__(parts, options)
        self._server = Ftp(
            parts.hostname or "",
            parts.port or 21,
            unquote(self._path),
            self.user,
            self.password,
            timeout=crawler.settings.getfloat("DOWNLOAD_TIMEOUT"),
            active=crawler.settings.getbool("FEED_STORAGE_FTP_ACTIVE"),
            tls=self._scheme == "ftps",
        )

    async def put(self, name: str, content: bytes) -> None:
        await run_in_thread(self._server.put, name, content)


class ScrapyStore(_Remote):
    """S3, Google Cloud Storage, and whatever a project adds to ``FEED_STORAGES``."""

    def __init__(self, parts: SplitResult, options: ClipOptions, crawler: Crawler, storage: Any) -> None:
        super().__init__(parts, options)
        self._crawler, self._class, self._folder = crawler, storage, self._path
        self._login = f"{quote(self.user, safe='')}:{quote(self.password, safe='')}@" if self.user else ""
        if issubclass(storage, S3FeedStorage | GCSFeedStorage):
            # They decode nothing in a URI, so S3 gets its keys through the settings.
            self._folder, self._login = unquote(self._path), ""
            if "?" in self._folder or "#" in self._folder:
                raise SetupError(f"{STORE} cannot use a folder with ? or # in its name on {self._scheme}://.")
            self._crawler = copy(crawler)
            self._crawler.settings = Settings(crawler.settings.copy_to_dict())
            keys = {"AWS_ACCESS_KEY_ID": self.user, "AWS_SECRET_ACCESS_KEY": self.password}
            self._crawler.settings.update({name: key for name, key in keys.items() if key})
        try:
            self._storage("document")
        except NotConfigured as error:
            raise SetupError(f"{STORE} cannot use {self._scheme}://: {error}.") from None

    async def put(self, name: str, content: bytes) -> None:
        storage = self._storage(name)
        file = storage.open(self._crawler.spider)
        file.write(content)
        await ensure_awaitable(storage.store(file))

    def _storage(self, name: str) -> Any:
        uri = f"{self._scheme}://{self._login}{self._host}{self._folder}/{name}"
        options = with_feed_mode({}, overwrite=True)
        return build_from_crawler(self._class, self._crawler, uri, feed_options=options)


def open_store(options: ClipOptions, crawler: Crawler) -> Store:
    """No message repeats the store's address, which may hold a password."""
    found = _SCHEME.match(options.store)
    scheme = found[1].lower() if found else ""
    if scheme in ("", "file"):
        if re.match(r"[^/\\]{2,}:.*@", options.store) and not scheme:
            raise SetupError(f"{STORE} looks like a URL: begin it with https://.")
        return Folder(Path(file_uri_to_path(options.store) if scheme else options.store))
    storages = {name: cls for name, cls in crawler.settings.getwithbase("FEED_STORAGES").items() if cls}
    if scheme in _WEBDAV:
        return WebDavStore(split_address(options.store), options, crawler)
    if scheme in storages and scheme != "stdout":
        parts, storage = split_address(options.store), load_object(storages[scheme])
        if storage is FTPFeedStorage:
            return FtpStore(parts, options, crawler)
        return ScrapyStore(parts, options, crawler, storage)
    known = ", ".join(f"{name}://" for name in ["https", "http", *storages] if name not in ("", "stdout"))
    raise SetupError(f"{STORE} must be a folder or begin with one of {known}; {scheme}:// is not known.")


def split_address(address: str) -> SplitResult:
    try:
        parts = urlsplit(address)
        # Past the first slash, an "@" may be what is left of a password with a slash in it.
        ambiguous = (":" in parts.netloc and "@" in parts.path) or parts.query or parts.fragment
        if parts.hostname and parts.port != 0 and not ambiguous:
            return parts
    except ValueError:
        pass
    raise SetupError(
        f"{STORE} is not of the form scheme://host/folder. In a password or a folder's name, write / ? # @ as"
        f" %2F %3F %23 %40, or give the password in {PREFIX}PASSWORD."
    )
