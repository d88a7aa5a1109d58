"""A browser button that sends the open page's address to the user's own Scrapyd."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from importlib.resources import files
from urllib.parse import quote

from scrapy.settings import Settings

from model_scraper.crawl.clipping.options import PREFIX, STORE, read_style
from model_scraper.crawl.errors import SetupError

DEFAULT_SCRAPYD = "http://localhost:6800"
DEFAULT_PROJECT = "model_scraper"
_SERVER = re.compile(r"https?://(?:[\w.-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?(?:/[^\s?#]*)?", re.IGNORECASE)
_LOGIN = re.compile(r"[^@]*:[^/@][^@]*@|[^@]*://[^@]*:[^@]*@")


def bookmarklet(
    scrapyd: str = DEFAULT_SCRAPYD,
    project: str = DEFAULT_PROJECT,
    settings: Mapping[str, object] | None = None,
) -> str:
    """The ``javascript:`` address to keep as a bookmark. ``settings`` go with each job.

    Every page on which it is pressed can read it, so it refuses to carry a password.
    """
    given = {name: str(value) for name, value in (settings or {}).items() if value is not None}
    if PREFIX + "PASSWORD" in given or _LOGIN.match(given.get(STORE, "")):
        raise SetupError(
            f"Pages can read a bookmarklet, so it holds no password:"
            f" set {PREFIX}PASSWORD in Scrapyd's environment."
        )
    read_style(Settings(given))
    fields = [
        ("project", project),
        ("spider", "article"),
        *(("setting", "=".join(pair)) for pair in given.items()),
    ]
    source = files(__package__).joinpath("bookmarklet.js").read_text(encoding="utf-8")
    function = " ".join(line.strip() for line in source.splitlines() if not line.strip().startswith("//"))
    script = f"void({function})({json.dumps(_endpoint(scrapyd))},{json.dumps(fields)})"
    return "javascript:" + quote(script, safe="()[]{},;:=/.!?*|$+-_")


def _endpoint(scrapyd: str) -> str:
    server = scrapyd.strip() if "://" in scrapyd else f"http://{scrapyd.strip()}"
    if not _SERVER.fullmatch(server):
        raise SetupError(
            f"Scrapyd's URL must look like {DEFAULT_SCRAPYD}, with no user or password:"
            " the browser asks for those."
        )
    return server.removesuffix("/schedule.json").rstrip("/") + "/schedule.json"
