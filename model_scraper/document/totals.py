"""The rows of a table that sum up others."""

from __future__ import annotations

import re
from functools import cache

from model_scraper.document.flags import BOLD
from model_scraper.document.nodes import Node
from model_scraper.document.slots import Slots
from model_scraper.values.text import DIGIT, listed, word_key

# Model-written.
_TOTAL_WORDS = """total, totals, subtotal, subtotals, sub-total, sub total, grand total, overall total, sum,
    summe, gesamt, insgesamt, gesamtsumme, zwischensumme, zusammen, totaux, sous-total, total général,
    totales, suma, total general, totais, soma, total geral, totale, totali, subtotale, totaal, subtotaal,
    totalt, summa, i alt, ialt, samtals, yhteensä, kokku, kopā, iš viso, razem, ogółem, łącznie, celkem,
    součet, mezisoučet, celkom, spolu, skupaj, ukupno, összesen, összes, mindösszesen, toplam, ara toplam,
    genel toplam, σύνολο, γενικό σύνολο, итого, итог, всего, подытог, усього, всього, разом, общо, всичко,
    укупно, jumlah, tổng, tổng cộng, tổng số, jumla, kabuuan, المجموع, الإجمالي, مجموع, جمع, جمع کل, סה"כ,
    סה״כ, סך הכל, कुल, योग, মোট, รวม, รวมทั้งหมด, 合計, 合计, 小計, 小计, 総計, 總計, 总计, 共计, 総数, 計,
    합계, 소계, 총계, 계"""
_MOST_WORDS = 6
_MOST_FOOTER_ROWS = 3
_WORD = re.compile(r"[^\W\d]{4}")  # shorter ones are units and currencies


def total_rows(rows: list[Node], slots: Slots) -> set[Node]:
    """The rows with only figures beside their label, if they are a footer or that label says "total".

    A firm or a film may be called so too. So the row must also look unlike most, or top their figures.
    """
    footer = [row for row in rows if row.parent is not None and row.parent.tag == "tfoot"]
    named = {row: said for row in rows if (said := _says_total(row))}
    others = [row for row in rows if row not in named]
    if not others or not (named or footer):
        return set()
    model = others[len(others) // 2]
    look = _look(model, slots)
    found = {
        row
        for row, said in named.items()
        if _look(row, slots) != look or (said == "wholly" and _tops(slots[row], slots[model]))
    }
    if len(footer) <= min(_MOST_FOOTER_ROWS, len(rows) - len(footer)):
        found.update(footer)
    return {row for row in found if _has_only_figures(row, slots)}


def _says_total(row: Node) -> str:
    """How its first text says so: "wholly", "partly" (by its first or last word), or not at all."""
    label = row.flow.leaves[row.first]
    words = word_key(label.text).strip(":*()[] ").split() if label.size < 60 else []
    if " ".join(words) in _words():
        return "wholly"
    return (
        "partly" if 1 < len(words) <= _MOST_WORDS and not _words().isdisjoint((words[0], words[-1])) else ""
    )


def _look(row: Node, slots: Slots) -> tuple[int, int, bool]:
    """Whether it opens in bold, how many cells it has, and whether a class calls it a total."""
    return row.flow.leaves[row.first].flags & BOLD, len(set(slots[row])), _is_marked(row)


def _is_marked(row: Node) -> bool:
    return any("total" in name.lower() or "summary" in name.lower() for name in row.classes)


def _tops(cells: list[Node], others: list[Node]) -> bool:
    """Whether some figure is at least half as great again as an ordinary row's."""
    amounts = ([int("0" + "".join(DIGIT.findall(n.text[:30]))) for n in line] for line in (cells, others))
    return any(2 * own > 3 * other > 0 for own, other in zip(*amounts, strict=False))


def _has_only_figures(row: Node, slots: Slots) -> bool:
    label, *rest = [cell.text for cell in dict.fromkeys(slots[row]) if cell.has_text] or [""]
    return any(map(DIGIT.search, (label, *rest))) and all(
        DIGIT.search(t) or not _WORD.search(t) for t in rest
    )


@cache
def _words() -> frozenset[str]:
    return frozenset(map(word_key, listed(_TOTAL_WORDS)))
