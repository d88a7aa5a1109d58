"""Which records are new, changed or gone since the last run.

The file has a row for each list that has a record. A record is held against its own list's rows, and
failing those against the rows of its site's other lists.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from model_scraper.crawl.identity import Found, Identity, digest
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.state.seen_change import REPORTED, Change, Status
from model_scraper.crawl.state.seen_file import Place, Row, SeenFile
from model_scraper.crawl.state.seen_index import Comparison, Differences, Index
from model_scraper.crawl.state.store import Store
from model_scraper.redaction import redacted
from model_scraper.spec import Spec
from model_scraper.urls import site_of

_EXAMPLES = 3  # of each status


@dataclass(frozen=True)
class _Sighting:
    """A record of today, with the rows that may stand for it."""

    new: Change
    lacks_detail: bool
    own: list[Row]
    others: list[Row]


class Seen:
    """Changes wait in the store until their records are delivered, and reach the file when the crawl ends.

    The store's table `present:SCOPE` has the earlier rows that a list has shown: True if unchanged, or else
    the identity of what they have become. `found:SITE` has them for all of the site's lists.
    """

    def __init__(self, path: Path, store: Store, spec: Spec, fields: Sequence[str]) -> None:
        self._file, self._store, self._identity = SeenFile(path), store, Identity(spec)
        self._fields = sorted(fields)
        self._began: float = store.get("run", "began")
        self._compare = Comparison(spec, self._identity, fields)
        self._index = Index(self._compare)
        self._sites: set[str] = set()  # in the index
        self._scopes: set[str] = set()
        self._examples: dict[Status, dict[str, Change]] = {status: {} for status in REPORTED}
        # Format 1 did not note a row's site. Until its list is read, its link has to tell.
        self._has_format_1 = False
        for row in self._file.rows_of_site(None):
            self._has_format_1 = True
            if sorted(row.record) == self._fields and (link := self._compare.link_of(row.record)):
                self._index.add(self._site(link), [row])

    def compare(self, state: ListState, records: Sequence[Found]) -> list[Change]:
        """For the records of one page."""
        scope, site, place = self._open(state)
        loose_keys = self._compare.loose_keys([found.record for found in records])
        sightings = [
            self._sighting(self._as_new(found, scope, site, place, key), found.lacks_detail, key)
            for found, key in zip(records, loose_keys, strict=True)
        ]
        # The unchanged take their rows first, since records that share a key could take each other's.
        unchanged = [self._unchanged(sighting) for sighting in sightings]
        kept = [change.earlier.digest for change in unchanged if change and change.earlier]
        for values, is_own in zip(kept, self._store.claim(f"present:{scope}", kept, True), strict=True):
            if not is_own:  # a record of an earlier page took it for its own past
                self._store.put(f"present:{scope}", values, True)
        changes = [same or self._changed(one) for same, one in zip(unchanged, sightings, strict=True)]
        self._store.claim(f"found:{site}", [one.earlier.digest for one in changes if one.earlier], True)
        return changes

    def gone(self, state: ListState, unread: Sequence[ListState] = ()) -> list[Change]:
        """For a list that was read to its end. ``unread`` are the crawl's lists that were not."""
        scope, site, place = self._open(state)
        present, changes = set(self._store.keys(f"present:{scope}")), []
        for row in self._file.rows_of_list(scope):
            # A job of format 1 has noted keys.
            if row.noted >= self._began or row.digest in present or row.key in present:
                continue
            (loose_key,) = self._compare.loose_keys([row.record])
            twins = self._twins(site, row, loose_key)
            if any(self._store.get(f"found:{site}", one.digest) for one in (row, *twins)):
                self.deliver(Change("moved", row, place))
            elif not any(twin.scope == self._scope(other) for twin in twins for other in unread):
                changes.append(Change("gone", row, place, self._compare.of_values(row.record, loose_key)))
        return changes

    def deliver(self, change: Change) -> None:
        self._store.put("delivered", change.id, change.as_stored())
        if change.status in REPORTED and len(self._examples[change.status]) < _EXAMPLES:
            self._examples[change.status].setdefault(change.identity, change)

    def take_back(self, change: Change) -> None:
        if change.status in REPORTED:
            self._store.remove("delivered", change.id)
            self._examples[change.status].pop(change.identity, None)

    def first_changes(self) -> list[str]:
        """Return a line for each of the first few. To a file that knew nothing of the sites, all is new."""
        changes = [change for status in REPORTED for change in self._examples[status].values()]
        return [] if self._index.is_empty else [change.described() for change in changes]

    def save(self, but_for: Iterable[ListState] = ()) -> None:
        skipped = set(map(self._scope, but_for))
        with self._file.changing():
            for _, stored in self._store.items("delivered"):
                if isinstance(stored, tuple):
                    self._save_format_1(stored[0], Row(**stored[1]), skipped)
                elif stored["row"]["scope"] not in skipped:
                    self._save(Change.from_stored(stored))

    def close(self) -> None:
        self._file.close()
        self._index.close()

    def _open(self, state: ListState) -> tuple[str, str, Place]:
        """Return a list's scope, site and place, with the rows of its site in the index."""
        scope, site = self._scope(state), self._site(state.start)
        start = state.given if state.parent or state.is_numbered_page else state.start
        place = Place(site_of(state.start), redacted(start), ", ".join(self._fields))
        if scope not in self._scopes:
            self._scopes.add(scope)
            self._store.put("compared", scope, True)
            if self._has_format_1:
                with self._file.changing():
                    self._adopt(scope, site, place)
            if site not in self._sites:
                self._sites.add(site)
                self._index.add(site, self._file.rows_of_site(site))
            elif self._has_format_1:  # this job or another has adopted the list's rows since
                self._index.add(site, self._file.rows_of_list(scope))
        return scope, site, place

    def _as_new(self, found: Found, scope: str, site: str, place: Place, loose_key: str) -> Change:
        record, compare = found.record, self._compare
        values, label = self._identity.of_values(record, self._fields), compare.label(record, bool(loose_key))
        row = Row(scope, compare.key(record), values, record, self._began, site, label)
        return Change("new", row, place, compare.of_values(record, loose_key))

    def _sighting(self, new: Change, lacks_detail: bool, loose_key: str) -> _Sighting:
        row, site = new.row, new.row.site or ""
        if self._index.is_empty:
            return _Sighting(new, lacks_detail, [], [])
        if same := self._index.same(site, row):
            return _Sighting(new, lacks_detail, [same], [])
        rows = self._index.with_key(site, row.key) + self._index.elsewhere(site, row.record, loose_key)
        own = [old for old in rows if old.scope == row.scope]
        others = [old for old in rows if old.scope != row.scope]
        # A list that is no longer watched keeps its rows, also of records that have gone since.
        if not own and any(self._file.is_gone(new.place, old.label) for old in others):
            others = []
        return _Sighting(new, lacks_detail, own, others)

    def _differences(self, old: Row, sighting: _Sighting) -> Differences:
        return self._compare.differences(old.record, sighting.new.row.record, sighting.lacks_detail)

    def _unchanged(self, sighting: _Sighting) -> Change | None:
        # Another list may have reported today's values since this one was last read.
        last_read = max((old.noted for old in sighting.own), default=0)
        rows = [*sighting.own, *(old for old in sighting.others if old.noted > last_read)]
        same = next((old for old in rows if not self._differences(old, sighting)), None)
        if same is None:
            return None
        change = self._after(same, sighting, "unchanged")
        if same.scope != change.row.scope:
            self.deliver(replace(change, earlier=self._claim_nearest(sighting.own, sighting) or same))
        return change

    def _changed(self, sighting: _Sighting) -> Change:
        record, compare = sighting.new.row.record, self._compare
        # Without a link, another list's row may only share a key, as two towns' forecasts share a date.
        others = [
            old
            for old in sighting.others
            if compare.link_of(record) or compare.has_same_texts(old.record, record)
        ]
        old = self._claim_nearest(sighting.own or others, sighting)
        if old is None:
            return sighting.new
        return replace(self._after(old, sighting, "changed"), differences=self._differences(old, sighting))

    def _claim_nearest(self, rows: list[Row], sighting: _Sighting) -> Row | None:
        """Return the row that is most like the record, of those that no other record has taken."""
        table, identity = f"present:{sighting.new.row.scope}", sighting.new.identity
        ranked = sorted(rows, key=lambda old: (len(self._differences(old, sighting)), -old.noted))
        free = (old for old in ranked if self._differences(old, sighting))
        return next((old for old in free if self._store.claim(table, [old.digest], identity)[0]), None)

    def _after(self, old: Row, sighting: _Sighting, status: Status) -> Change:
        row = sighting.new.row
        if old.label and old.label != row.label:
            row = replace(row, label=old.label)
        if sighting.lacks_detail:  # or else the details would be a change when their page is back
            record = old.record | {name: row.record.get(name) for name in self._identity.names}
            row = replace(row, record=record, digest=self._identity.of_values(record, self._fields))
        return replace(sighting.new, status=status, row=row, earlier=old)

    def _twins(self, site: str, row: Row, loose_key: str) -> list[Row]:
        """Return the record's other rows: in other lists, or left by format 1 when its link moved."""
        record, compare = row.record, self._compare
        rows = self._index.with_key(site, compare.key(record))
        rows += self._index.elsewhere(site, record, loose_key)
        return [
            old
            for old in rows
            if old.scope != row.scope or old.noted != row.noted
            if compare.has_same_texts(old.record, record) or not compare.differences(old.record, record)
        ]

    def _save(self, change: Change) -> None:
        row, earlier = change.row, change.earlier
        if self._has_format_1:  # another worker may have read the list
            self._adopt(row.scope, row.site or "", change.place)
        if self._file.has_history_after(change.place, row.label, self._began):
            return  # a job that began after this one knows better
        is_read = earlier and self._store.get("compared", earlier.scope)
        if earlier and is_read and self._store.get(f"present:{earlier.scope}", earlier.digest) is not True:
            self._file.remove(earlier)
        if change.status in ("gone", "moved"):
            self._file.remove(row)
        else:
            self._file.add(row)
        if change.status in REPORTED and self._is_untold(f"{change.status}:{change.identity}", row):
            self._file.add_history(change.place, self._began, change.status, row, change.differences)

    def _save_format_1(self, status: Status, row: Row, skipped: set[str]) -> None:
        """Save what a job noted before it was resumed with this release."""
        rows = list(self._file.rows_of_list(row.scope, row.key))
        if row.scope in skipped or any(old.noted > self._began for old in rows):
            return
        for old in rows:
            if not self._store.get(f"present:{row.scope}", old.digest):
                self._file.remove(old)
        if status != "gone":
            self._file.add(row)

    def _adopt(self, scope: str, site: str, place: Place) -> None:
        """Give a list's rows of format 1 their site and label, and begin their history."""
        rows = list(self._file.rows_without_site(scope))
        for old, loose_key in zip(rows, self._compare.loose_keys([row.record for row in rows]), strict=True):
            row = replace(old, site=site, label=self._compare.label(old.record, bool(loose_key)))
            self._file.add(row)
            if self._is_untold(f"{row.noted}:{self._compare.of_values(row.record, loose_key)}", row):
                self._file.add_history(place, row.noted, "new", row, None)

    def _is_untold(self, news: str, row: Row) -> bool:
        """Return whether this row enters the history, as the first of its site's to have the news."""
        return self._store.claim("told", [f"{row.site}:{news}"], row.id)[0]

    def _site(self, url: str) -> str:
        return digest([site_of(url), self._fields])

    def _scope(self, state: ListState) -> str:
        """A list is known by its start page. Those that a crawl comes upon are one list, their site's."""
        if state.rank is None or state.parent:
            return self._site(state.start)
        return digest([state.source if state.is_numbered_page else state.list_id, self._fields])
