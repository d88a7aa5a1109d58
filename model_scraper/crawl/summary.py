"""The few lines that end a crawl."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from model_scraper.crawl.outcomes import Outcome
from model_scraper.crawl.state.store import SharedStore, Store
from model_scraper.signature import LEVELS
from model_scraper.wording import amount

_LEAST_LISTS_SHOWN, _MOST_LISTS_SHOWN = 10, 100  # of one site, which may have a page for each record
_MISMATCHES = ("no_records/no_list", "no_records/no_match")
_EXPLAIN = (
    "`model-scraper explain SPEC URL` shows why a page gave no records, and what to change."
    " An attribute that only each record's own page has belongs under `detail` in the spec"
)


def summary(
    all_stats: dict[str, Any],
    fields: Sequence[str],
    reason: str,
    outcomes: list[Outcome],
    written: Sequence[tuple[Path | str, int]],
    changes: Sequence[str],
    store: Store,
) -> str:
    stats = _under("model_scraper/", all_stats)
    records = stats.get("records", 0)
    pages = stats.get("pages", 0) + stats.get("detail/pages", 0)
    ending = "Finished" if reason == "finished" else f"Stopped ({reason})"
    filled = {name: _percent(stats.get(f"filled/{name}", 0), records) for name in fields if records}
    broken = sum(outcome.broke_off for outcome in outcomes) or stats.get("broke_off")
    parts = {
        "incomplete": broken and amount(broken, "list"),
        "filled": ", ".join(f"{name} {share}" for name, share in filled.items()),
        "skipped": _left_out(_under("left_out/", stats)),
        "duplicates": stats.get("repeats") and f"{stats['repeats']:,} dropped",
        "confidence": _confidence(_under("confidence/", stats)),
        "language model": _counts(stats, "llm/"),
        "pages without records": _counts(stats, "no_records/"),
        "records without details": _counts(stats, "detail/failed/"),
        "since the last run": "\n    ".join([_since(_under("seen/", stats)), *changes]),
        "pagination stopped": _counts(stats, "stop/") if len(outcomes) != 1 else "",
        "output": ", ".join(f"{_short(place)} ({amount(count, 'record')})" for place, count in written),
        "note": _advice(store, outcomes, pages) or _EXPLAIN * any(map(stats.get, _MISMATCHES)),
    }
    lines = [f"{name}: {text}" for name, text in parts.items() if text] + _table(outcomes)
    return "\n  ".join([f"{ending}: {amount(records, 'record')} from {amount(pages, 'page')}", *lines])


def _left_out(counts: dict[str, int]) -> str:
    lacks = ", ".join(
        f"{count:,} {'entry' if count == 1 else 'entries'} with no `{name}`"
        for name, count in sorted(counts.items())
    )
    return lacks and f"{lacks} (make {'it' if len(counts) == 1 else 'them'} optional to keep such entries)"


def _confidence(counts: dict[str, int]) -> str:
    levels = (level for level in reversed(LEVELS) if counts.get(level))
    return ", ".join(f"{level} on {amount(counts[level], 'page')}" for level in levels)


def _since(counts: dict[str, int]) -> str:
    statuses = ("new", "changed", "gone", "unchanged")
    return ", ".join(f"{counts[status]:,} {status}" for status in statuses if counts.get(status))


def _advice(store: Store, outcomes: list[Outcome], pages: int) -> str:
    if not store.lasting:
        return ""
    name = "run name" if isinstance(store, SharedStore) else "JOBDIR"
    if isinstance(store, SharedStore) and store.lost:
        return "when Redis is back, run again with the same run name to resume"
    if unfinished := sum(outcome.stop == "unfinished" for outcome in outcomes):
        return f"{amount(unfinished, 'start URL')} unfinished; run again with the same {name} to resume"
    return "" if pages or not outcomes else f"nothing was left to do; a new crawl needs a new {name}"


def _table(outcomes: list[Outcome]) -> list[str]:
    rows = []
    for outcome in outcomes:
        most = max(_LEAST_LISTS_SHOWN, min(_MOST_LISTS_SHOWN, sum(o.records > 1 for o in outcome.lists)))
        shown = [o for at, o in enumerate(outcome.lists) if at < most or o.broke_off]
        rows += [_row(outcome), *(_row(o, "  ") for o in shown)]
        if more := len(outcome.lists) - len(shown):
            rows.append(f"{'':37}and {amount(more, 'smaller list')}")
    return [f"pages  records  {'stop':<17}  start URL", *rows] if rows else []


def _row(outcome: Outcome, indent: str = "") -> str:
    broke = "incomplete: " if outcome.broke_off and outcome.records else ""
    why = f"  ({broke}{outcome.why})" if outcome.why else ""
    return f"{outcome.pages:>5}  {outcome.records:>7}  {outcome.stop:<17}  {indent}{outcome.url}{why}"


def _under(prefix: str, stats: dict[str, Any]) -> dict[str, Any]:
    return {name.removeprefix(prefix): value for name, value in stats.items() if name.startswith(prefix)}


def _counts(stats: dict[str, Any], prefix: str) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in sorted(_under(prefix, stats).items()) if count)


def _percent(part: int, whole: int) -> str:
    """100% only where none is missing, and 0% only where all are."""
    return f"{max(100 * part // whole, bool(part)):d}%"


def _short(place: Path | str) -> str:
    if place == "stdout:":
        return "standard output"
    with suppress(ValueError):
        place = Path(place).relative_to(Path.cwd())
    return str(place)
