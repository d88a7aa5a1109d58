"""The question about a page's lists, and the choice that its answer makes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from model_scraper.asking import (
    LETTERS,
    Answer,
    Question,
    entries_of,
    question_of,
)
from model_scraper.document.cells import cell_of
from model_scraper.document.flags import HEADING, HIDDEN
from model_scraper.document.nodes import class_kind
from model_scraper.document.regions import page_frame, side_words
from model_scraper.records.asking.options import options_of
from model_scraper.records.choice.assignment import overruled
from model_scraper.records.infer import Inference, Judged
from model_scraper.records.sets.ranking import RankedSet
from model_scraper.records.sets.widening import Group
from model_scraper.records.table import Column
from model_scraper.scoring import shipped_model
from model_scraper.signature.record_selectors import header_of, without_figures
from model_scraper.spec.plan import AttributePlan

_TASK = "Each column shows its values in the same few records, and the page's words for it."
_ROOM = 2_400  # characters for the columns of the likeliest list
_ROOM_OF_RIVAL = 900
_ROOM_OF_EQUAL = 1_800
MOST_LISTS = 3
_WORTH_OFFERING = 0.03  # the least probability of a list
_PROMISE = 1.3  # what a first look at a list counts for, beside that
_MOST_PROMISING = 4
_CHOSEN = 0.75  # the least probability of a list that a language model has named
_HEADING_REACH = 3  # texts before a group


@dataclass(frozen=True)
class ListQuestion:
    question: Question[Column]
    lists: list[RankedSet]
    groups: list[Group]

    def chosen(self, answer: Answer[Column]) -> RankedSet | None:
        """Return the list that the answer names, with the columns that it names."""
        if answer.list is None:
            return None
        ranked = self.lists[answer.list]
        assignment = overruled(ranked.assignment, answer, shipped_model())
        probability = max(_CHOSEN, sum(one.probability for one in self.lists))
        said = (
            (group, answer.groups.get(letter)) for letter, group in zip(LETTERS, self.groups, strict=False)
        )
        members = {
            row.node.index: belongs for group, belongs in said if belongs is not None for row in group.rows
        }
        return replace(ranked, assignment=assignment, probability=probability, members=members)


def lists_to_offer(inference: Inference, is_doubtful: bool) -> list[RankedSet]:
    """Return the likeliest list and its rivals. On a doubtful page, those that only looked promising too."""
    first, search = inference.winner or inference.lists[0], inference.search
    if first.probability == 1:  # the user's own selector
        return [first]
    plans, read = first.assignment.plans, {ranked.record_set: ranked for ranked in inference.lists}
    promises = dict(search.promising(plans, shipped_model())[:_MOST_PROMISING])
    worth = Counter({one: _PROMISE * promise * is_doubtful for one, promise in promises.items()})
    worth.update({one: ranked.probability for one, ranked in read.items()})
    lists = [first]
    for one, own in worth.most_common():
        if own >= _WORTH_OFFERING and len(lists) < MOST_LISTS and one is not first.record_set:
            ranked = read.get(one) or search.read(one, promises[one], plans, shipped_model())
            if all(ranked.assignment.ranked[plan] for plan in ranked.assignment.unmet):
                lists.append(ranked)
    return lists if worth[first.record_set] >= _WORTH_OFFERING or len(lists) > 1 else []


def layout_of(ranked: RankedSet) -> str:
    """Return a name that a site's lists share if they are built alike."""
    document, record = ranked.assignment.table.document, ranked.record_set.middle
    kinds = map(class_kind, islice(record.lineage(), 3))
    return " ".join(without_figures([*kinds, *header_of(document, record)]))


def question_about(
    lists: list[RankedSet], plans: Sequence[AttributePlan], judged: Judged | None = None
) -> ListQuestion | None:
    """Return the question about these lists, the likeliest first; None if there is nothing to choose."""
    plans = [plan for plan in plans if not (plan.attribute.pin or plan.attribute.is_absent)]
    if not lists or not plans:
        return None
    is_clear = lists[0].probability > _CHOSEN
    rooms = (_ROOM, _ROOM_OF_RIVAL) if is_clear or len(lists) == 1 else (_ROOM_OF_EQUAL, _ROOM_OF_EQUAL)
    offered = [options_of(ranked, plans, rooms[ranked is not lists[0]]) for ranked in lists]
    groups = _unsure_groups(judged or {})
    described = [(_in_words(group), chance >= 0.5) for group, chance in groups.items()]
    offered[0] = replace(offered[0], groups=described)
    return ListQuestion(question_of(_TASK, plans, offered, layout_of(lists[0])), lists, list(groups))


def _unsure_groups(judged: Judged) -> Judged:
    """Return the largest groups of entries that may or may not belong, in the page's order."""
    unsure = [group for group, chance in judged.items() if min(chance, 1 - chance) > _WORTH_OFFERING]
    largest = sorted(unsure, key=lambda group: -len(group.rows))[: len(LETTERS)]
    return {group: judged[group] for group in sorted(largest, key=lambda group: group.rows[0].node.index)}


def _in_words(group: Group) -> str:
    row = group.rows[0]
    node, before = row.node, row.node.flow.leaves[max(0, row.node.first - _HEADING_REACH) : row.node.first]
    heading = next((cell_of(leaf) for leaf in reversed(before) if leaf.flags & HEADING), None)
    notes = ["hidden"] * bool(node.flags & HIDDEN) + ["set aside"] * (
        max(page_frame(node), side_words(node)) > 0.5
    )
    return entries_of(len(group.rows), [cells[0] for cells in row.cells.values()], heading, notes)
