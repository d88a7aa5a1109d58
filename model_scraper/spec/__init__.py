"""What the user asked for: a spec in any of its forms, checked and compiled."""

from model_scraper.spec.errors import SpecError
from model_scraper.spec.model import (
    Attribute,
    Conditions,
    Detail,
    Pin,
    Range,
    Spec,
    SpecSource,
    TypeName,
    Webpage,
)
from model_scraper.spec.patterns import Pattern, PatternTimeout

__all__ = [
    "Attribute",
    "Conditions",
    "Detail",
    "Pattern",
    "PatternTimeout",
    "Pin",
    "Range",
    "Spec",
    "SpecError",
    "SpecSource",
    "TypeName",
    "Webpage",
]
