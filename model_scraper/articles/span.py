"""The run of blocks that a story covers: its best box, grown over the siblings that continue it."""

from __future__ import annotations

from itertools import pairwise

from model_scraper.articles.layout import Block, Box
from model_scraper.articles.roles import shape_of
from model_scraper.articles.survey import Survey, ends_sentence, holder_of
from model_scraper.articles.weights import GROWTH, TRUST

_LEVELS = 4  # how many ancestors, wrappers aside, may hold more of the story
_Setting = tuple[tuple[str, str], ...]


class Span:
    """The blocks ``start`` up to ``end``, which lie inside ``frame`` and around ``core``."""

    def __init__(self, survey: Survey, core: Box) -> None:
        self._survey = survey
        self.core = self.frame = core
        self.start, self.end = core.start, core.end
        lineage = core.lineage()
        self._ancestors = frozenset(lineage)
        self._own_names = {(shape, survey.role(box)) for box in lineage if (shape := shape_of(box))[1]}
        inside = [box for box in survey.holders if core.start <= box.start and box.end <= core.end]
        fullest = max(inside, key=lambda box: len(survey.holders[box]), default=core)
        self._settings = {_setting(core), _setting(fullest)}
        self._grow(lineage)

    def foreign_role(self, box: Box) -> str:
        """A role that keeps a box out, unless the story's own boxes go by the same name."""
        role = self._survey.role(box)
        if role not in TRUST or box in self._ancestors or (shape_of(box), role) in self._own_names:
            return ""
        return role

    def _grow(self, lineage: list[Box]) -> None:
        headline = self._survey.headline
        level = 0
        for inner, outer in pairwise(lineage):
            if level == _LEVELS or (inner.tag in ("article", "main") and inner.holds(headline)):
                return
            if (outer.start, outer.end) == (inner.start, inner.end):
                continue
            level += 1
            first = headline + 1 if headline is not None and outer.holds(headline) else outer.start
            if (before := self._reach(range(self.start - 1, first - 1, -1), outer, level)) is not None:
                self.start, self.frame = max(first, self._whole(before)[0]), outer
            if (after := self._reach(range(self.end, outer.end), outer, level)) is not None:
                self.end, self.frame = self._whole(after)[1], outer

    def _whole(self, index: int) -> tuple[int, int]:
        """A paragraph brings its holder along, unless that holds the story too."""
        holder = holder_of(self._survey.blocks[index].box)
        return (index, index + 1) if holder in self._ancestors else (holder.start, holder.end)

    def _reach(self, way: range, outer: Box, level: int) -> int | None:
        """The block up to which the story gains most, going one way from what it has."""
        survey = self._survey
        best, best_gain, gain = None, 0.0, 0.0
        toll = GROWTH["first_stranger"] * level
        for index in way:
            block = survey.blocks[index]
            if gain < best_gain + GROWTH["hopeless"] or (block.box.tag == "h1" and level > 1):
                break
            if not block.size or self._is_foreign(block, outer):
                continue
            weight = survey.paragraphs.get(index)
            if not weight:
                gain += GROWTH["label"] - block.link_size
            elif self._is_kin(block) or (level == 1 and self._adjoins(index, outer)):
                gain += weight + GROWTH["kin"]
            else:
                gain += weight * GROWTH["stranger_share"] + toll
                toll = GROWTH["label"]
            if gain > best_gain:
                best, best_gain = index, gain
        return best

    def _is_kin(self, block: Block) -> bool:
        """Its holder is set like the story's, or the wrapper is, where it stands alone in one."""
        wrapper = block.box.parent if block.box.tag == "p" and block.box.parent else block.box
        return _setting(holder_of(block.box)) in self._settings or _setting(wrapper) in self._settings

    def _adjoins(self, index: int, outer: Box) -> bool:
        """A whole sentence that stands right beside the core, as a lead does."""
        block = self._survey.blocks[index]
        if not ends_sentence(block.text):
            return False
        return (block.box.tag == "p" and block.box.parent is outer) or (
            index < self.start and block.size > 200
        )

    def _is_foreign(self, block: Block, within: Box) -> bool:
        box: Box | None = block.box
        while box is not None and box is not within:
            if self.foreign_role(box) or (box.tag in ("article", "figure") and box not in self._ancestors):
                return True
            box = box.parent
        return False


def _setting(holder: Box) -> _Setting:
    """How a holder's paragraphs are set: its shape, and its parent's if it has no class."""
    shape = shape_of(holder)
    return (shape,) if shape[1] or holder.parent is None else (shape, shape_of(holder.parent))
