"""Is the best text on the page an article?"""

from __future__ import annotations

from dataclasses import dataclass

from model_scraper.articles.body import Body
from model_scraper.articles.evidence import CLUES
from model_scraper.articles.weights import CONFIDENCE, VERDICT
from model_scraper.confidence import LEVELS, Confidence


@dataclass(frozen=True)
class Verdict:
    evidence: dict[str, float]  # what each clue adds

    @property
    def confidence(self) -> Confidence | None:
        """None means "no article"."""
        total = sum(self.evidence.values())
        return next((level for level in reversed(LEVELS) if total >= CONFIDENCE[level]), None)

    @property
    def objection(self) -> str:
        """The clue that speaks most against an article, if one does so clearly."""
        name = min(self.evidence, key=self.evidence.__getitem__)
        return name if self.evidence[name] <= -1 else ""


def judge(body: Body) -> Verdict:
    return Verdict({clue.__name__: VERDICT[clue.__name__] * clue(body) for clue in CLUES})
