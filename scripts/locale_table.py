"""Write model_scraper/values/locales.json, so that a crawl loads neither Babel nor dateparser.

The facts come from the Unicode CLDR (Unicode licence) by way of Babel, and from dateparser's word lists
(BSD-3-Clause). Run it again after upgrading either.
"""

import json
import re
from datetime import date
from importlib import import_module
from pathlib import Path

from babel import Locale, localedata
from babel.core import get_global
from babel.numbers import get_decimal_symbol, get_group_symbol, get_territory_currencies

from model_scraper.values.text import word_key

TABLE = Path(__file__).parents[1] / "model_scraper" / "values" / "locales.json"
LANGUAGES = """af am ar az be bg bn bs ca cs cy da de el en es et eu fa fi fil fo fr ga gl gu he hi hr hu hy
    id is it ja ka kk km kn ko ky lb lo lt lv mk ml mn mr ms mt my nb ne nl nn pa pl pt ro ru si sk sl sq sr
    sv sw ta te th tr uk ur uz vi zh"""
VARIANTS = {
    "ar": ["ar_SY", "ar_MA", "ar_DZ"],
    "de": ["de_AT"],
    "en": ["en_GB", "en_AU", "en_CA"],
    "es": ["es_MX", "es_PE"],
    "fr": ["fr_CA"],
    "pt": ["pt_PT"],
    "sr": ["sr_Latn"],
    "uz": ["uz_Cyrl"],
    "zh": ["zh_Hant"],
}
MONTHS = "january february march april may june july august september october november december"
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
UNITS = ("second", "minute", "hour", "day", "week", "month", "year")
# Still seen in tables of rates, or no country's own.
OTHER_CODES = "VED ANG BGN BYR CNH CYP EEK HRK LTL LVL MTL RUR SKK VEF XAG XAU XDR XPD XPT ZWL"
COUNT_PATTERN = r"(\d++[.,]?\d*+)"


def parser_words(language):
    return import_module(f"dateparser.data.date_translation_data.{language}").info


def calendar_names(contexts):
    for context in ("format", "stand-alone"):
        for width in ("wide", "abbreviated"):
            yield from contexts[context][width].items()


def month_words(locales, extra):
    names = [pair for locale in locales for pair in calendar_names(locale.months)]
    names += [(number, name) for number, key in enumerate(MONTHS.split(), 1) for name in extra[key]]
    words = {}
    for number, name in names:
        word = word_key(re.sub(r"^(de |d’)", "", name))
        if len(word) > 1 and not re.search(r"\d", word):
            words.setdefault(word, number)
    return words


def weekday_words(locales, extra):
    names = [name for locale in locales for _, name in calendar_names(locale.days)]
    names += [name for key in WEEKDAYS.split() for name in extra[key]]
    return sorted({word_key(name) for name in names})


def relative_patterns(locales, extra):
    """Yield (pattern, unit, count), where a pattern that has ``{0}`` takes its count from the text."""
    for locale in locales:
        for field, directions in locale._data["date_fields"].items():
            if (unit := field.split("-")[0]) in UNITS:
                for direction, sign in (("past", -1), ("future", 1)):
                    for form, pattern in directions.get(direction, {}).items():
                        spelled_two = form == "two" and "{0}" not in pattern.replace(" ({0})", "")
                        yield pattern.replace(" ({0})", ""), unit, sign * (2 if spelled_two else 1)
    for meaning, patterns in (extra["relative-type"] | extra.get("relative-type-regex", {})).items():
        parts = re.fullmatch(r"(in )?\\?(\d+) (\w+)( ago)?", meaning)
        if parts and parts[3] in UNITS and (parts[2] != "0" or parts[3] == "day"):
            for pattern in patterns:
                plain = pattern.replace(COUNT_PATTERN, "{0}").replace(r"\s*", " ")
                yield plain, parts[3], int(parts[2]) * (1 if parts[1] else -1)


def relative_words(locales, extra):
    words = {}
    for pattern, unit, count in relative_patterns(locales, extra):
        # "in 20 minutes" is how long something takes, and "in 3D" is no date.
        duration = count > 0 and (unit in ("second", "minute", "hour") or re.search(r"\} ?[a-z]$", pattern))
        if not duration and not re.search(r"[-+−\\(?\[]", pattern):
            words.setdefault(re.sub(r" ?\{0\} ?", "#", word_key(pattern)), f"{count} {unit}")
    return words


def conventions(locale):
    """The decimal mark, the grouping mark, and whether day or month comes first."""
    decimal, group = get_decimal_symbol(locale), get_group_symbol(locale)
    pattern = locale.datetime_skeletons["Md"].pattern.replace("L", "M")
    order = "d" if pattern.index("d") < pattern.index("M") else "m"
    return decimal + (group if group in ".," else " ") + order


def all_conventions():
    plain = [
        name for name in localedata.locale_identifiers() if re.fullmatch(r"[a-z]{2,3}(_[A-Z]{2})?", name)
    ]
    table = {name.replace("_", "-"): conventions(Locale.parse(name)) for name in plain}
    return {tag: found for tag, found in table.items() if "-" not in tag or found != table[tag.split("-")[0]]}


def build():
    territories = [name for name in get_global("territory_currencies") if name != "ZZ"]
    tender = {name: get_territory_currencies(name, date.today()) for name in territories}
    likely = get_global("likely_subtags")
    table = {
        "conventions": all_conventions(),
        "codes": sorted({code for codes in tender.values() for code in codes} | set(OTHER_CODES.split())),
        "currencies": {name: codes[0] for name, codes in tender.items() if codes},
        "countries": {language: likely[language].split("_")[-1] for language in LANGUAGES.split()},
        "calendars": {},
    }
    for language in LANGUAGES.split():
        locales = [Locale.parse(name) for name in (language, *VARIANTS.get(language, ()))]
        extra = parser_words(language)
        table["calendars"][language] = {
            "months": month_words(locales, extra),
            "weekdays": weekday_words(locales, extra),
            "relative": relative_words(locales, extra),
        }
    return table


if __name__ == "__main__":
    credit = (
        "Written by scripts/locale_table.py from the Unicode CLDR (by way of Babel) and dateparser's data."
    )
    text = json.dumps({"about": credit, **build()}, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    TABLE.write_text(text.replace("},", "},\n") + "\n", encoding="utf-8")
