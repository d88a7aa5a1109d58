"""Feed storages that never put worse data in the place of good."""

from __future__ import annotations

import logging
import shutil
import socket
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO, Any, Literal
from urllib.parse import urlsplit

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FileFeedStorage
from scrapy.utils.misc import build_from_crawler, load_object

from model_scraper.crawl.outcomes import Outcome
from model_scraper.crawl.output.census import share_of
from model_scraper.crawl.output.database import DatabaseDraft
from model_scraper.crawl.output.delivery import Delivery, count_of
from model_scraper.crawl.output.drafts import Draft, holds_something
from model_scraper.crawl.output.feeds import local_path
from model_scraper.crawl.output.formats import SQLITE, TABLE_EXPORTERS
from model_scraper.crawl.output.outputs import EARLIER_OPTION, PATH_OPTION, SCHEME, TABLE_OPTION, Outputs
from model_scraper.crawl.run import Run
from model_scraper.crawl.scrapy_adapter import feed_mode

logger = logging.getLogger(__name__)

ENOUGH = 0.8  # of an earlier file, where most lists are whole; of the lists, where the file cannot be read

Verdict = Literal["whole", "unused", "empty", "unfinished", "to be resumed", "broke off", "mostly whole"]
_WHY = {
    "empty": "this crawl found no records for it",
    "unfinished": "this crawl did not finish",
    "to be resumed": "this crawl has yet to be resumed and finished",
    "broke off": "incomplete lists left this crawl with fewer records",
    "mostly whole": "incomplete lists left this crawl with far fewer records",
}


class _Feed:
    """What the crawl has come to, for one feed."""

    def __init__(self, crawler: Crawler, options: dict[str, Any]) -> None:
        run = Run.find(crawler)
        self.delivery = run.delivery if run else Delivery(crawler)
        self._outputs: Outputs | None = run.outputs if run else None
        self._is_lasting = bool(run and run.store.lasting)
        self.table: str | None = options.get(TABLE_OPTION)

    @property
    def _own_lists(self) -> list[Outcome] | None:
        return self._outputs.lists_of(self.table, self.delivery.outcomes) if self._outputs else None

    @property
    def lists(self) -> list[Outcome]:
        return self.delivery.outcomes if (own := self._own_lists) is None else own

    @property
    def share_of_whole_lists(self) -> float:
        return sum(not outcome.broke_off for outcome in self.lists) / len(self.lists) if self.lists else 1

    def verdict(self, storage: object) -> Verdict:
        slot, delivery = self.delivery.slot_of(storage), self.delivery
        if slot is None:
            return "whole"
        if self._own_lists == []:
            return "unused"
        if not delivery.is_over or delivery.has_lost_items(slot):
            return "to be resumed" if self.table and self._is_lasting else "unfinished"
        # Records that `seen` holds back count: "nothing new" is a result.
        if not count_of(slot) and not (delivery.only_new and any(outcome.records for outcome in self.lists)):
            return "empty"
        share = self.share_of_whole_lists
        return "whole" if share == 1 else "mostly whole" if share > 0.5 else "broke off"

    def hold_back(self, target: object, verdict: Verdict, partial: object = None) -> None:
        where = f". The new records are in {partial}" if partial else ""
        logger.warning("%s was not replaced, because %s%s", target, _WHY[verdict], where)
        if partial and self._own_lists is None:
            self.delivery.has_held_back_all = True
        elif partial:
            self.delivery.held_back.update(outcome.url for outcome in self.lists)


class CarefulFileStorage(FileFeedStorage):
    """Writes beside an earlier file, and decides at the end which of the two is to stay."""

    def __init__(
        self, uri: str, feed: _Feed, is_unused: Callable[[Path], bool] | None, feed_options: dict[str, Any]
    ) -> None:
        super().__init__(feed_options.get(PATH_OPTION, uri), feed_options=feed_options)
        self._feed, self._is_unused, self._options = feed, is_unused, feed_options
        self._overwrites = False
        self._draft: Draft | None = None
        self.written_to: str | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler, uri: str, *, feed_options: dict[str, Any]) -> CarefulFileStorage:
        feed, run = _Feed(crawler, feed_options), Run.find(crawler)

        def is_unused(path: Path) -> bool:
            return not run or run.store.claim("feeds", [f"{socket.gethostname()}:{path}"], run.worker)[0]

        is_piecewise = run and run.store.lasting and not feed.table
        storage = cls(uri, feed, is_unused if is_piecewise else None, feed_options)
        if feed_options.get(EARLIER_OPTION) == "keep":
            storage._is_unused = lambda path: not holds_something(path)
        storage._overwrites = feed_mode(feed_options, crawler.settings) == "overwrite"
        return storage

    def open(self, spider: Spider) -> IO[bytes]:
        path = Path(self.path)
        if self._overwrites and (path.is_file() or not path.exists()):
            path = self._avoid_this_runs_files(path.absolute())
            if TABLE_EXPORTERS.get(self._format) == SQLITE and not self._options.get("postprocessing"):
                self._draft = DatabaseDraft(path, self._adds)
            elif self._feed.table or holds_something(path):
                self._draft = Draft(path)
        return self._draft.file if self._draft else super().open(spider)

    @property
    def _format(self) -> str:
        return str(self._options["item_export_kwargs"].get("inner_format", self._options["format"]))

    @property
    def _adds(self) -> bool:
        return self._options.get(EARLIER_OPTION) == "add"

    def store(self, file: IO[bytes]) -> None:
        try:
            if self._draft is None:
                file.close()
            if self._draft is None or self._conclude(self._draft):
                self.written_to = self.path
        except OSError as error:
            self._feed.delivery.fail(self.path, error)
            with suppress(OSError):
                file.close()

    def _conclude(self, draft: Draft) -> bool:
        """Return whether the draft has taken the target's place."""
        verdict, has_earlier = self._feed.verdict(self), holds_something(draft.target)
        if verdict == "unused" or self._feed.delivery.has_failed:
            draft.discard()
        elif verdict == "whole" or self._adds or not has_earlier or self._is_good_enough(draft, verdict):
            draft.publish()
            return True
        elif verdict in ("empty", "to be resumed") or self._is_blank():
            draft.discard()
            self._feed.hold_back(draft.target, verdict)
        else:
            draft.file.close()
            self._feed.hold_back(draft.target, verdict, draft.path)
        return False

    def _is_blank(self) -> bool:
        slot = self._feed.delivery.slot_of(self)
        return slot is not None and not count_of(slot)

    def _is_good_enough(self, draft: Draft, verdict: Verdict) -> bool:
        if verdict not in ("broke off", "mostly whole"):
            return False
        draft.file.flush()
        share = share_of(draft.path, draft.target, self._format, self._options["encoding"] or "utf-8")
        if share >= 1:
            return True
        # One day's news says nothing of the next day's amount.
        if verdict == "broke off" or (share < ENOUGH and not self._feed.delivery.only_new):
            return False
        earlier = shutil.copy2(draft.target, draft.target.with_name(f"{draft.target.name}.earlier"))
        logger.warning(
            "%s has fewer records than before, as some lists are incomplete. The earlier file is %s",
            draft.target,
            earlier,
        )
        return True

    def _avoid_this_runs_files(self, path: Path) -> Path:
        """A file that this run has written before holds records that will not come again."""
        if self._is_unused:
            numbered = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
            self.path = str(path := next(filter(self._is_unused, numbered)))
        return path


class CarefulRemoteStorage:
    """Scrapy's storage for the URI. What it would replace cannot be read, so the lists' outcomes decide."""

    supported_modes = frozenset(["overwrite"])

    def __init__(self, uri: str, feed: _Feed, build: Callable[[str], Any]) -> None:
        self._uri, self._feed, self._build = uri, feed, build
        self._storage = build(uri)
        self.written_to: str | None = None

    def open(self, spider: Spider) -> Any:
        return self._storage.open(spider)

    def store(self, file: IO[bytes]) -> Any:
        verdict = self._feed.verdict(self)
        if verdict == "whole" or (verdict == "mostly whole" and self._feed.share_of_whole_lists >= ENOUGH):
            self.written_to = self._uri
            return self._storage.store(file)
        if verdict in ("empty", "to be resumed"):
            self._feed.hold_back(self._uri, verdict)
            return file.close()
        self._feed.hold_back(self._uri, verdict, partial := f"{self._uri}.partial")
        return self._build(partial).store(file)


class CarefulStorage:
    """For a feed's URI behind our own scheme, which leaves the project's storages as they are."""

    @classmethod
    def from_crawler(cls, crawler: Crawler, uri: str, *, feed_options: dict[str, Any]) -> Any:
        uri = uri.removeprefix(f"{SCHEME}:")
        if PATH_OPTION in feed_options or local_path(uri):
            return CarefulFileStorage.from_crawler(crawler, uri, feed_options=feed_options)
        kind = load_object(crawler.settings.getwithbase("FEED_STORAGES")[urlsplit(uri).scheme])

        def build(target: str) -> Any:
            return build_from_crawler(kind, crawler, target, feed_options=feed_options)

        return CarefulRemoteStorage(uri, _Feed(crawler, feed_options), build)
