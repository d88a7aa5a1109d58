"""Why the model chose a column or a list: the features that weighed most, in plain words."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from model_scraper.records.choice import Assignment, ColumnChoice
from model_scraper.records.sets.ranking import RankedSet, Search
from model_scraper.scoring import shipped_model
from model_scraper.wording import brief

_MOST_FOR, _MOST_AGAINST = 3, 2
_LEAST_WORTH = 0.1
_NAMING = "its name on the page"

_PLAIN_LOOKS = "city|country|date|email|money|month|phone|postcode|sentence|street|surname|time|weekday|year"

# A feature counts towards the first phrase whose pattern its name begins with. Any other goes unsaid.
_OF_COLUMNS = {
    "": r"first pass|probability|of none|none|candidates",
    "how well it fits other attributes": r"wanted by another|named.* for another|[a-z ]+: ",
    "a column with a better label": r".*named, behind",
    _NAMING: r"named|(each|first|last) word |.* figure named|is its name",
    "its likeness to the example": r".*example",
    "the spec's conditions": r"misfit|preferred|typical",
    "how well its values suit the name": r"fits|told|wanted role|both answers",
    "the words beside it": r"label |has (?!currency|query|fragment|class|outer|inner|property|icon|path)"
    r"|.* fixed words|shares (words|a label)|words around|in varied words|(some )?text (before|after)"
    r"|opens with a label|beside text|line (before|after)",
    "its class and attribute names": r"class |(one )?context|has (class|outer|inner|property|icon|path)",
    "its currency": r"has currency|currency sign|(lacks a|some lack a|stray) currency",
    "how it compares with the record's other amounts": r".*amount|.*role",
    r"\1-like values": rf"looks ({_PLAIN_LOOKS})$",
    "the length of its values": r"(uneven )?length|words=|longer|looks (short|medium|long)|share of|lines=",
    "how its values are written": r"digits|begins|ends=|holds|\w+ case|capitals|looks|one frame|mixed forms"
    r"|magnitude|greatest|at most|.*decimals|.*date|no (day|year)|in figures|with a time|zero|bracketed"
    r"|shape=|form=|.*year|.*range|.*percent|.*scale|no (digits|words)|leading zero|negative|multiplied"
    r"|relative|open bracket|yes or no|items|several|unsplit",
    "how its values vary": r"distinct|constant|all differ|rises|falls|counts rows|varied count|repeated",
    "how many records have it": r"filled|cells=|records=|part of fuller|fills up",
    r"\1 text": r"(?:\w+ text )?(bold|small|hidden)(?: print)?$",
    "crossed-out text": r".*struck",
    r"being in a \1": r"(?:in|on|also on|\w+ text in) (heading|link)$",
    "being in a button or a form field": r".*control$",
    "its place in the record": r"place|texts (before|after)|\w+ of its like|among|above|levels|opens table"
    r"|first (link|picture)|(whole )?record|in a reply",
    "which part of the text it is": r"(also )?cut|left over|after |before |rest |texts=|completes",
    "its markup": r"tag=|fills |within|by |mixed|source=|texts in|part |kinds of|elements|classed|running"
    r"|in (JSON|code|time)|wrapped|nothing shown|says more",
    "the same text elsewhere in the record": r"echoed|in an address|linked times|most linked|repeats|said",
    "its URLs": r"path length|has |same page|off site|file=|acts|not a page|new window",
    "the record's links and images": r"links=|pictures=|alt=|width=|no width|on longest|around record"
    r"|.*picture|like an icon",
}
_OF_VALUES = {
    "the page's metadata": r"(in|named by|has a) (JSON-LD|meta|state|data\b(?! attribute))|key|.* in data"
    r"|the data|data names|of a thing|shown somewhere",
    "how well it fits other attributes": r"(named|told).* for another",
    "its label or class name": r".*named|label says|markup says|has a |is a label|another label",
    "how it relates to the page's title": r".*the title|title for",
    "the page's other amounts": r".*amount|.*role|.*price|marked as|on a condition|a threshold|shown as old",
    "what the page says of stock": r"the (\w+ )?(button|notice)|.*notice|.*to be had|.*stock|buys|disabled",
    "its place on the page": r"in a |by the copyright|headings between|shared block|.* the button|places",
    "its length": r"length|words=|letters=|lines=|size=|entr|looks (short|medium|long)",
    "how it is written": r"looks|shape=|form=|digits|begins|ends|holds|\w+ case|capitals|.*decimals|.*date",
    "how well it suits the name": r"fits|told",
    "its likeness to the example": r".*example",
    "crossed-out text": r".*struck",
    "its markup": r"tag=|fills |within|part |attribute=|in (an attribute|heading|link|control)|bold|hidden",
}
_OF_LISTS = {
    "how well its columns suit the spec": r"probability|present|doubt|found|optional|.*unmet|fits|told|cuts"
    r"|price |title |text used|in varied|above",
    "the labels of its columns": r"named",
    "its likeness to the example": r".*example",
    "how many complete records it has": r"count|complete|whole records",
    "its size and place on the page": r"promise|text(=| share|$)|share of|begins|ends$|in |hidden|.*parent",
    "how alike its records are": r"mixed|uneven|same opening|distinct",
    "the markup of its records": r".",
}


def column_reasons(assignment: Assignment, choice: ColumnChoice) -> str:
    """What spoke for this column and against it, in both of the model's passes."""
    model, first = shipped_model(), assignment.first
    entry = next(entry for entry in first.entries(choice.plan) if first.column(entry) is choice.column)
    passes = (
        model.columns.reasons(first.candidates, entry),
        model.together.reasons(assignment.offer.candidates, choice.entry),
    )
    worths = _by_phrase((pair for one in passes for pair in one.items()), _OF_COLUMNS)
    labels = first.evidence.of(choice.column).labels
    label = max(labels, key=lambda label: choice.plan.name.match(label.text), default=None)
    if label and choice.plan.name.match(label.text) and _NAMING in worths:
        worths[f'the {label.source} "{brief(label.text, 30)}"'] = worths.pop(_NAMING)
    return _for_and_against(worths)


def value_reasons(features: Mapping[str, float]) -> str:
    """What spoke for a detail page's value and against it."""
    return _for_and_against(_by_phrase(features.items(), _OF_VALUES))


def list_reasons(search: Search, winner: RankedSet) -> str:
    """What spoke for the list that was chosen."""
    return _listed("for: ", _list_worths(search, [winner], 0), _MOST_FOR)


def why_behind(search: Search, rival: RankedSet, winner: RankedSet) -> str:
    """Where a list falls furthest short of the one that was chosen."""
    own, best = (_list_worths(search, [rival, winner], entry) for entry in (0, 1))
    return _against({phrase: own[phrase] - best[phrase] for phrase in own | best}, "weaker in ")


def _list_worths(search: Search, lists: list[RankedSet], entry: int) -> dict[str, float]:
    candidates = search.closer_look(lists, lists[0].assignment.plans)
    return _by_phrase(shipped_model().lists.reasons(candidates, entry).items(), _OF_LISTS)


def _by_phrase(features: Iterable[tuple[str, float]], phrases: Mapping[str, str]) -> dict[str, float]:
    worths: dict[str, float] = defaultdict(float)
    for name, worth in features:
        found = (
            match.expand(phrase) for phrase, names in phrases.items() if (match := re.match(names, name))
        )
        if phrase := next(found, ""):
            worths[phrase] += worth
    return worths


def _for_and_against(worths: Mapping[str, float]) -> str:
    return "; ".join(filter(None, (_listed("for: ", worths, _MOST_FOR), _against(worths, "against: "))))


def _against(worths: Mapping[str, float], lead: str) -> str:
    return _listed(lead, {phrase: -worth for phrase, worth in worths.items()}, _MOST_AGAINST)


def _listed(lead: str, worths: Mapping[str, float], most: int) -> str:
    weightiest = sorted(worths, key=lambda phrase: -worths[phrase])[:most]
    phrases = [phrase for phrase in weightiest if worths[phrase] >= _LEAST_WORTH]
    return lead + ", ".join(phrases) if phrases else ""
