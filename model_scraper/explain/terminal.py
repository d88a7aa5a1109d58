"""Records and their explanation, for a terminal. All that comes from a page goes in as plain text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from model_scraper.explain.advice import Advice
from model_scraper.explain.explanation import Explanation
from model_scraper.redaction import redacted
from model_scraper.wording import amount, brief, printable, shown

_STYLES = {"sure": "green", "likely": "yellow", "doubtful": "red"}
_NARROWEST = 6
_WIDEST = 60


class RecordsTable:
    """One line a record: the longest columns give way until the table fits."""

    def __init__(self, records: Sequence[Mapping[str, Any]]) -> None:
        self._records = records

    def __rich_console__(self, console: Console, options: Any) -> Iterator[Table]:
        names = list(self._records[0])
        sizes = [max(len(name), *(len(shown(r.get(name))) for r in self._records)) for name in names]
        room = options.max_width - 3 * len(names) - 4
        fitting = (
            most for most in range(_WIDEST, _NARROWEST, -1) if sum(min(s, most) for s in sizes) <= room
        )
        most = next(fitting, _NARROWEST)
        table = _table("#", *(brief(name, most) for name in names))
        for column in table.columns:
            column.no_wrap = True
        for number, record in enumerate(self._records, 1):
            table.add_row(Text(str(number), "dim"), *(Text(brief(record.get(name), most)) for name in names))
        yield table


def explanation_text(explanation: Explanation, most_rows: int) -> Group:
    return Group(*_summary(explanation, most_rows), *_reasons(explanation), *_runners_up(explanation),
                 *(line for advice in explanation.advice for line in _advice(advice)))  # fmt: skip


def _summary(explanation: Explanation, most_rows: int) -> Iterator[RenderableType]:
    records, level = explanation.records, explanation.confidence
    yield Text(printable(redacted(explanation.page.url)) + " (rendered)" * explanation.rendered, "dim")
    if not records:
        yield Text.assemble(("No records: ", "bold red"), explanation.reason)
        return
    yield Text.assemble((f"{level.capitalize()}: ", f"bold {_STYLES[level]}"), explanation.reason, "\n")
    yield RecordsTable(records[:most_rows])
    if len(records) > most_rows:
        yield Text(f"and {amount(len(records) - most_rows, 'more record')}; --rows shows more", "dim")


def _reasons(explanation: Explanation) -> Iterator[RenderableType]:
    if not explanation.winner:
        return
    yield _heading("Why this list")
    yield _indented(f"{explanation.winner}\n{explanation.winner_clues}", 2)
    yield _heading("Why these columns")
    table = _table("attribute", "confidence", "filled", "where", "why")
    for choice in explanation.choices:
        why = Text.assemble(choice.why, (f"\n{choice.clues}" if choice.clues else "", "dim"))
        level = Text(choice.confidence, _STYLES.get(choice.confidence, ""))
        table.add_row(Text(printable(choice.name)), level, choice.filled, Text(choice.where), why)
    yield table


def _runners_up(explanation: Explanation) -> Iterator[RenderableType]:
    if explanation.runners_up:
        yield Text.assemble(_heading("Runners-up"), ("  (--pick N prints the entry that chooses one)", "dim"))
    for number, rival in enumerate(explanation.runners_up, 1):
        yield _indented(f"{number}. {rival.place}, rated {rival.rating:.1f}: {rival.reason}", 2)
        yield _indented(rival.first, 5, "dim")


def _advice(advice: Advice) -> Iterator[RenderableType]:
    yield _heading(f"`{advice.name}` {advice.problem}")
    if advice.remedy:
        yield _indented(advice.remedy, 2)
    for column in advice.columns:
        yield _indented(f"• {column.values}", 2)
        yield _indented(f"{column.where}  ({column.verdict})", 4, "dim")
        for position, line in enumerate(column.lines):
            # Never wrapped, since it is there to be copied.
            lead = "or" if position else "if it is this, add"
            yield Text.assemble(f"    {lead} ", (line, "cyan"), no_wrap=True, overflow="ignore")


def _heading(text: str) -> Text:
    return Text(f"\n{printable(text)}", "bold")


def _indented(text: str, columns: int, style: str = "") -> Padding:
    return Padding(Text(text, style), (0, 0, 0, columns), expand=False)


def _table(*headers: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        table.add_column(Text(header), overflow="fold")
    return table
