"""Just enough of WebDAV to put a file into a folder. It blocks, so call it in a thread.

It bypasses Scrapy's downloader, whose middlewares would hand the password to caches, proxies and logs.
"""

from __future__ import annotations

import posixpath
from urllib.error import HTTPError
from urllib.parse import quote, unquote
from urllib.request import Request, urlopen

from w3lib.http import basic_auth_header

_NO_PARENT = (404, 409)
_EXISTS = 405
_LOGIN_REFUSED = 401


class WebDav:
    def __init__(self, origin: str, folder: str, user: str, password: str, timeout: float) -> None:
        self._origin, self._timeout = origin, timeout
        self._folder = quote(unquote(folder), safe="/@").rstrip("/")
        self._headers = {"Authorization": basic_auth_header(user, password, "utf-8").decode()} if user else {}

    def put(self, name: str, content: bytes, media_type: str) -> None:
        """Missing folders are made. Any answer but success, a redirect too, raises HTTPError."""
        # A server may refuse a large upload by hanging up, so a request with no body goes first.
        try:
            self._send("PROPFIND", self._folder + "/", headers={"Depth": "0"})
        except HTTPError as error:
            if error.code == _LOGIN_REFUSED:
                raise
            if error.code in _NO_PARENT and self._folder:
                self._make(self._folder)
        self._send("PUT", f"{self._folder}/{quote(name)}", content, {"Content-Type": media_type})

    def _make(self, folder: str, with_parents: bool = True) -> None:
        try:
            self._send("MKCOL", folder + "/")
        except HTTPError as error:
            parent = posixpath.dirname(folder).rstrip("/")
            if error.code in _NO_PARENT and parent and with_parents:
                self._make(parent)
                self._make(folder, with_parents=False)
            elif error.code != _EXISTS:
                raise

    def _send(
        self, method: str, path: str, content: bytes | None = None, headers: dict[str, str] | None = None
    ) -> None:
        headers = self._headers | (headers or {})
        try:
            urlopen(
                Request(self._origin + path, content, headers, method=method), timeout=self._timeout
            ).close()
        except HTTPError as error:
            error.close()
            raise
