"""Which of the lists that a site has shown hold the records that were asked for.

Any table fits a spec somehow. So each list is held against the site's best one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass

from model_scraper.confidence import Confidence
from model_scraper.navigation.kinds import shape_of

FEW = 6  # records, which may be a selection
LEAST_FIT = 0.7  # of a doubtful list, if the site has no better one
# How much worse than the best a list may fit the spec, if its links are of the same kind, and if not.
MARGIN, MARGIN_OF_OTHER_KIND = 0.15, 0.05
OVERLAP = 0.3  # the share of known records that shows a list to be of their kind
_LEVEL_BONUS = {"sure": 0.2, "likely": 0.1, "doubtful": 0.0}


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

    @property
    def is_few(self) -> bool:
        return not self.is_paged and not self.is_known and self.entries <= FEW

    @property
    def can_stand_alone(self) -> bool:
        """It is good enough to be given, though nothing else on the site backs it."""
        if self.is_few or self.is_single:
            return self.confidence == "sure" and not self.is_single
        return self.confidence != "doubtful" or (self.fit >= LEAST_FIT and not self.is_aside)

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """A record comes from the first list that has it, so lists are read in this order."""
        return self.is_aside, self.confidence == "doubtful", -self.attributes

    @property
    def score(self) -> float:
        bonus = _LEVEL_BONUS[self.confidence] + 0.1 * self.is_paged + 0.03 * self.attributes
        return self.fit + bonus - 0.1 * (self.is_aside + self.is_few + self.is_single)


def wanted_among(sightings: Collection[Sighting], known_share: Callable[[Sighting], float]) -> list[Sighting]:
    """Return those that hold such records, the fullest and best first."""
    lists = [sighting for sighting in sightings if not sighting.is_single]
    best = max(
        (one for one in lists if one.can_stand_alone), key=lambda sighting: sighting.score, default=None
    )
    wanted = [one for one in lists if one.is_known or (best and _is_like(one, best, known_share))]
    singles = [one for one in sightings if one.is_single and one.confidence != "doubtful"]
    shapes = {shape for sighting in wanted for shape in sighting.shapes}
    if not wanted:  # a site may have a page for each record, and no list
        shapes = {
            shape for shape, count in Counter(shape_of(one.url) for one in singles).items() if count > 2
        }
    wanted += [one for one in singles if shape_of(one.url) in shapes]
    return sorted(wanted, key=lambda one: (one.rank, -one.score, one.url))


def _is_like(one: Sighting, best: Sighting, known_share: Callable[[Sighting], float]) -> bool:
    if one is best:
        return True
    is_of_its_kind = bool(one.shapes & best.shapes)
    is_proved = known_share(one) >= OVERLAP
    if one.is_aside or one.is_few:  # a few rows say little of their columns
        return one.confidence == "sure" and (is_proved or (is_of_its_kind and one.fit >= best.fit - MARGIN))
    if one.confidence == "doubtful" and best.confidence != "doubtful":
        return is_proved and is_of_its_kind and one.fit >= LEAST_FIT
    if is_proved or is_of_its_kind:
        return is_proved or one.fit >= best.fit - MARGIN
    return one.fit >= best.fit - MARGIN_OF_OTHER_KIND and one.confidence in ("sure", best.confidence)
