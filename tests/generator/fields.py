"""Plausible values for each source of kinds.py: what the record holds, and the text that the page shows."""

import string
from datetime import date, timedelta
from decimal import Decimal
from typing import Any, NamedTuple
from urllib.parse import urljoin

TODAY = date(2025, 10, 14)
CURRENCIES = "USD EUR GBP CHF JPY CAD AUD SEK NOK DKK CZK HUF CNY TRY NZD SGD"
COUNTRIES = "AR AT AU BR CA CL EG ES FI FR GR IT JP KE MA MX NO NZ PE PT TH VN ZA"
TYPES = {
    **dict.fromkeys(("int", "count", "rank", "year", "score", "rounded"), "int"),
    **dict.fromkeys(("float", "stars", "rate", "change"), "float"),
    **dict.fromkeys(("price", "dearer", "sum"), "price"),
    **dict.fromkeys(("past", "future", "day"), "date"),
    **dict.fromkeys(("stock", "answer"), "bool"),
    **{name: name for name in ("url", "image", "currency", "hex")},
}


class Value(NamedTuple):
    held: Any
    text: str


def type_of(field, before):
    return type_of(before, None) if field.source == "more" else TYPES.get(field.source, "string")


def same(text):
    return Value(text, text)


class Maker:
    """Makes one field's value; ``row`` holds the record's earlier values, and ``before`` the last."""

    def __init__(self, voice, url):
        self.voice, self.dice, self.base = voice, voice.dice, url
        self.place, self.row, self.before, self.hour = 0, {}, None, 0

    def make(self, field, place, row):
        self.place, self.row, self.before = place, row, next(reversed(row.values()), None)
        if method := getattr(self, f"make_{field.source}", None):
            return method(*field.arguments)
        return same(self.voice.say(field.source))

    def figure(self, value, unit=""):
        gap = "" if unit in ("%", "°C") or self.voice.language == "ja" else " "
        return Value(value, self.voice.number(value) + (gap + self.voice.unit(unit) if unit else ""))

    def decimal(self, low, high, places):
        return Decimal(self.dice.randint(low * 10**places, high * 10**places)).scaleb(-places)

    def money(self, value):
        return Value(value, self.voice.money(value))

    def dated(self, days):
        day = TODAY + timedelta(days)
        return Value(day, self.voice.date(day))

    def make_int(self, low, high, unit=""):
        return self.figure(self.dice.randint(int(low), int(high)), unit)

    make_count = make_int

    def make_float(self, low, high, unit=""):
        return self.figure(self.decimal(int(low), int(high), 1 if unit else 2), unit)

    def make_rounded(self):
        count = self.dice.randint(11, 990) * self.dice.choice([1, 100])
        if count > 1000 and self.voice.language == "en" and self.dice.tends("scaled-numbers", 0.6):
            return Value(count, f"{count / 1000:g}k")
        return self.figure(count)

    def make_rank(self):
        return Value(self.place + 1, f"{self.place + 1}{self.dice.habit('rank', ['', '', '.'])}")

    def make_year(self):
        year = self.dice.randint(1998, 2025)
        return Value(year, str(year))

    def make_score(self):
        return self.make_int(0, 5)

    def make_stars(self):
        return self.figure(self.decimal(2, 5, 1))

    def make_change(self):
        value, text = self.figure(self.decimal(-6, 6, 2), "%")
        return Value(value, f"+{text}" if value > 0 else text.replace("-", self.dice.habit("minus", "--−")))

    def make_rate(self):
        return self.figure(self.decimal(1, 40, self.dice.habit("rate places", [2, 4, 4])))

    def make_price(self, low, high):
        whole = Decimal(self.dice.randint(int(low) * self.voice.rate, int(high) * self.voice.rate))
        cents = Decimal(self.dice.choice(["0.99", "0.90", "0.50", "0.00", "0.49", "0.95"]))
        return self.money(whole + cents if self.voice.has_cents else whole)

    def make_sum(self, low, high):
        return self.money(Decimal(self.dice.randint(int(low), int(high)) // 10 * 10 * self.voice.rate))

    def make_dearer(self):
        return self.money(self.before.held + 1 + int(self.before.held * self.dice.randint(8, 60) / 100))

    def make_more(self):
        low = self.before.held
        if low > 1000:
            return self.money(low + self.dice.randint(2, 20) * 1000 * self.voice.rate)
        return self.figure((low * Decimal("1.03")).quantize(low))

    def make_currency(self):
        return Value(self.voice.currency, "")

    def make_past(self):
        return self.dated(-self.place * 3 - self.dice.randint(1, 3))

    def make_future(self):
        return self.dated(self.place * 3 + self.dice.randint(1, 3))

    def make_day(self):
        return self.dated(self.place)

    def make_time(self):
        self.hour = self.dice.randint(6, 20)
        return self.clock(self.hour)

    def make_later(self):
        return self.clock(self.hour + self.dice.randint(1, 3))

    def clock(self, hour):
        minute = self.dice.randrange(0, 60, 5)
        if self.voice.tag == "en-US":
            return same(f"{(hour - 1) % 12 + 1}:{minute:02} {'PM' if hour > 11 else 'AM'}")
        return same(
            f"{hour:02}{self.dice.habit('clock', ':h') if self.voice.language == 'fr' else ':'}{minute:02}"
        )

    def make_duration(self):
        return same(f"1:{10 + self.place:02}:{self.dice.randrange(60):02}")

    def make_weekday(self):
        return same(self.voice.locale.days["stand-alone"]["wide"][self.dice.randrange(5)])

    def make_stock(self):
        return self.either("stock")

    def make_answer(self):
        return self.either("answer")

    def either(self, key):
        yes = self.dice.chance(0.65)
        return Value(yes, self.voice.words[key][not yes])

    def make_code(self, pattern):
        alphabets = {"A": string.ascii_uppercase, "9": string.digits, "_": " "}
        prefix = "978" if pattern.startswith("978") else ""
        return same(prefix + "".join(self.dice.choice(alphabets.get(c, c)) for c in pattern[len(prefix) :]))

    def make_brand(self):
        return same(next(brand for brand in self.voice.words["brand"] if brand in self.row["name"].text))

    def make_version(self):
        return same(".".join(str(self.dice.randint(0, top)) for top in (5, 24, 12)))

    def make_phone(self):
        return self.make_code(self.dice.habit("phone", ["0999_999999", "(099)_999-9999", "099-9999-9999"]))

    def make_email(self):
        return same(f"{self.make_code('AA').text.lower()}{self.dice.randint(1, 99)}@mail.example")

    def make_hex(self):
        return same(f"#{self.dice.randrange(1 << 24):06X}")

    def make_country(self):
        return same(self.voice.locale.territories[self.dice.choice(COUNTRIES.split())])

    def make_language(self):
        return same(self.voice.locale.languages[self.dice.choice(["en", "es", "fr", "ar", "pt", "sw", "de"])])

    def make_currency_code(self):
        return same(self.dice.choice([code for code in CURRENCIES.split() if code != self.voice.currency]))

    def make_currency_name(self):
        codes = CURRENCIES.split()
        code = self.before.held if self.before.held in codes else self.dice.choice(codes)
        return same(self.voice.locale.currencies[code])

    def make_several(self, source):
        items = list(dict.fromkeys(self.voice.say(source) for _ in range(self.dice.randint(1, 4))))
        return Value(items, ", ".join(items))

    def make_url(self):
        pattern = self.dice.habit("link", ["/item/{}", "/p/{}.html", "view?id={}", "/en/detail/{}/", "../{}"])
        return self.address(pattern)

    def make_image(self):
        return self.address(
            self.dice.habit("picture", ["/media/{}.jpg", "//cdn.example/i/{}.webp", "img/{}_m.png"])
        )

    def address(self, pattern):
        href = pattern.format(self.dice.randint(10_000, 999_999))
        absolute = urljoin(self.base, href)
        return Value(absolute, absolute if self.dice.habit("absolute", [True, False, False]) else href)
