"""The spider's session (cookies, user agent, language, proxy), carried into the browser and back."""

from __future__ import annotations

import base64
import hashlib
from contextlib import suppress
from email.utils import formatdate
from http.cookiejar import Cookie
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.cookies import CookiesMiddleware
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached

from model_scraper.crawl.render.tabs import OUR_CONTEXT
from model_scraper.crawl.scrapy_adapter import header_texts

_LAST_SECOND = 253_402_300_799  # of the year 9999; Playwright refuses a later one


class Session:
    def __init__(self, crawler: Crawler, request: Request) -> None:
        self._crawler = crawler
        self._request = request
        self._headers = header_texts(request.headers)
        self._sent: set[tuple[str, str]] = set()
        jars = crawler.get_downloader_middleware(CookiesMiddleware)
        keeps_cookies = jars and not request.meta.get("dont_merge_cookies")
        self._jar = jars.jars[request.meta.get("cookiejar")] if jars and keeps_cookies else None

    def context(self, has_default: bool) -> tuple[str, dict[str, Any]]:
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
        if ordinary and has_default and "playwright_context_kwargs" not in meta:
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

    async def take_cookies(self, page: Page) -> None:
        """Give Scrapy the cookies that the page has set, each for its own host: the page may have moved."""
        for url in dict.fromkeys([self._request.url, page.url]):
            if self._jar is not None and url.startswith("http"):
                cookies = await page.context.cookies(url)
                lines = [_set_cookie(c) for c in cookies if (c["name"], c["value"]) not in self._sent]
                if lines:
                    self._jar.extract_cookies(Response(url, headers={"Set-Cookie": lines}), Request(url))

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
    rest = {name.lower(): value for name, value in vars(cookie)["_rest"].items()}  # no other way ignores case
    same_site = str(rest.get("samesite")).title()
    is_valid = "samesite" in rest and (
        same_site in ("Strict", "Lax") or (same_site == "None" and cookie.secure)
    )
    return {
        "name": cookie.name,
        "value": cookie.value or "",
        "domain": domain,
        "path": cookie.path or "/",
        "secure": cookie.secure,
        "httpOnly": "httponly" in rest,
        **({"sameSite": same_site} if is_valid else {}),
        **({"expires": min(cookie.expires, _LAST_SECOND)} if cookie.expires else {}),
    }


def _set_cookie(cookie: Any) -> str:
    attributes = {
        f"Domain={cookie['domain']}": cookie["domain"].startswith("."),
        f"Expires={formatdate(cookie['expires'], usegmt=True)}": cookie["expires"] > 0,
        "Secure": cookie["secure"],
        "HttpOnly": cookie["httpOnly"],
        f"SameSite={cookie['sameSite']}": cookie["sameSite"] != "Lax",  # which Chromium also says of none
    }
    held = [attribute for attribute, holds in attributes.items() if holds]
    return "; ".join([f"{cookie['name']}={cookie['value']}", f"Path={cookie['path']}", *held])
