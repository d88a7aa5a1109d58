"""Calendar words that the locale table lacks (model-written), and the table's words ready for look-up."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import NamedTuple

from model_scraper.values.locales import split_tag, table
from model_scraper.values.text import listed, word_key

# Tried, in this order, when the page's own language and English do not know a word.
_MAJOR_LANGUAGES = """en de fr es pt it nl ru pl uk tr cs sv da nb fi ro hu el id ar he th hi ja zh ko vi bg
    sk hr sr sl lt lv et ca fa bn ms"""
_MORE_RELATIVE = {
    "en": {
        "0 day": "just now, moments ago, a moment ago, tonight, a few seconds ago, a few minutes ago",
        "-1 minute": "a minute ago, # mins ago, # m ago",
        "-1 hour": "an hour ago, one hour ago, # hrs ago",
        "-1 day": "a day ago, one day ago",
        "-1 week": "a week ago, one week ago, # wks ago",
        "-1 month": "a month ago, one month ago, # mos ago",
        "-1 year": "a year ago, one year ago, # yrs ago",
    },
    "de": {
        "0 day": "gerade eben, soeben",
        "-1 hour": "vor einer Stunde",
        "-1 day": "vor einem Tag",
        "-1 week": "vor einer Woche",
        "-1 month": "vor einem Monat",
        "-1 year": "vor einem Jahr",
    },
    "es": {
        "-1 hour": "hace una hora",
        "-1 day": "hace un día",
        "-1 week": "hace una semana",
        "-1 month": "hace un mes",
        "-1 year": "hace un año",
    },
    "fr": {
        "0 day": "à l'instant",
        "-1 hour": "il y a une heure",
        "-1 day": "il y a un jour",
        "-1 week": "il y a une semaine",
        "-1 month": "il y a un mois",
        "-1 year": "il y a un an",
    },
    "it": {
        "-1 hour": "un'ora fa",
        "-1 day": "un giorno fa",
        "-1 month": "un mese fa",
        "-1 year": "un anno fa",
    },
    "pt": {
        "-1 hour": "há uma hora, # horas atrás",
        "-1 day": "há um dia, # dias atrás",
        "-1 month": "há um mês",
    },
    "ru": {
        "0 day": "только что",
        "-1 hour": "час назад",
        "-1 day": "день назад",
        "-1 week": "неделю назад",
        "-1 month": "месяц назад",
        "-1 year": "год назад",
    },
    "ar": {
        "-1 minute": "منذ # دقيقة, منذ # دقائق",
        "-1 hour": "منذ # ساعة, منذ # ساعات",
        "-1 day": "منذ # يوم, منذ # أيام",
    },
    "id": {"-1 minute": "# menit lalu", "-1 hour": "# jam lalu", "-1 day": "# hari lalu"},
    "ja": {"-1 month": "#ヶ月前, #ヵ月前, #カ月前"},
    "zh": {"0 day": "刚刚, 剛剛"},
}

# The year before each era's first.
ERAS = {
    **dict.fromkeys(("令和", "r"), 2018),
    **dict.fromkeys(("平成", "h"), 1988),
    **dict.fromkeys(("昭和", "s"), 1925),
    **dict.fromkeys(("大正", "民國", "民国"), 1911),
    "明治": 1867,
}
ROMAN_MONTHS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
PERSIAN_MONTHS = "فروردین اردیبهشت خرداد تیر مرداد شهریور مهر آبان آذر دی بهمن اسفند"
# Patterns, one for each month. Arabic is spelt with a bare alif, and with ه and ي for ة and ى.
HIJRI_MONTHS = (
    "محرم|muharr?am",
    "صفر|safar",
    "ربيع ال(?:اول|اولي)|rabi['ʻ]? ?(?:[au]l[- ]?aww?al|i|1)",
    "ربيع ال(?:ثاني|اخر)|rabi['ʻ]? ?(?:[au][lt]h?[- ]?(?:thani|akhir)|ii|2)",
    "جمادي ال(?:اولي|اول)|jumad[ai] ?(?:a?l[- ]?(?:aww?al|ula)|i|1)",
    "جمادي ال(?:ثانيه|ثاني|اخره|اخر)|jumad[ai] ?(?:a?[lt]h?[- ]?(?:thani(?:yah)?|akhir(?:ah)?)|ii|2)",
    "رجب|r[ae]jab",
    "شعبان|s[hy]a['ʻ]?a?ban",
    "رمضان|ramadh?an",
    "شوال|s[hy]aww?al",
    "ذ[وي] ?القعده|(?:dh|d?z)u['ʻ ]?a?l[- ]?[qk][ai]['ʻ]?[ei]?dah?",
    "ذ[وي] ?الحجه|(?:dh|d?z)u['ʻ ]?a?l[- ]?hijj?ah?",
)
HEBREW_MONTHS = (
    "תשרי|tishre?i",
    "(?:מר)?חשוו?ן|(?:mar)?c?heshvan",
    "כסלי?ו|kislev",
    "טבת|tevet",
    "שבט|sh['e]?vat",
    "אדר(?: א['׳]?)?|adar(?: i)?",
    "אדר ב['׳]?|adar ii",
    "ניסן|niss?an",
    "איי?ר|iyy?ar",
    "סיוו?ן|sivan",
    "תמוז|tamm?uz",
    "אב|av",
    "אלול|elul",
)
ETHIOPIAN_MONTHS = "መስከረም ጥቅምት [ኅህሕ]ዳር ታ[ኅህሕ][ሣሳ][ሥስ] ጥር የካቲት መጋቢት ሚያ?[ዝዚ]ያ ግንቦት ሰኔ [ሐሀ]ምሌ ነ[ሐሀ]ሴ ጳጉሜን?"
# Words in the name of an attribute or a class whose ten digits are a Unix time and no id.
TIME_NAMES = """time|date|stamp|epoch|unix|utc|created|published|updated|modified|posted|expir|deadline
    |(?<![a-z])(?:ts|at|start|starts|end|ends|when|since|until|due)(?![a-z])"""
# Hours from UTC. CST and IST are left out: each has several meanings.
ZONES = {
    0: "z utc gmt wet",
    1: "cet mez bst west wat",
    2: "cest mesz eet sast",
    3: "eest msk мск eat",
    7: "wib ict",
    8: "hkt sgt awst wita",
    9: "jst kst",
    9.5: "acst",
    10: "aest",
    10.5: "acdt",
    11: "aedt",
    12: "nzst",
    13: "nzdt",
    -3: "brt",
    -4: "edt",
    -5: "est cdt",
    -6: "mdt",
    -7: "mst pdt",
    -8: "pst akdt",
    -9: "akst",
    -10: "hst",
}
# These follow daylight saving time.
REGIONAL_ZONES = {"ET": "New_York", "CT": "Chicago", "MT": "Denver", "PT": "Los_Angeles"}
YEAR_FIRST_LANGUAGES = ("ja", "ko", "zh", "hu", "lt", "mn")


class Shift(NamedTuple):
    amount: int
    unit: str


class Calendar(NamedTuple):
    months: dict[str, int]
    weekdays: frozenset[str]
    phrases: dict[str, Shift]  # "yesterday"
    last_words: set[str]  # of the phrases
    counted: dict[str, list[tuple[str, str, Shift]]]  # words before and after a count, by the next letter


@lru_cache(maxsize=32)
def own_calendar(language: str) -> Calendar:
    """The words of the page's language and of English."""
    base = split_tag(language)[0]
    return _merged([base, "en"] if base in table()["calendars"] else ["en"])


@cache
def world_calendar() -> Calendar:
    return _merged(_MAJOR_LANGUAGES.split())


def _merged(languages: list[str]) -> Calendar:
    months: dict[str, int] = {}
    weekdays: set[str] = set()
    relative: dict[str, str] = {}
    for language in reversed(languages):
        words = table()["calendars"][language]
        months |= words["months"]
        weekdays.update(words["weekdays"])
        relative |= words["relative"]
        for meaning, phrases in _MORE_RELATIVE.get(language, {}).items():
            relative |= {
                word_key(phrase).replace(" #", "#").replace("# ", "#"): meaning for phrase in listed(phrases)
            }
    calendar = Calendar(months, frozenset(weekdays), {}, set(), {})
    for phrase in sorted(relative, key=len, reverse=True):
        amount, unit = relative[phrase].split()
        before, count, after = phrase.partition("#")
        if not count:
            calendar.phrases[phrase] = Shift(int(amount), unit)
            calendar.last_words.add(phrase.rpartition(" ")[2])
        elif after:
            calendar.counted.setdefault(after[0], []).append((before, after, Shift(int(amount), unit)))
    return calendar
