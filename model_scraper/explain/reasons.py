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

# A feature counts towards the first phrase whose pattern its name begins with. Any other speaks for itself.
_OF_COLUMNS = {
    "": r"first pass|probability|of none|candidates",
    "how it stands to the other attributes": r"wanted by another|named.* for another|[a-z ]+: ",
    "a column that is named better": r"named, behind",
    _NAMING: r"named",
    "its likeness to the example": r".*example",
    "the spec's conditions": r"misfit|preferred|typical",
    "values that suit the name": r"fits|told|wanted role|both answers",
    "the words beside it": r"label |has (?!currency|query|fragment|class|outer|inner|property|icon|path)"
    r"|.* fixed words|shares words|words around|in varied words",
    "the names in its markup": r"class |context |has (class|outer|inner|property|icon|path)",
    "its currency": r"has currency|currency sign",
    "how it compares with the record's other amounts": r".*amount|role=",
    r"how its values look (\1)": r"looks (?!short|medium|long|english)(.+)",
    "the length of its values": r"(uneven )?length|words=|longer|looks (short|medium|long)|share of|lines=",
    "how its values are written": r"digits|begins|ends=|holds|\w+ case|capitals|looks|one frame|mixed forms"
    r"|magnitude|greatest|at most|.*decimals|.*date|no (day|year)|in figures|with a time|zero|bracketed",
    "how its values vary": r"distinct|constant|all differ|rises|falls|counts rows",
    "how many records have it": r"filled|cells=|records=|part of fuller|fills up",
    r"being set as \1": r"(bold|small print|struck|hidden)$",
    r"standing in a \1": r"(?:in|on|also on) (heading|link|control|picture)$",
    "its place in the record": r"place|texts (before|after)|\w+ of its like|among|above|levels|opens table"
    r"|first (link|picture)|record",
    "where it is cut from its text": r"cut|left over|after |before |rest differs|texts=",
    "its markup": r"tag=|fills |within|by |mixed|source=|texts in|part |kinds of|elements|classed|running",
    "being said again in a link or a picture": r"echoed|in an address|linked times|most linked",
    "its URLs": r"path length|has |same page|off site|file=|acts|not a page",
    "the record's links and pictures": r"links=|pictures=|alt=|width=|no width|on longest|around record",
}
_OF_LISTS = {
    "how well its columns suit the spec": r"probability|present|doubt|found|optional|.*unmet|fits|told|cuts"
    r"|price |title |text used|in varied|above",
    "how the page names its columns": r"named",
    "its likeness to the example": r".*example",
    "how many whole records it has": r"count|complete|whole records",
    "its size and place in the page": r"promise|text(=| share|$)|share of|begins|ends$|in |hidden|.*parent",
    "how alike its records are": r"mixed|uneven|same opening|distinct",
    "how its records are built": r".",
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
    return "; ".join(filter(None, (_listed("for: ", worths, _MOST_FOR), _against(worths, "against: "))))


def list_reasons(search: Search, winner: RankedSet) -> str:
    """What spoke for the list that was chosen."""
    return _listed("for: ", _list_worths(search, [winner], 0), _MOST_FOR)


def why_behind(search: Search, rival: RankedSet, winner: RankedSet) -> str:
    """Where a list falls furthest short of the one that was chosen."""
    own, best = (_list_worths(search, [rival, winner], entry) for entry in (0, 1))
    return _against({phrase: own[phrase] - best[phrase] for phrase in own | best}, "behind in ")


def _list_worths(search: Search, lists: list[RankedSet], entry: int) -> dict[str, float]:
    candidates = search.closer_look(lists, lists[0].assignment.plans)
    return _by_phrase(shipped_model().lists.reasons(candidates, entry).items(), _OF_LISTS)


def _by_phrase(features: Iterable[tuple[str, float]], phrases: Mapping[str, str]) -> dict[str, float]:
    worths: dict[str, float] = defaultdict(float)
    for name, worth in features:
        found = (
            match.expand(phrase) for phrase, names in phrases.items() if (match := re.match(names, name))
        )
        if phrase := next(found, name):
            worths[phrase] += worth
    return worths


def _against(worths: Mapping[str, float], lead: str) -> str:
    return _listed(lead, {phrase: -worth for phrase, worth in worths.items()}, _MOST_AGAINST)


def _listed(lead: str, worths: Mapping[str, float], most: int) -> str:
    weightiest = sorted(worths, key=lambda phrase: -worths[phrase])[:most]
    phrases = [phrase for phrase in weightiest if worths[phrase] >= _LEAST_WORTH]
    return lead + ", ".join(phrases) if phrases else ""
