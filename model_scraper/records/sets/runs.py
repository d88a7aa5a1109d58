"""The ways in which siblings may be cut into records that have no wrapper."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from model_scraper.document.nodes import TEXT, Node, class_kind, full_kind, shape_kind
from model_scraper.signature.splits import Split, is_heading, separates

_LEAST_REGULARITY = 0.45
_PICTURE_HOLDERS = ("img", "a", "figure", "picture")
_LONGEST_PERIOD = 10


def splits_of(parent: Node) -> Iterator[Split]:
    """The ways to cut these children that give runs much alike."""
    shown = [child for child in parent.children if child.end > child.start]
    if len(shown) < 3 or parent.tag == "tr":
        return
    seen = set()
    separated = set()
    for split in (*_separator_splits(parent), *_start_splits(parent, shown), *_periodic_splits(parent)):
        split = _with_headings(split, parent, shown)
        runs = split.members(parent)
        starts = tuple(next((node.index for node in run if node.end > node.start), 0) for run in runs)
        if split.mode == "at" and len(runs) in separated:
            continue  # the same records as between the separators, cut at another place
        if split.mode == "between" and 2 * sum(map(_has_several, runs)) >= len(runs):
            separated.add(len(runs))
        if (
            len(runs) > 1
            and starts not in seen
            and (2 * sum(map(_has_several, runs)) >= len(runs) or _has_bare_text(shown))
        ):
            seen.add(starts)
            yield split


def _has_several(run: list[Node]) -> bool:
    return sum(node.end > node.start or node.tag in _PICTURE_HOLDERS for node in run) > 1


def _has_bare_text(shown: list[Node]) -> bool:
    return any(node.tag == TEXT for node in shown)


def _separator_splits(parent: Node) -> Iterator[Split]:
    pairs = [(previous, child) for previous, child in pairwise(parent.children) if child.end == child.start]
    for separator in ("blank", "gap", "br"):
        if sum(separates(separator, child, previous) for previous, child in pairs) >= 2:
            yield Split("between", separator)


def _start_splits(parent: Node, shown: list[Node]) -> Iterator[Split]:
    children = [c for c in parent.children if c.end > c.start or c.tag in _PICTURE_HOLDERS]
    for kind_of in (class_kind, shape_kind):
        kinds = [kind_of(child) for child in children]
        counts = Counter(kinds)
        ranked = []
        for order, (kind, count) in enumerate(counts.items()):
            if count > 1 and count <= 0.7 * len(shown) and not kind.startswith(TEXT) and order < 12:
                regularity = _regularity(kinds, kind)
                if regularity >= _LEAST_REGULARITY:
                    ranked.append((round(regularity * count, 2), -order, kind))
        # Kinds that come equally often are one list, cut at different places.
        by_count = {counts[kind]: kind for _, _, kind in sorted(ranked)}
        yield from (Split("at", kind) for _, _, kind in sorted(ranked)[::-1][:3] if kind in by_count.values())


def _regularity(kinds: list[str], start: str) -> float:
    """How much of what the runs usually hold each one holds. A run cut at the wrong child lacks its end."""
    cuts = [position for position, kind in enumerate(kinds) if kind == start]
    runs = [set(kinds[a + 1 : b]) for a, b in pairwise([*cuts, len(kinds)])]
    counts = Counter(kind for run in runs for kind in run)
    usual = {kind for kind, count in counts.items() if count >= 0.6 * len(runs)}
    return sum(len(run & usual) for run in runs) / (len(usual) * len(runs)) if usual else 0.0


def _periodic_splits(parent: Node) -> Iterator[Split]:
    """Like children whose texts take turns, as the cells of a CSS grid do."""
    children = [child for child in parent.children if child.tag not in ("br", "hr")]
    if len(children) < 6 or len({child.tag for child in children}) > 1:
        return
    forms = [(_form(child), shape_kind(child)) for child in children[:120]]
    for size in range(1, min(_LONGEST_PERIOD, len(children) // 3) + 1):
        pairs = list(zip(forms[size:], forms[2 * size :], strict=False))  # the first run may be a header
        if sum(a == b for a, b in pairs) >= 0.85 * len(pairs):
            if size > 1 and len(children) % size == 0:
                yield Split("every", str(size))
            return


def _form(node: Node) -> bool:
    text = node.flow.text[node.start : min(node.end, node.start + 24)]
    return 4 * sum(map(str.isdigit, text)) > len(text)


def _with_headings(split: Split, parent: Node, shown: list[Node]) -> Split:
    opening = [n for n in shown[:12] if is_heading(n) and split.key not in (class_kind(n), shape_kind(n))]
    if not opening or split.mode == "every" or len(runs := split.members(parent)) < 2:
        return split
    opening = [node for node in opening if node.index <= runs[0][0].index]
    counts = Counter(map(full_kind, shown)) if opening else Counter()
    rare = {kind for kind in map(full_kind, opening) if counts[kind] < 0.6 * len(runs)}
    return Split(split.mode, split.key, tuple(sorted(rare)))
