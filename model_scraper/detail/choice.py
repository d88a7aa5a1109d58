"""Give each attribute its best value, so that no two take the same place."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from model_scraper.detail.clues import clues_of, score_of
from model_scraper.detail.facts import Fact
from model_scraper.detail.lists import entries_of
from model_scraper.detail.naming import is_plain, naming
from model_scraper.detail.options import Option, options_for
from model_scraper.detail.survey import Survey
from model_scraper.detail.weights import THRESHOLD
from model_scraper.records.addresses import IMAGE, LINK, Address
from model_scraper.records.cuts import Cut
from model_scraper.records.reading import magnitude, read_cells
from model_scraper.records.wishes import Wish, wishes_of

_FEW = 3
_NAMED = 0.4
_MOST_SCOPES = 4
_MOST_NESTED = 200


def read_record(survey: Survey, wishes: Sequence[Wish]) -> dict[str, Any]:
    """Every attribute's value, or None; for a list, an empty one."""
    inferred = [wish for wish in wishes if not wish.attribute.pin and not wish.attribute.attributes]
    chosen = _assign({wish: ranked(survey, wish, inferred) for wish in inferred})
    record = {}
    for wish in wishes:
        if wish.attribute.attributes:
            value = _nested(survey, wish)
        elif wish.attribute.pin:
            value = _pinned(survey, wish, wish.attribute.pin.xpath)
        elif _is_own_link(survey, wish) and not (wish in chosen and chosen[wish].clues["named_exactly"]):
            value = survey.scene.page.url or (chosen[wish].value if wish in chosen else None)
        else:
            value = chosen[wish].value if wish in chosen else _unstated(wish)
        record[wish.key] = [] if value is None and wish.many else value
    return record


def missing_from(record: dict[str, Any], wishes: Sequence[Wish]) -> tuple[str, ...]:
    return tuple(wish.key for wish in wishes if wish.required and record[wish.key] in (None, []))


def without_helpers(record: dict[str, Any], wishes: Sequence[Wish]) -> dict[str, Any]:
    return {wish.key: record[wish.key] for wish in wishes if not wish.attribute.dont_extract}


def ranked(survey: Survey, wish: Wish, wishes: Sequence[Wish]) -> list[Option]:
    """The attribute's options, best first. A value that is also given in another place gains."""
    options = options_for(survey, wish)
    # A pattern that many of the page's texts fit says little of any one.
    rarity = min(1.0, _FEW / (len({str(option.value) for option in options}) or 1))
    alike = defaultdict(list)
    for option in options:
        option.clues = {clue: float(value) for clue, value in clues_of(survey, wish, wishes, option)}
        option.clues["fits_pattern"] *= rarity
        if score_of(option) > THRESHOLD - 1:
            alike[str(option.value).casefold()].append(option)
    for group in alike.values():
        places = {(option.declared, option.cell.node) for option in group}
        for option in group:
            option.clues["repeated"] = float(len(places) > 1 and len(str(option.value)) > 1)
    return sorted(options, key=lambda option: -score_of(option))


def _assign(options: dict[Wish, list[Option]]) -> dict[Wish, Option]:
    """The surest pairs of attribute and value first."""
    pairs = [(score_of(option), wish, option) for wish in options for option in options[wish][:20]]
    chosen: dict[Wish, Option] = {}
    for score, wish, option in sorted(pairs, key=lambda pair: -pair[0]):
        free = score >= THRESHOLD and wish not in chosen
        if free and not any(_clash(wish, option, *taken) for taken in chosen.items()):
            chosen[wish] = option
    return chosen


def _clash(wish: Wish, option: Option, other: Wish, taken: Option) -> bool:
    sizes = magnitude(option.value), magnitude(taken.value)
    if sizes[0] is not None and sizes[1] is not None:
        if wish.attribute.greater_than == other.key and sizes[0] <= sizes[1]:
            return True
        if other.attribute.greater_than == wish.key and sizes[0] >= sizes[1]:
            return True
    if (
        wish.many != other.many
        or wish.kind != other.kind
        or {wish.attribute.type, other.attribute.type} & {"bool", "currency"}
    ):
        return False
    if wish.kind == "text":
        return option.value == taken.value and (
            option.cell[:3] == taken.cell[:3] or option.clues["named"] < 0.7
        )
    return option.cell.overlaps(taken.cell) and (not option.declared or option.cues == taken.cues)


def _is_own_link(survey: Survey, wish: Wish) -> bool:
    """A plain ``url`` is the page's own address, unless a label on the page gives another."""
    plain = wish.kind == "link" and not wish.many and not wish.attribute.hints and is_plain(wish, "url")
    return plain and not survey.nested and not wish.attribute.conditions.regexes


def _unstated(wish: Wish) -> bool | None:
    """What a pattern or a hint asks for is absent if it is not there."""
    attribute = wish.attribute
    asked = attribute.type == "bool" and not wish.many and (attribute.conditions.regexes or attribute.hints)
    return False if asked else None


def _pinned(survey: Survey, wish: Wish, xpath: str) -> Any:
    cuts: list[Cut] = [("pattern", p.source, False) for p in wish.attribute.conditions.regexes if p.picks][:1]
    if wish.kind in ("number", "date"):
        cuts.append((f"each {wish.kind}",) if wish.many else (wish.kind, 0))
    address = Address(
        ("pin", xpath), {"link": LINK, "image": IMAGE}.get(wish.kind, ""), tuple(cuts), wish.many
    )
    cells = address.cells(survey.scene, survey.nodes[0]) if survey.nodes else []
    values = [value for value in read_cells(survey.scene, wish, cells) if value is not None]
    return values if wish.many else next(iter(values), None)


def _nested(survey: Survey, wish: Wish) -> Any:
    """Records from the best named part of the page that holds any."""
    inner = wishes_of(wish.attribute.attributes, wish.loose)
    for parts in _scopes(survey, wish):
        read = (read_record(part, inner) for part in parts)
        whole = [
            r for r in read if not missing_from(r, inner) and any(v not in (None, []) for v in r.values())
        ]
        records = [without_helpers(record, inner) for record in whole]
        if records and (wish.attribute.count is None or len(records) in wish.attribute.count):
            return records if wish.many else records[0]
    return None


def _scopes(survey: Survey, wish: Wish) -> Iterator[list[Survey]]:
    if wish.attribute.pin:
        found = (
            Address(("pin", wish.attribute.pin.xpath), every=True).cells(survey.scene, survey.nodes[0])
            if survey.nodes
            else []
        )
        yield [survey.within(cell) for cell in found[:_MOST_NESTED] if not cell.attribute]
        return
    named = [(naming(survey, wish, fact.cues)[0], fact) for fact in survey.facts if not fact.is_label]
    for strength, fact in sorted(named, key=lambda pair: -pair[0])[:_MOST_SCOPES]:
        if strength >= _NAMED:
            yield _parts(survey, wish, fact)
    if not wish.many:
        yield [survey.untitled()]


def _parts(survey: Survey, wish: Wish, fact: Fact) -> list[Survey]:
    if fact.cell.attribute:
        return [survey.of_data(facts) for facts in fact.members or ()]
    cells = (fact.items or entries_of(survey, fact.cell)) if wish.many else [fact.cell]
    return [survey.within(cell) for cell in cells[:_MOST_NESTED]]
