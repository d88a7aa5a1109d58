"""The spider's session (cookies, user agent, language, proxy), carried into the browser and back."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Container
from contextlib import suppress
from http.cookiejar import Cookie
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.cookies import CookiesMiddleware
from scrapy.utils.httpobj import urlparse_cached

from model_scraper.crawl.render.tabs import OUR_CONTEXT
from model_scraper.crawl.scrapy_adapter import header_texts


class Session:
    def __init__(self, crawler: Crawler, request: Request) -> None:
        self._crawler = crawler
        self._request = request
        self._headers = header_texts(request.headers)
        self._sent: set[tuple[str, str]] = set()
        jars = crawler.get_downloader_middleware(CookiesMiddleware)
        keeps_cookies = jars and not request.meta.get("dont_merge_cookies")
        self._jar = jars.jars[request.meta.get("cookiejar")] if jars and keeps_cookies else None

    def context(self, open_contexts: Container[str]) -> tuple[str, dict[str, Any]]:
        """The name and arguments of a browser context that only requests of this session share."""
        meta = self._request.meta
        arguments: dict[str, Any] = {
            "user_agent": self._headers.get("user-agent"),
            "extra_http_headers": {k: v for k, v in self._headers.items() if k == "accept-language"},
            "proxy": self._proxy(),
            "ignore_https_errors": not self._crawler.settings.getbool("DOWNLOAD_VERIFY_CERTIFICATES"),
            "service_workers": "block",
            "offline": self._request.url.startswith("file:"),
            **(meta.get("playwright_context_kwargs") or {}),
        }
        if name := meta.get("playwright_context"):
            return name, arguments
        ordinary = not (arguments["proxy"] or arguments["offline"]) and meta.get("cookiejar") is None
        if ordinary and "default" in open_contexts and "playwright_context_kwargs" not in meta:
            return "default", arguments  # where the user's own scrapy-playwright requests log in
        cookies = [meta.get("cookiejar")] if self._jar is not None else self._headers.get("cookie")
        return OUR_CONTEXT + hashlib.sha256(repr((arguments, cookies)).encode()).hexdigest()[:12], arguments

    def _proxy(self) -> dict[str, str] | None:
        server = self._request.meta.get("proxy")
        if not server:
            return None
        kind, _, secret = self._headers.get("proxy-authorization", "").partition(" ")
        if kind != "Basic":
            return {"server": server}
        encoding = self._crawler.settings.get("HTTPPROXY_AUTH_ENCODING")
        user, _, password = base64.b64decode(secret).decode(encoding).partition(":")
        return {"server": server, "username": user, "password": password}

    async def give_cookies(self, page: Page) -> None:
        cookies = self._cookies()
        self._sent = {(cookie["name"], cookie["value"]) for cookie in cookies}
        try:
            if cookies:
                await page.context.add_cookies(cookies)
        except PlaywrightError:
            for cookie in cookies:  # one that Chromium finds malformed must not cost the others
                with suppress(PlaywrightError):
                    await page.context.add_cookies([cookie])

    async def take_cookies(self, page: Page) -> list[str]:
        """Set-Cookie lines that give Scrapy the cookies which the page has set."""
        if self._jar is None or not page.url.startswith("http"):
            return []
        cookies = await page.context.cookies(page.url)
        return [
            _set_cookie(cookie) for cookie in cookies if (cookie["name"], cookie["value"]) not in self._sent
        ]

    def _cookies(self) -> list[Any]:
        """All of the site's, since its scripts ask other paths and subdomains than the page's."""
        url = urlparse_cached(self._request)
        if not url.hostname:
            return []
        if self._jar is None:
            pairs = (pair.strip().partition("=") for pair in self._headers.get("cookie", "").split(";"))
            root = f"{url.scheme}://{url.netloc}/"
            return [{"name": name, "value": value, "url": root} for name, _, value in pairs if name]
        site = url.hostname.removeprefix("www.")
        cookies = (_for_browser(cookie, url.hostname) for cookie in self._jar if not cookie.is_expired())
        return [
            cookie
            for cookie in cookies
            if f".{url.hostname}".endswith(cookie["domain"]) or f".{cookie['domain']}".endswith(f".{site}")
        ]


def _for_browser(cookie: Cookie, host: str) -> dict[str, Any]:
    # The standard library files a host without dots under "host.local".
    domain = host if cookie.domain.lstrip(".") in (f"{host}.local", "") else cookie.domain
    return {
        "name": cookie.name,
        "value": cookie.value or "",
        "domain": domain,
        "path": cookie.path or "/",
        "secure": cookie.secure,
    }


def _set_cookie(cookie: Any) -> str:
    domain = f"; Domain={cookie['domain']}" if cookie["domain"].startswith(".") else ""
    secure = "; Secure" if cookie["secure"] else ""
    return f"{cookie['name']}={cookie['value']}; Path={cookie['path']}{domain}{secure}"
