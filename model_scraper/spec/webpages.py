"""Start pages: a URL stays as it is, and a saved page becomes a file: URL."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path

from model_scraper.spec.errors import SpecError, at, quoted, unknown
from model_scraper.spec.format import WebpageKeys
from model_scraper.spec.model import Webpage
from model_scraper.urls import host_of

SCHEMES = ("https", "http", "file")


def compile_webpages(pages: list[WebpageKeys], folder: Callable[[], Path]) -> tuple[Webpage, ...]:
    webpages = []
    for index, page in enumerate(pages):
        with at(index, "url"):
            webpages.append(Webpage(_url(page.url.strip(), folder), page.output))
    return tuple(webpages)


def _url(address: str, folder: Callable[[], Path]) -> str:
    if scheme := re.match(r"(\w{2,}):/", address):
        if scheme[1].lower() not in SCHEMES:
            raise SpecError(unknown("scheme", scheme[1], SCHEMES))
        if not host_of(address):
            raise SpecError(f"{quoted(address)} has no host.")
        return address
    # os.path, since pathlib raises on a name that the system cannot hold.
    path = folder() / address.replace("\\", "/")
    if not os.path.isfile(path):  # noqa: PTH113
        raise SpecError(f"there is no saved page {path}. A URL starts with https://.")
    return path.resolve().as_uri()
