"""What has become of one record since the last run."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from model_scraper.crawl.state.seen_file import Place, Row
from model_scraper.crawl.state.seen_index import Differences
from model_scraper.wording import brief

# A record that has "moved" out of a list is in another.
Status = Literal["new", "changed", "unchanged", "gone", "moved"]
REPORTED: tuple[Status, ...] = ("changed", "new", "gone")


@dataclass(frozen=True)
class Change:
    status: Status
    row: Row
    place: Place
    identity: str = ""  # the same for this record, with these values, in any list
    earlier: Row | None = None  # the row that this one takes the place of
    differences: Differences | None = None

    @property
    def id(self) -> str:
        return self.row.id

    def as_stored(self) -> dict[str, Any]:
        earlier = self.earlier and vars(self.earlier)
        return vars(self) | {"row": vars(self.row), "place": vars(self.place), "earlier": earlier}

    @classmethod
    def from_stored(cls, fields: dict[str, Any]) -> Change:
        row, place, earlier = Row(**fields["row"]), Place(**fields["place"]), fields["earlier"]
        parts: dict[str, Any] = {"row": row, "place": place, "earlier": earlier and Row(**earlier)}
        return cls(**fields | parts)

    def described(self) -> str:
        """Return a line for the summary."""
        texts = (value for value in self.row.record.values() if isinstance(value, str) and "://" not in value)
        name = brief(next(texts, self.row.label), 50)
        values = ", ".join(
            f"{attribute} {' -> '.join(brief(value, 24) or 'null' for value in pair.values())}"
            for attribute, pair in (self.differences or {}).items()
        )
        return f"{self.status}: {name}{values and ': '}{values}"
