"""What a crawl of a whole site does next. It goes in waves, and each is planned from what the others showed.

First it looks around, and gives nothing until it knows which lists hold such records. Then it reads those,
the fullest first, since a record comes from the first list that has it. Teasers come last.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from model_scraper.navigation.frontier import Frontier, Tier
from model_scraper.navigation.links import Lead
from model_scraper.navigation.sightings import Sighting, wanted_among

# "main", "side" and "record" look at a link of that tier. "read" and "teaser" take what a look has shown.
Step = Literal["main", "side", "record", "read", "teaser", "sitemaps"]

WAVE = 8  # pages at a time, while it looks around
SHORT_LOOK, LONG_LOOK = 24, 60  # pages, after which it settles for a well-backed list, and for any
LONGEST_LOOK = 100  # pages, after which a site has no such records
_MORE_PATIENCE = (3, 10)


@dataclass(frozen=True)
class Move:
    step: Step
    url: str = ""
    lead: Lead | None = None  # unless the page has been looked at before


@dataclass(frozen=True)
class Gain:
    """What reading a list has given."""

    pages: int
    records: int  # that no other list had given
    is_cut: bool  # it was left at its first page, which had nothing new


@dataclass(frozen=True)
class Knowledge:
    """All that is known of a site, by URL."""

    starts: Sequence[str]
    leads: Collection[Lead]
    tried: Mapping[str, Lead]
    sightings: Mapping[str, Sighting]
    gains: Mapping[str, Gain]
    blind: Collection[str]  # pages that were looked at before any list's signature was known, and only then
    settled: Collection[str]  # pages that were to be read
    has_sitemaps_left: bool
    known_share: Callable[[Sighting], float]  # of its records that have been given
    is_given: Callable[[str], bool]  # a record with this link has been


class Plan:
    def __init__(self, known: Knowledge, attributes: int, budget: int, has_room: bool) -> None:
        """``attributes`` is how many the spec has. ``has_room`` is whether any of the budget is left."""
        self._known, self._attributes, self._budget, self._has_room = known, attributes, budget, has_room
        self.has_begun_reading = bool(known.gains or known.settled)
        self.wanted = wanted_among(known.sightings.values(), known.known_share)
        unread = (one for one in self.wanted if one.url not in known.gains and one.url not in known.settled)
        self._held = [one for one in unread if one.is_paged or known.known_share(one) < 1]

    @cached_property
    def standard(self) -> int:
        """The most attributes that the site's lists are known to show."""
        return next((one.attributes for one in self.wanted if not one.is_late and not one.is_few), 0)

    @cached_property
    def frontier(self) -> Frontier:
        known = self._known
        hits = [url for url, gain in known.gains.items() if gain.records]
        hits += [one.url for one in self._held if not one.is_late and known.known_share(one) < 1]
        sound = [one for one in self.wanted if not one.is_stranger or one.url in known.gains]
        lists = {one.url for one in sound if not one.is_single} | set(known.gains)
        shapes = {shape for one in sound for shape in one.shapes}
        return Frontier(known.starts, known.leads, known.tried, hits, lists, shapes)

    def passed_over(self) -> list[str]:
        """Return the lists that fit the spec and have other records, but were taken for another kind."""
        known, wanted = self._known, {one.url for one in self.wanted}
        left = (
            one for one in known.sightings.values() if one.url not in wanted and one.url not in known.gains
        )
        return [
            one.url for one in left if one.is_convincing and not one.is_aside and known.known_share(one) < 1
        ]

    def next_wave(self) -> list[Move]:
        """Return what to fetch now, or nothing if the crawl of this site is over."""
        early = [one for one in self._held if not one.is_late and one.attributes >= self.standard]
        has_sound_list = any(one.confidence != "doubtful" and not one.is_late for one in self.wanted)
        full = [one for one in early if one.confidence != "doubtful" or not has_sound_list]
        if not self.has_begun_reading:
            return self._look_around(full) or self._read(full[:1]) or self._rest()
        return (
            self._read([one for one in full if not one.is_few]) + self._look_again() + self._links("main")
            or self._read(full)
            or self._sitemaps()
            or self._links("side")
            or self._rest()
        )

    def _look_around(self, full: list[Sighting]) -> list[Move]:
        looked, best = len(self._known.tried), next(iter(full), None)
        is_sure = best is not None and best.confidence == "sure" and not best.is_few
        is_backed = best is not None and best.confidence != "doubtful" and (best.is_paged or len(full) > 2)
        if best and best.is_convincing and best.attributes == self._attributes:
            return []
        most = SHORT_LOOK if is_sure or is_backed else LONG_LOOK if best else LONGEST_LOOK
        room = min(most, self._budget // 2 if best else most) - looked
        if room <= 0:
            return []
        moves = self._links("main")
        if not (moves or is_sure or is_backed):
            moves = self._sitemaps() or self._links("side")
            for patience in _MORE_PATIENCE:
                moves = moves or self._links("main", patience) + self._links("side", patience)
        return moves[: min(WAVE, room)]

    def _rest(self) -> list[Move]:
        """Return the lists that show less than the best, a rank at a time, and then records' own pages."""
        rank = next((one.rank for one in self._held), None)
        moves = self._read([one for one in self._held if one.rank == rank])
        return moves or (self._links("record") if self._known.gains else [])

    def _read(self, sightings: list[Sighting]) -> list[Move]:
        is_whole = [one.is_paged or not (one.is_aside or one.is_few) for one in sightings]
        return [
            Move("read" if whole else "teaser", one.url)
            for one, whole in zip(sightings, is_whole, strict=True)
        ]

    def _look_again(self) -> list[Move]:
        """Return the pages that were passed over too early, for their kind has yielded since."""
        known, wanted = self._known, {one.url for one in self.wanted}
        moves = []
        for url, lead in known.tried.items() if self._has_room else ():
            is_cut = url in known.gains and known.gains[url].is_cut and url not in known.settled
            is_unread = url in known.blind and url not in wanted and url not in known.gains
            if (is_cut or is_unread) and self.frontier.has_yielded(lead):
                moves.append(Move("read" if is_cut else "main", url))
        return moves

    def _links(self, tier: Tier, patience: int = 1) -> list[Move]:
        if not self._has_room:
            return []
        pages = sum(gain.pages for gain in self._known.gains.values() if gain.records)
        moves = []
        for lead in self.frontier.choose(tier, pages, patience, self._known.is_given):
            # A side link is left at its first page if that has nothing new, until one of its kind has had.
            moves.append(
                Move("main" if tier == "side" and self.frontier.has_yielded(lead) else tier, lead.url, lead)
            )
        return moves

    def _sitemaps(self) -> list[Move]:
        return [Move("sitemaps")] if self._known.has_sitemaps_left and self._has_room else []
