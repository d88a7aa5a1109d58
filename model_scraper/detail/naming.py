"""How well the words near a value name an attribute."""

from __future__ import annotations

from collections.abc import Sequence

from model_scraper.detail.facts import MARKUP
from model_scraper.detail.options import Option
from model_scraper.detail.survey import Survey
from model_scraper.detail.weights import TRUST
from model_scraper.document.labels import Label
from model_scraper.spec.plan import AttributePlan
from model_scraper.words import name_of, split_words

_LABELS = ("label", "header", "pair", "heading", "caption")
_UNSURE = ("pair", "heading", "neighbour", "section")  # these may be a value and no label
# These are full of words that happen to be near a name, so a loose match counts for less: by this power.
_NOISE = dict.fromkeys((*MARKUP, "neighbour", "prefix"), 1.5) | dict.fromkeys(
    ("data attribute", "state", "nested state"), 2.5
)


def naming(survey: Survey, plan: AttributePlan, cues: Sequence[Label]) -> tuple[float, float]:
    """How well the best cue names the attribute, and the best of the other sort: shown, or in the markup."""
    shown = in_markup = 0.0
    for cue in cues:
        if match := plan.name.match(cue.text):
            worth = _worth(survey, plan, cue, match)
            if cue.source in (*MARKUP, "prose"):
                in_markup = max(in_markup, worth)
            else:
                shown = max(shown, worth)
    return max(shown, in_markup), min(shown, in_markup)


def _worth(survey: Survey, plan: AttributePlan, cue: Label, match: float) -> float:
    trust = 1.0 if cue.source == "column" and survey.nested else TRUST[cue.source]
    if cue.source in ("section", "entries") and not (
        plan.many or plan.kind == "record" or plan.plays("long_text")
    ):
        trust /= 2
    if (
        cue.source in _UNSURE
        and match < 0.8
        and plan.means("organisation", "place")
        and plan.name.fits([cue.text]) > 0.7
    ):
        return 0.0  # "Acme Company" is a company, and does not announce one
    return float(trust * cue.strength * match ** _NOISE.get(cue.source, 1))


def labels_of(option: Option) -> list[str]:
    return [cue.text for cue in option.cues if cue.source in _LABELS and cue.strength > 0.7]


def is_named_exactly(plan: AttributePlan, option: Option) -> bool:
    spellings = [split_words(text) for text in (plan.key, *plan.attribute.hints)]
    return any(split_words(label.partition("(")[0]) in spellings for label in labels_of(option))


def has_other_label(plan: AttributePlan, option: Option) -> bool:
    labels = [cue.text for cue in option.cues if cue.source == "label"]
    return bool(labels) and not any(map(plan.name.match, labels))


def is_plain(plan: AttributePlan, concept: str) -> bool:
    """The name says no more than the concept and the kind of record: ``url``, ``product_url``."""
    *others, last = split_words(plan.key) or ("",)
    kinds_of_record = all(name_of(word).kinds.get("title", 0.0) > 0.7 for word in others)
    if concept == "name":
        return kinds_of_record
    return kinds_of_record and name_of(concept).match(last) > 0.8
