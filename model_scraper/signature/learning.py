"""A signature, made from what its selectors have read."""

from __future__ import annotations

from collections.abc import Mapping

from model_scraper.confidence import Confidence
from model_scraper.document import Document
from model_scraper.signature.looks import fit_of, is_placed, range_of, text_look, usual_words
from model_scraper.signature.markup import markup_of
from model_scraper.signature.model import Choice, Layout, Profile, Signature
from model_scraper.signature.reading import Formats, formats_of
from model_scraper.signature.rows import Row, first_cells
from model_scraper.spec.plan import AttributePlan

MOST_MARKUP = 300
_CELLS_TO_CONFIRM = 3
_UNCHOSEN = Choice("doubtful", 0.0, "model")


def signature_of(
    document: Document,
    fingerprint: str,
    layouts: tuple[Layout, ...],
    plans: tuple[AttributePlan, ...],
    rows: list[Row],
    places: int,
    confidence: Confidence,
    choices: Mapping[str, Choice],
) -> Signature:
    """The signature of these layouts, given the rows and places that ``extract_rows`` found by them."""
    profiles = tuple(_profile(layouts, plan, choices.get(plan.key, _UNCHOSEN), rows) for plan in plans)
    markup = tuple(sorted(markup_of(document, layouts, rows, places))[:MOST_MARKUP])
    signature = Signature(fingerprint, layouts, profiles, confidence, round(len(rows) / places, 2), markup)
    return signature.with_formats(newly_proved(document, plans, rows, {}))


def newly_proved(
    document: Document, plans: tuple[AttributePlan, ...], rows: list[Row], known: Mapping[str, Formats]
) -> dict[str, Formats]:
    """The formats that these rows prove, where they are not the known ones."""
    proved = {}
    for plan in plans:
        if plan.kind in ("number", "date"):
            key = plan.key
            cells = [cell for row in rows for cell in row.cells.get(key, ())]
            old = known.get(key)
            if old and formats_of(document, plan, cells[:_CELLS_TO_CONFIRM]) == old:
                continue
            if (new := formats_of(document, plan, cells)) not in (old, Formats()):
                proved[plan.key] = new
    return proved


def _profile(layouts: tuple[Layout, ...], plan: AttributePlan, choice: Choice, rows: list[Row]) -> Profile:
    filled = [row for row in rows if plan.key in row.cells]
    cells = first_cells(filled, plan.key)
    placed = cells if is_placed(layouts, plan) else []
    return Profile(
        plan.key,
        choice.confidence,
        round(len(filled) / len(rows), 2),
        *text_look(cells),
        probability=round(choice.probability, 3),
        chooser=choice.chooser,
        words=usual_words(placed),
        fit=max(0.0, round(fit_of(plan, placed), 2)),
        limits=range_of([row.values[plan.key] for row in filled]) if placed else None,
    )
