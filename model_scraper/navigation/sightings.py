"""Which of the lists that a site has shown hold the records that were asked for.

Any table fits a spec somehow. So each list is held against the site's best one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from model_scraper.confidence import Confidence
from model_scraper.navigation.kinds import record_shape

FEW = 6  # records, which may be a selection
# The least fit of a list that nothing else on the site backs, and of one that has known records.
LEAST_FIT, LEAST_FIT_IF_PROVED = 0.8, 0.7
# How much worse than the best a list may fit the spec, if its links are of the same kind, and if not.
MARGIN, MARGIN_OF_STRANGER = 0.15, 0.02
OVERLAP = 0.3  # the share of known records that shows a list to be of their kind
WEIGHTS = {
    "sure": 0.2,
    "likely": 0.1,
    "doubtful": 0.0,
    "attribute": 0.03,
    "paged": 0.02,
    "few": -0.02,
    "aside": -0.1,
}


@dataclass(frozen=True)
class Sighting:
    """The records on a list's first page. Stored jobs hold the names of the fields."""

    url: str
    confidence: Confidence
    fit: float  # how likely its columns are to be the attributes
    attributes: int  # that it has a column for
    entries: int
    is_paged: bool
    is_known: bool  # it is built like a list that was read
    is_aside: bool  # teasers on the home page, or in a side bar
    is_single: bool  # the page is about one record
    shapes: frozenset[str]  # of its records' links
    markup: frozenset[str]  # the tags and classes in its first record
    has_figures: bool  # a required attribute is a number or a date
    is_stranger: bool = False  # it fits the spec as well as the best list, and has nothing else of it

    @property
    def is_few(self) -> bool:
        return not self.is_paged and not self.is_known and self.entries <= FEW

    @property
    def is_convincing(self) -> bool:
        """No other list could fit the spec much better."""
        return self.confidence == "sure" and self.fit >= 1 - MARGIN_OF_STRANGER and not self.is_few

    @property
    def is_late(self) -> bool:
        return self.is_aside or self.is_stranger

    @property
    def can_stand_alone(self) -> bool:
        if self.is_few or (self.is_aside and self.confidence == "doubtful"):
            return self.confidence == "sure"
        return self.confidence == "sure" or self.fit >= LEAST_FIT

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """A record comes from the first list that has it, so lists are read in this order."""
        return self.is_late, self.confidence == "doubtful", -self.attributes

    @property
    def score(self) -> float:
        amounts = {
            "attribute": self.attributes,
            "paged": self.is_paged,
            "few": self.is_few,
            "aside": self.is_aside,
        }
        return self.fit + WEIGHTS[self.confidence] + sum(WEIGHTS[name] * n for name, n in amounts.items())


def wanted_among(sightings: Collection[Sighting], known_share: Callable[[Sighting], float]) -> list[Sighting]:
    """Return those that hold such records, the fullest and best first."""
    own_pages = _own_pages(sightings)
    lists = [one for one in sightings if not one.is_single and not _is_outdone(one, own_pages)]
    best = max((one for one in lists if one.can_stand_alone), key=lambda one: one.score, default=None)
    wanted = [one for one in lists if one.is_known or (best and _is_like(one, best, known_share))]
    urls, list_shapes = {one.url for one in wanted}, {record_shape(one.url) for one in wanted}
    # A list of links to the lists is their index, as a page of tags is.
    others = (one for one in lists if one.url not in urls and not one.shapes & list_shapes)
    strangers = [replace(one, is_stranger=True) for one in others if best and _fits_as_well(one, best)]
    singles = [one for one in sightings if one.is_single and one.confidence != "doubtful"]
    shapes = {shape for sighting in wanted for shape in sighting.shapes}
    if not wanted:  # a site may have a page for each record, and no list
        shapes = set(own_pages)
    wanted += strangers + [one for one in singles if record_shape(one.url) in shapes]
    return sorted(wanted, key=lambda one: (one.rank, -one.score, one.url))


def _own_pages(sightings: Collection[Sighting]) -> dict[str, int]:
    """Return the shapes of URL that are known to have one record each, with the most attributes seen."""
    sure = defaultdict(list)
    for one in sightings:
        if one.is_single and one.confidence == "sure":
            sure["?" in one.url, record_shape(one.url)].append(one.attributes)
    usual = {kind: max(attributes) for kind, attributes in sure.items() if len(attributes) > 2}
    # Beside pages with plain URLs, those with a query are their old versions or print views.
    plain = {shape: most for (has_query, shape), most in usual.items() if not has_query}
    return plain or {shape: most for (_, shape), most in usual.items()}


def _is_outdone(one: Sighting, own_pages: dict[str, int]) -> bool:
    """Return whether the records' own pages are surer and fuller than a list, which may be a mere form."""
    leads_there = one.confidence == "likely" and not one.shapes.isdisjoint(own_pages)
    is_backed = one.confidence == "sure" or one.is_known or leads_there
    return not is_backed and one.attributes < max(own_pages.values(), default=0)


def _is_like(one: Sighting, best: Sighting, known_share: Callable[[Sighting], float]) -> bool:
    if one is best:
        return True
    is_of_its_kind, is_proved = bool(one.shapes & best.shapes), known_share(one) >= OVERLAP
    fits = is_of_its_kind and one.fit >= best.fit - MARGIN
    if one.is_aside or one.is_few:  # a few rows say little of their columns
        return one.confidence == "sure" and (is_proved or fits)
    if one.confidence == "doubtful" and best.confidence != "doubtful":
        return is_proved and is_of_its_kind and one.fit >= LEAST_FIT_IF_PROVED
    return is_proved or fits


def _fits_as_well(one: Sighting, best: Sighting) -> bool:
    is_as_sure = one.confidence in ("sure", best.confidence) and one.can_stand_alone
    # Texts and a link are what any menu of tiles has.
    is_telling = one.has_figures or 2 * len(one.markup & best.markup) > len(one.markup | best.markup)
    return is_as_sure and is_telling and not one.is_aside and one.fit >= best.fit - MARGIN_OF_STRANGER
