"""Records and their explanation, for a terminal. All that comes from a page goes in as plain text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from model_scraper.explain.explanation import Choice, Explanation
from model_scraper.redaction import redacted
from model_scraper.wording import amount, brief, percent, printable, shown

STYLES = {"sure": "green", "likely": "yellow", "doubtful": "red"}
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
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for header in ("#", *names):
            table.add_column(Text(brief(header, most)), overflow="fold", no_wrap=True)
        for number, record in enumerate(self._records, 1):
            table.add_row(Text(str(number), "dim"), *(Text(brief(record.get(name), most)) for name in names))
        yield table


def explanation_text(explanation: Explanation, most_rows: int) -> Group:
    return Group(*_summary(explanation, most_rows), *_reasons(explanation))


def _summary(explanation: Explanation, most_rows: int) -> Iterator[RenderableType]:
    records, level = explanation.records, explanation.confidence
    yield Text(printable(redacted(explanation.page.url)) + " (rendered)" * explanation.rendered, "dim")
    if not records:
        yield Text.assemble(("No records: ", "bold red"), explanation.reason)
        return
    yield Text.assemble((f"{level.capitalize()}: ", f"bold {STYLES[level]}"), explanation.reason, "\n")
    yield RecordsTable(records[:most_rows])
    if len(records) > most_rows:
        yield Text(f"and {amount(len(records) - most_rows, 'more record')}; --rows shows more", "dim")


def _reasons(explanation: Explanation) -> Iterator[RenderableType]:
    if explanation.winner:
        yield heading("Why this list")
        yield indented(explanation.winner, 2)
        yield indented(explanation.why, 4, "dim")
    if explanation.runners_up:
        yield Text.assemble(heading("Other lists"), ("  (--pick N prints the spec line for list N)", "dim"))
    for number, rival in enumerate(explanation.runners_up, 1):
        yield indented(f"{number}. {rival.summary}", 2)
        yield indented(rival.first, 5, "dim")
    if explanation.choices:
        title = "Why these columns" if explanation.winner else "The columns of the most likely list"
        yield Text.assemble(heading(title), ("  (to use a column, add its line to the spec)", "dim"))
    for choice in explanation.choices:
        yield from _choice(choice)


def _choice(choice: Choice) -> Iterator[RenderableType]:
    level = f"{choice.confidence} {percent(choice.probability)}", STYLES[choice.confidence]
    yield Text.assemble("\n  ", (printable(choice.name), "bold"), "  ", level, "  ", choice.found)
    yield from (indented(text, 4, "dim") for text in (choice.why, choice.remark) if text)
    for column in choice.offered:
        state = f"  ({column.state})" if column.state else ""
        yield indented(f"{percent(column.probability):>4}  {column.values}{state}", 4)
        # Never wrapped, since they are there to be copied.
        yield from (Text(" " * 10 + line, "cyan", no_wrap=True, overflow="ignore") for line in column.lines)


def heading(text: str) -> Text:
    return Text(f"\n{printable(text)}", "bold")


def indented(text: str, columns: int, style: str = "") -> Padding:
    return Padding(Text(text, style), (0, 0, 0, columns), expand=False)
