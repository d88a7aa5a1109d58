"""Why a page gave nothing."""

from __future__ import annotations

import re
from dataclasses import dataclass
from http.client import responses

from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.spidermiddlewares.httperror import HttpError

from model_scraper.crawl.render.contract import rendering_of, shortfall
from model_scraper.wording import printable


@dataclass(frozen=True)
class Problem:
    cause: str  # a word for stats
    why: str

    @classmethod
    def of_status(cls, status: int) -> Problem | None:
        if 200 <= status < 300:
            return None
        verb = "blocked" if status in (401, 403, 407, 429, 451) else "the server answered"
        return cls(f"http_{status}", f"{verb} with {status} {responses.get(status, '')}".rstrip())

    @classmethod
    def of_error(cls, error: BaseException | None) -> Problem:
        if isinstance(error, HttpError) and (problem := cls.of_status(error.response.status)):
            return problem
        if isinstance(error, IgnoreRequest) and "robots.txt" in str(error):
            return cls("robots_txt", f"{error}; if the site is yours, pass -s ROBOTSTXT_OBEY=False")
        if isinstance(error, IgnoreRequest):
            return cls("ignored", str(error) or "it was filtered out")
        # Twisted's errors come wrapped in a list of failures.
        words = re.sub(r"^\[<twisted.*?: (.*?)\.?>.*", r"\1", str(error)) or type(error).__name__
        if tls := re.search(r"'SSL routines', '[^']*', '([^']+)'", str(error)):
            words = f"TLS error ({tls[1]}). If the site has no HTTPS, begin the URL with http://"
        return cls("download", f"the download failed: {words.rstrip('.')}")

    @classmethod
    def of_no_page(cls, response: Response) -> Problem:
        kind = (response.headers.get("Content-Type") or b"").decode("latin-1").partition(";")[0]
        return cls("not_html", "it is not a web page" + (f", but {printable(kind[:60])}" if kind else ""))

    def given(self, response: Response) -> Problem:
        """The deeper cause of an empty page, if there is one."""
        lack = rendering_of(response).lack and shortfall(response)
        needs_browser = Problem("needs_browser", f"{lack} ({self.why})") if lack else None
        return Problem.of_status(response.status) or needs_browser or self
