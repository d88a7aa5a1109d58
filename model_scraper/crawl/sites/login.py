"""A user's own log-in: cookies and headers that go to the start page's origin, and nowhere else."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from dataclasses import dataclass, field
from http.cookiejar import Cookie
from pathlib import Path
from time import time
from typing import Any
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.cookies import CookiesMiddleware
from scrapy.exceptions import NotConfigured
from scrapy.http import Response
from scrapy.http.cookies import CookieJar
from scrapy.settings import BaseSettings

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.headers import StartSites, is_at_home
from model_scraper.crawl.options import PREFIX, texts
from model_scraper.crawl.origins import PUBLIC_HEADERS, origin_of
from model_scraper.crawl.sites.cookie_files import GivenCookie, cookies_in, read_cookies
from model_scraper.urls import host_of

logger = logging.getLogger(__name__)

LOGIN_ORDER = 710  # behind Scrapy's cookies, and ahead of the cache
_HEADER = re.compile(r"\s*([\w!#$%&'*+.^`|~-]+)\s*:\s*(.*?)\s*", re.ASCII)
_SHORTEST_SECRET = 8  # a shorter value is a word, such as a language, which any text may have


@dataclass(frozen=True)
class Login:
    cookies: tuple[GivenCookie, ...] = ()
    headers: dict[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def read(cls, settings: BaseSettings) -> Login:
        """Raises SetupError, which never shows what was given."""
        headers = dict(map(_header, texts(settings, "HEADER", ": ")))
        file = settings.get(f"{PREFIX}COOKIES")
        cookies = read_cookies(Path(file).expanduser()) if file else []
        for line in filter(None, [*texts(settings, "COOKIE", "="), headers.pop("Cookie", "")]):
            if (given := cookies_in(line)) is None:
                raise SetupError("write a cookie as NAME=VALUE. For a cookie file, use --cookies.")
            cookies += given
        return cls(tuple(cookies), headers)

    @property
    def private_headers(self) -> dict[str, str]:
        return {name: value for name, value in self.headers.items() if name.lower() not in PUBLIC_HEADERS}

    @property
    def secrets(self) -> list[str]:
        """The texts that must not be written anywhere, the longest first."""
        private = self.private_headers.values()
        values = {*(c.value for c in self.cookies), *private, *(text.rpartition(" ")[2] for text in private)}
        return sorted((value for value in values if len(value) >= _SHORTEST_SECRET), key=len, reverse=True)


class LoginMiddleware:
    """A request has the log-in only while it is being downloaded, so no queue, job or cache gets it."""

    def __init__(self, crawler: Crawler, login: Login) -> None:
        self._crawler, self._login, self._sites = crawler, login, StartSites(crawler)
        self._private = login.private_headers
        self._names = {cookie.name for cookie in login.cookies}
        self._own_jars: dict[Any, CookieJar] = defaultdict(CookieJar)  # where Scrapy keeps none
        self._filled: dict[tuple[int, str], bool] = {}  # by jar and origin: whether it got any cookie
        self._hosts: set[str] = set()  # that have been given cookies
        self._said: set[str] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> LoginMiddleware:
        login = Login.read(crawler.settings)
        if not (login.cookies or login.headers):
            raise NotConfigured
        return cls(crawler, login)

    def process_request(self, request: Request) -> None:
        if not request.url.startswith("http"):
            return
        is_start_site = self._sites.has(request)
        is_first_site = is_start_site and is_at_home(request.url, self._sites.first)
        for name, value in self._login.headers.items():
            if is_first_site or name not in self._private:
                request.headers[name] = value
        has_cookies = is_start_site and self._give_cookies(request, is_first_site)
        if not has_cookies:
            self._withhold_cookies(request)
        if has_cookies or (is_first_site and self._private):
            # The cache would keep the headers, and answer with pages from before the log-in.
            request.meta["dont_cache"] = True
        elif is_start_site and (self._private or self._login.cookies):
            self._warn_of_no_login(request)

    def process_response(self, request: Request, response: Response) -> Response:
        self._take_back(request)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        self._take_back(request)

    def _take_back(self, request: Request) -> None:
        for name, value in self._login.headers.items():
            if request.headers.get(name) == value.encode():
                del request.headers[name]
        if any(name in self._names for name, _ in _sent(request)):
            del request.headers["Cookie"]

    def _give_cookies(self, request: Request, is_first_site: bool) -> bool:
        """They go into the jar once, so that the site may renew them."""
        jar, host = self._jar(request), host_of(request.url)
        key = id(jar), origin_of(request.url)
        if key not in self._filled:
            own = [c for c in self._login.cookies if (c.is_for(host) if c.domain else is_first_site)]
            alive = [cookie for cookie in own if not 0 < cookie.expires < time()]
            for cookie in alive:
                jar.set_cookie(_for_jar(cookie, request.url))
            self._filled[key] = bool(alive)
        if self._filled[key]:
            self._hosts.add(host)
            request.headers.pop("Cookie", None)
            jar.add_cookie_header(request)
        return self._filled[key]

    def _withhold_cookies(self, request: Request) -> None:
        """A jar gives a host's cookies to its other ports and its subdomains too."""
        values, is_known_host = {c.value for c in self._login.cookies}, host_of(request.url) in self._hosts
        sent = _sent(request)
        kept = [f"{n}={v}" for n, v in sent if not (n in self._names and (is_known_host or v in values))]
        if len(kept) < len(sent):
            del request.headers["Cookie"]
            request.headers.update({"Cookie": "; ".join(kept)} if kept else {})

    def _jar(self, request: Request) -> CookieJar:
        scrapys = self._crawler.get_downloader_middleware(CookiesMiddleware)
        jars = scrapys.jars if scrapys and not request.meta.get("dont_merge_cookies") else self._own_jars
        return jars[request.meta.get("cookiejar")]

    def _warn_of_no_login(self, request: Request) -> None:
        if self._private or not all(cookie.domain for cookie in self._login.cookies):
            why = f"--cookie and --header are sent only to the first start URL's site, {self._sites.first}"
        else:
            why = "the cookie file has no valid cookie for that site"
        if why not in self._said:
            self._said.add(why)
            logger.warning("%s is fetched without your login: %s", origin_of(request.url), why)


def _header(line: str) -> tuple[str, str]:
    found = _HEADER.fullmatch(line)
    if found is None or not found[2].isprintable():
        raise SetupError("write a header as 'Name: value', on one line.")
    return found[1].title(), found[2]


def _sent(request: Request) -> list[tuple[str, str]]:
    pairs = (request.headers.get("Cookie") or b"").decode(errors="replace").split(";")
    return [(name.strip(), value) for name, sign, value in (pair.partition("=") for pair in pairs) if sign]


def _for_jar(cookie: GivenCookie, url: str) -> Cookie:
    host, has_subdomains = host_of(url), cookie.domain.startswith(".") and "." in host_of(url)
    # The standard library files a host without dots under "host.local".
    domain = cookie.domain if has_subdomains else host if "." in host else f"{host}.local"
    return Cookie(
        version=0,
        name=cookie.name,
        value=cookie.value,
        port=None,
        port_specified=False,
        domain=domain,
        domain_specified=has_subdomains,
        domain_initial_dot=has_subdomains,
        path=cookie.path,
        path_specified=True,
        secure=cookie.secure or urlsplit(url).scheme == "https",
        expires=None,
        discard=True,
        comment=None,
        comment_url=None,
        rest={},
    )
