"""The few lines that end a crawl."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scrapy.extensions.feedexport import FeedSlot, FileFeedStorage

from model_scraper.crawl.outcomes import Outcome

if TYPE_CHECKING:
    from model_scraper.crawl.run import Run

_CREDENTIALS = re.compile(r"(?<=://)[^/]*@")


def written_feed(slot: FeedSlot) -> tuple[str, int] | None:
    if getattr(slot.storage, "kept_earlier", False):
        return None
    return slot.storage.path if isinstance(slot.storage, FileFeedStorage) else slot.uri, slot.itemcount


def summary(run: Run, reason: str, outcomes: list[Outcome], written: Sequence[tuple[Path | str, int]]) -> str:
    stats = _under("model_scraper/", run.crawler.stats.get_stats())
    records = stats.get("records", 0)
    pages = stats.get("pages", 0) + stats.get("detail/pages", 0)
    ending = "Finished" if reason == "finished" else f"Stopped ({reason})"
    filled = {name: _percent(stats.get(f"filled/{name}", 0), records) for name in run.fields if records}
    parts = {
        "filled": ", ".join(f"{name} {share}" for name, share in filled.items()),
        "left out": _left_out(_under("left_out/", stats)),
        "confidence": _counts(stats, "confidence/"),
        "pages without records": _counts(stats, "no_records/"),
        "records without details": _counts(stats, "detail/failed/"),
        "since the last run": _counts(stats, "seen/"),
        "paging stopped": _counts(stats, "stop/") if len(outcomes) != 1 else "",
        "output": ", ".join(f"{_short(place)} ({_amount(count, 'record')})" for place, count in written),
        "note": _advice(run, outcomes, pages),
    }
    lines = [f"{name}: {text}" for name, text in parts.items() if text] + _table(outcomes)
    return "\n  ".join([f"{ending}: {_amount(records, 'record')} from {_amount(pages, 'page')}", *lines])


def _left_out(counts: dict[str, int]) -> str:
    lacks = ", ".join(
        f"{count:,} {'entry' if count == 1 else 'entries'} with no `{name}`"
        for name, count in sorted(counts.items())
    )
    return lacks and f"{lacks} (make {'it' if len(counts) == 1 else 'them'} optional to keep such entries)"


def _advice(run: Run, outcomes: list[Outcome], pages: int) -> str:
    if not run.store.lasting:
        return ""
    name = "run name" if run.shared else "JOBDIR"
    if run.shared and run.shared.lost:
        return "when Redis is back, run again with the same run name to go on"
    if unfinished := sum(outcome.stop == "unfinished" for outcome in outcomes):
        return f"{_amount(unfinished, 'start page')} unfinished; run again with the same {name} to go on"
    return "" if pages or not outcomes else f"nothing was left to do; a new crawl needs a new {name}"


def _table(outcomes: list[Outcome]) -> list[str]:
    rows = [
        f"{o.pages:>5}  {o.records:>7}  {o.stop:<17}  {_CREDENTIALS.sub('', o.url)}"
        + (f"  ({o.why})" if o.why else "")
        for o in outcomes
    ]
    return [f"pages  records  {'stop':<17}  start page", *rows] if rows else []


def _under(prefix: str, stats: dict[str, Any]) -> dict[str, Any]:
    return {name.removeprefix(prefix): value for name, value in stats.items() if name.startswith(prefix)}


def _counts(stats: dict[str, Any], prefix: str) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in sorted(_under(prefix, stats).items()))


def _amount(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _percent(part: int, whole: int) -> str:
    """100% only where none is missing, and 0% only where all are."""
    return f"{max(100 * part // whole, bool(part)):d}%"


def _short(place: Path | str) -> str:
    with suppress(ValueError):
        place = Path(place).relative_to(Path.cwd())
    return _CREDENTIALS.sub("", str(place))
