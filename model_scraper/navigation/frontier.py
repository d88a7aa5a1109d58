"""Which links to try next, by what each kind of link and each section has yielded so far."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import chain, zip_longest
from typing import Literal

from model_scraper.navigation.kinds import record_shape, section_of
from model_scraper.navigation.links import Lead

# A main link may lead anywhere. A side link, such as a tag or a filter, mostly leads to known records.
Tier = Literal["main", "side", "record"]

# How many links of one kind may yield nothing before the others are left.
MISSES = {"menu": 40, "hub": 10, "other": 3, "unlikely": 2}
MISSES_FOR_A_HIT = 4
MISSES_IN_A_SECTION = 8
MISSES_IN_ALL = 20  # and half as many as the lists have pages, up to:
MOST_MISSES = 300
FARTHEST = 3  # links in a row that yield nothing
_OF_SIDE_LINKS = {"narrows", "asks", "dated", "in_filter", "continues", "in_sitemap"}
_MENU = {"in_menu", "in_breadcrumbs"}


class Frontier:
    """``hits`` are the pages that have yielded records. The pages that led to them count as hits too."""

    def __init__(
        self,
        starts: Collection[str],
        leads: Iterable[Lead],
        tried: Mapping[str, Lead],
        hits: Collection[str],
        lists: Collection[str],
        record_shapes: Collection[str],
    ) -> None:
        self._starts, self._tried, self._lists, self._record_shapes = starts, tried, lists, record_shapes
        self._start = next(iter(starts))
        self._hits = {url for hit in hits for url in self._way_to(hit)}
        leads = sorted(leads, key=lambda lead: (-lead.score, lead.source))
        self._record_kinds = {
            lead.kind for lead in leads if "to_record" in lead.features and lead.source in lists
        }
        self._open: dict[str, list[Lead]] = defaultdict(list)
        for lead in leads:
            if lead.url not in tried and lead.url not in starts:
                self._open[lead.url].append(lead)
        self._kind_hits, self._kind_misses = Counter[str](), Counter[str]()
        self._section_hits, self._section_misses = Counter[str](), Counter[str]()
        for url, lead in tried.items():
            (self._kind_hits if url in self._hits else self._kind_misses)[lead.kind] += 1
        self._section_hits.update(map(self.section, self._hits.difference(starts)))
        # A menu's page may be a department whose shelves are yet to be tried.
        missed = (url for url, lead in tried.items() if url not in self._hits and not self._is_trusted(lead))
        self._section_misses.update(map(self.section, missed))

    @property
    def links_left(self) -> int:
        return len(self._open)

    def section(self, url: str) -> str:
        return section_of(url, self._start)

    def has_yielded(self, lead: Lead) -> bool:
        """Return whether any link of its kind has."""
        return self._kind_hits[lead.kind] > 0

    def choose(
        self, tier: Tier, list_pages: int, patience: int, is_given: Callable[[str], bool]
    ) -> list[Lead]:
        """Return the links that are worth a request, best first. More ``patience`` allows more misses."""
        by_kind: dict[str, list[Lead]] = defaultdict(list)
        for leads in self._open.values():
            usable = (lead for lead in leads if self._tier(lead) == tier and self._is_near(lead, patience))
            if (lead := next(usable, None)) and not is_given(lead.url):
                by_kind[lead.kind].append(lead)
        ranked = [pair for leads in by_kind.values() for pair in self._ranked(leads, patience)]
        spare = patience * min(MISSES_IN_ALL + list_pages // 2, MOST_MISSES) - self._section_misses.total()
        misses, chosen = self._section_misses.copy(), []
        for _, lead in sorted(ranked, key=lambda pair: -pair[0]):
            if not self._is_trusted(lead):
                section = self.section(lead.url)
                is_barren = (
                    not self._section_hits[section] and misses[section] >= patience * MISSES_IN_A_SECTION
                )
                if is_barren or spare <= 0:
                    continue
                misses[section] += 1
                spare -= 1
            chosen.append(lead)
        return chosen

    def _ranked(self, leads: list[Lead], patience: int) -> Iterator[tuple[float, Lead]]:
        """Yield as many links of one kind as it has earned, from as many pages as can be."""
        by_source: dict[str, list[Lead]] = defaultdict(list)
        for lead in sorted(leads, key=lambda lead: -lead.score):
            by_source[lead.source].append(lead)
        spread = [lead for lead in chain.from_iterable(zip_longest(*by_source.values())) if lead]
        hits, misses = self._kind_hits[leads[0].kind], self._kind_misses[leads[0].kind]
        earned = MISSES["hub"] + MISSES_FOR_A_HIT * hits if hits else 0
        for at, lead in enumerate(spread):
            if misses + at < patience * self._allowance(lead, len(by_source)) + earned:
                yield lead.score + 4 * (hits + 0.5) / (hits + misses + at + 1), lead

    def _allowance(self, lead: Lead, sources: int) -> int:
        if self._is_in_main_menu(lead):
            return MISSES["menu"]
        if self._tier(lead) == "record" or lead.score < -1:
            return MISSES["unlikely"]
        if not lead.features.isdisjoint(("narrows", "in_filter", "in_record", "in_footer", "in_sitemap")):
            return MISSES["other"]
        # One department may list all of its shelves' records, and the next only a few.
        if self._tier(lead) == "side":
            return max(MISSES["other"], min(sources, MISSES["hub"]))
        if lead.source in self._lists and lead.source not in self._starts:
            return max(MISSES["hub"], min(sources, MISSES["menu"]))
        return MISSES["hub" if self._is_sound(lead.source) else "other"]

    def _tier(self, lead: Lead) -> Tier:
        features = lead.features
        if self._is_in_main_menu(lead):
            return "main"
        is_like_record = (
            bool(features & {"in_sitemap", "to_record"}) and record_shape(lead.url) in self._record_shapes
        )
        if is_like_record or lead.kind in self._record_kinds:
            return "record"
        base, has_query, _ = lead.url.partition("?")
        is_variant = bool(has_query) and base in self._lists and base not in self._starts
        is_beside_list = lead.source in self._lists and (
            "in_record" in features or ("on_paged_list" in features and "on_start_page" not in features)
        )
        return "side" if is_variant or is_beside_list or features & _OF_SIDE_LINKS else "main"

    def _is_near(self, lead: Lead, patience: int) -> bool:
        """Return whether a hit or the start is few enough links back. Filters combine without end."""
        if "other_language" in lead.features and patience == 1 and not self.has_yielded(lead):
            return False
        way = self._way_to(lead.source)
        distance = next((at for at, url in enumerate(way) if self._is_sound(url)), 0)
        if self._tier(lead) == "side" and not self.has_yielded(lead):
            return distance < patience
        return distance < FARTHEST + patience // 2

    def _is_sound(self, url: str) -> bool:
        return url in self._hits or url in self._starts

    def _is_in_main_menu(self, lead: Lead) -> bool:
        return bool(lead.features & _MENU) and self._is_sound(lead.source) and "dated" not in lead.features

    def _is_trusted(self, lead: Lead) -> bool:
        return self._is_in_main_menu(lead) or self.has_yielded(lead)

    def _way_to(self, url: str) -> Iterator[str]:
        """Yield the page, and those that led to it."""
        yield url
        for _ in range(len(self._tried)):
            if url not in self._tried:
                return
            yield (url := self._tried[url].source)
