"""robots.txt and allowed_domains, for the URLs that a browser goes on to by itself."""

from __future__ import annotations

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.offsite import OffsiteMiddleware
from scrapy.downloadermiddlewares.robotstxt import RobotsTxtMiddleware
from scrapy.exceptions import IgnoreRequest
from scrapy.utils.httpobj import urlparse_cached

from model_scraper.crawl.list_state import ListState
from model_scraper.navigation.acts import LOOKS_LIKE_ACTION, url_acts


async def check_navigation(crawler: Crawler, source: Request, url: str) -> None:
    """Raise IgnoreRequest where the crawl's own middlewares would, for ``url`` as a link of ``source``."""
    if not url.startswith(("http:", "https:")):
        return
    if (state := ListState.of(source)) and state.parent and url_acts(url):
        raise IgnoreRequest(f"it leads to a URL that {LOOKS_LIKE_ACTION}")
    meta = {key: source.meta[key] for key in ("dont_obey_robotstxt",) if key in source.meta}
    headers = {"User-Agent": agent} if (agent := source.headers.get("User-Agent")) else {}
    target = Request(url, headers=headers, meta=meta)
    offsite = crawler.get_downloader_middleware(OffsiteMiddleware)
    leaves = urlparse_cached(target).hostname != urlparse_cached(source).hostname
    is_bound = leaves and not source.meta.get("allow_offsite")
    if is_bound and offsite and crawler.spider and not offsite.should_follow(target, crawler.spider):
        raise IgnoreRequest("it leads outside allowed_domains")
    if robots := crawler.get_downloader_middleware(RobotsTxtMiddleware):
        await robots.process_request(target)
