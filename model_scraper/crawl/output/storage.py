"""Local feeds for our own spiders: a failed or empty crawl leaves the last good file as it was."""

from __future__ import annotations

import socket
from itertools import count
from pathlib import Path
from typing import IO, Any

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FileFeedStorage

from model_scraper.crawl.component import run_of
from model_scraper.crawl.outcomes import broke_off, ended_as_asked
from model_scraper.crawl.output.drafts import Draft, holds_something


class CarefulFileStorage(FileFeedStorage):
    crawler: Crawler
    draft: Draft | None = None
    kept_earlier = False

    @classmethod
    def from_crawler(cls, crawler: Crawler, uri: str, *, feed_options: dict[str, Any]) -> CarefulFileStorage:
        storage = cls(uri, feed_options=feed_options)
        storage.crawler = crawler
        return storage

    def open(self, spider: Spider) -> IO[bytes]:
        if self.write_mode == "wb":
            self._avoid_this_runs_files()
            if holds_something(Path(self.path)):
                self.draft = Draft(Path(self.path))
                return self.draft.file
        return super().open(spider)

    def store(self, file: IO[bytes]) -> None:
        if self.draft:
            self.kept_earlier = not self.draft.conclude(self._found_anything(), self._is_complete())
        else:
            file.close()

    def _is_complete(self) -> bool:
        reason = self.crawler.stats.get_value("finish_reason", "finished")  # a batch is stored before the end
        run = run_of(self.crawler)
        return ended_as_asked(reason) and not (run and broke_off(run.ending.outcomes or ()))

    def _found_anything(self) -> bool:
        """Records that `seen` filters out count: "nothing new" is a result."""
        stats = self.crawler.stats
        return bool(stats.get_value("item_scraped_count") or stats.get_value("model_scraper/seen/unchanged"))

    def _avoid_this_runs_files(self) -> None:
        """A file that this run has written before holds records that will not come again."""
        run, path = run_of(self.crawler), Path(self.path).absolute()
        if run is None or not run.store.lasting or (path.exists() and not path.is_file()):
            return
        for number in count(1):
            numbered = path.with_stem(f"{path.stem}-{number}") if number > 1 else path
            if run.store.claim("feeds", [f"{socket.gethostname()}:{numbered}"], run.worker)[0]:
                self.path = str(numbered)
                return
