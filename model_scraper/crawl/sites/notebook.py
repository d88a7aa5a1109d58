"""What is known of each site that is being explored. It is in the run's store, so any worker can go on."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from model_scraper.crawl.identity import digest
from model_scraper.crawl.sites.once import Marks
from model_scraper.crawl.state.store import Store
from model_scraper.navigation.links import Lead
from model_scraper.navigation.sightings import Sighting


@dataclass(frozen=True)
class Site:
    """Stored jobs hold the names of the fields."""

    id: str  # of its first start page's outcome
    url: str  # where that page was, after redirects
    source: str  # as it was given
    rank: int


class Notebook:
    """Of one site."""

    def __init__(self, store: Store, site_id: str) -> None:
        self._store, self._id = store, site_id

    def get(self, name: str) -> Any:
        return self._store.get(f"site:{self._id}", name)

    def put(self, name: str, value: Any) -> None:
        self._store.put(f"site:{self._id}", name, value)

    def count(self, name: str, amount: int = 0) -> int:
        """Add to a counter, and return it."""
        return self._store.add(f"counts:{self._id}", name, amount)

    def note(self, table: str, url: str, value: Any = True) -> None:
        self._store.put(f"{table}:{self._id}", url, value)

    def noted(self, table: str) -> dict[str, Any]:
        return dict(self._store.items(f"{table}:{self._id}"))

    def is_first(self, table: str, key: str, claimant: str) -> bool:
        return self._store.claim(f"{table}:{self._id}", [key], claimant)[0]

    def add_leads(self, leads: list[Lead]) -> None:
        if leads:
            key = digest([(lead.url, lead.source) for lead in leads])
            self.note("leads", key, [lead.as_dict() for lead in leads])

    def leads(self) -> Iterator[Lead]:
        buttons, batches = self.noted("buttons"), self.noted("leads").values()
        return (Lead(**fields) for batch in batches for fields in batch if fields["label"] not in buttons)

    def tried(self) -> dict[str, Lead]:
        return {url: Lead(**fields) for url, fields in self.noted("tried").items()}

    def add_sighting(self, sighting: Sighting, marks: list[Marks]) -> None:
        self.note("sightings", sighting.url, vars(sighting))
        self.note("sighted_marks", sighting.url, [vars(one) for one in marks])

    def sightings(self) -> dict[str, Sighting]:
        return {url: Sighting(**fields) for url, fields in self.noted("sightings").items()}

    def marks(self, url: str) -> list[Marks]:
        return [Marks(**fields) for fields in self._store.get(f"sighted_marks:{self._id}", url) or ()]
