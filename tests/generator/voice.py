"""A site's language: its words, and how it writes numbers, money and dates."""

import re
from decimal import Decimal
from functools import cache
from pathlib import Path

from babel import Locale, dates, numbers

# Tag: (weight, currency, its units to one euro).
LOCALES = {
    "en-US": (7, "USD", 1),
    "en-GB": (4, "GBP", 1),
    "en-IN": (1, "INR", 90),
    "de-DE": (3, "EUR", 1),
    "de-CH": (1, "CHF", 1),
    "fr-FR": (3, "EUR", 1),
    "es-ES": (2, "EUR", 1),
    "es-MX": (1, "MXN", 20),
    "pl-PL": (2, "PLN", 4),
    "ru-RU": (2, "RUB", 90),
    "ja-JP": (2, "JPY", 160),
    "ar-EG": (1, "EGP", 50),
}
LOCAL_MONEY = {"RUB": "{} руб.", "JPY": "{}円", "EGP": "{} جنيه", "INR": "Rs. {}"}
UNITS = ("min", "km", "m²", "g", "kcal", "km/h")
ARABIC_DIGITS = str.maketrans("0123456789.,", "٠١٢٣٤٥٦٧٨٩٫٬")


def rows(name):
    text = (Path(__file__).parent / "vocabulary" / f"{name}.txt").read_text(encoding="utf-8")
    return text.splitlines()


@cache
def vocabulary(language):
    lines = (line.split(": ", 1) for line in rows("common") + rows(language))
    return {key: words.split(" | ") for key, words in lines}


@cache
def labels(language):
    header, *table = (line.split(" | ") for line in rows("labels"))
    return {row[0]: row[header.index(language)].split(";") for row in table}


class Voice:
    def __init__(self, dice):
        self.dice = dice
        self.tag = dice.choices(list(LOCALES), [weight for weight, _, _ in LOCALES.values()])[0]
        self.language = self.tag[:2]
        self.locale = Locale.parse(self.tag, sep="-")
        _, self.currency, self.rate = LOCALES[self.tag]
        self.words = vocabulary(self.language)
        self.has_cents = self.rate < 50

    def say(self, key):
        """One of the key's phrases, with its gaps filled."""
        return re.sub(r"\{(\w+)\}", self._fill, self.dice.choice(self.words[key]))

    def _fill(self, gap):
        return str(self.dice.randint(2, 48)) if gap[1] == "n" else self.say(gap[1])

    def phrase(self, key):
        """The same phrase all over the page."""
        return self.dice.habit(("phrase", key), self.words[key])

    def label(self, key):
        return self.dice.habit(("label", key), labels(self.language)[key])

    def unit(self, name):
        return dict(zip(UNITS, self.words["units"], strict=True)).get(name, name)

    def number(self, value):
        places = max(0, -Decimal(value).as_tuple().exponent)
        whole = "#,##,##0" if self.tag == "en-IN" else self.dice.habit("grouping", ["#,##0"] * 3 + ["0"])
        text = numbers.format_decimal(value, whole + ("." + "0" * places if places else ""), self.locale)
        if self.language == "ar" and self.dice.tends("native-digits", 0.5):
            return text.translate(ARABIC_DIGITS)
        return text

    def money(self, value):
        return self.money_pattern().format(self.number(value))

    def money_pattern(self):
        sample = numbers.format_currency(1, self.currency, locale=self.locale)
        usual = re.sub(r"1(?:[.,]00)?", "{}", sample)
        return self.dice.habit(
            "money", [usual] * 3 + [LOCAL_MONEY.get(self.currency, usual), f"{{}} {self.currency}"]
        )

    def date(self, day):
        style = self.dice.habit(
            "date", ["short", "figures", "medium", "medium", "long", "long", "full", "iso"]
        )
        if style == "iso":
            return day.isoformat()
        if style == "figures":
            style = re.sub("y+", "yyyy", self.locale.date_formats["short"].pattern)
        return dates.format_date(day, style, self.locale)
