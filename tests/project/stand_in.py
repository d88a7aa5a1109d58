"""A loopback site that stands in for any host, since a stored address cannot know the site's port."""

from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler


class Handler(HTTP11DownloadHandler):
    def __init__(self, crawler):
        super().__init__(crawler)
        self._site = crawler.settings["STAND_IN"]

    async def download_request(self, request):
        target = request.url.split("/", 3)[3]
        response = await super().download_request(request.replace(url=f"{self._site}/{target}"))
        return response.replace(url=request.url)
