import random
from decimal import Decimal

import pytest
from babel import numbers as babel

from model_scraper.values.currencies import possible_codes
from model_scraper.values.numbers import decimal_mark, find_numbers, to_decimal

LOCALES = """en-US en-GB en-IN en-ZA de-DE de-AT de-CH fr-FR fr-CH fr-CA es-ES es-MX es-AR pt-BR pt-PT it-IT
    nl-NL sv-SE nb-NO da-DK fi-FI pl-PL cs-CZ hu-HU ro-RO ru-RU uk-UA tr-TR el-GR he-IL ar-EG ar-SA hi-IN
    th-TH vi-VN id-ID ja-JP zh-CN ko-KR"""


def read(texts, language="", settled=False):
    numbers = [number for text in texts for number in find_numbers(text)]
    mark = decimal_mark(numbers, language, settled)
    return [to_decimal(number, mark) for number in numbers]


def decimals(figures):
    return [None if figure == "-" else Decimal(figure) for figure in figures.split()]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,234,567.89", "1234567.89"),
        ("1.234.567,89", "1234567.89"),
        ("1\u202f234,5", "1234.5"),
        ("1\xa0299 Kč", "1299"),
        ("CHF 1’299.50", "1299.50"),
        ("₹12,34,567", "1234567"),
        ("١٢٬٣٤٥٫٦", "12345.6"),
        ("１，９８０円", "1980"),
        ("१२३", "123"),
        (".5", "0.5"),
        ("No.5", "5"),
        ("0,905", "0.905"),
        ("−3.5", "-3.5"),
        ("-$5", "-5"),
        ("$-5", "-5"),
        ("+0.4", "0.4"),
        ("- 20 %", "-20"),
        ("▼0.25", "-0.25"),
        ("▲0.25", "0.25"),
        ("△1,200", "-1200"),
        ("(1,234.50)", "-1234.5"),
        ("(1,234)", "1234"),
        ("1.25 -0.03", "1.25 -0.03"),
        ("Lamp - 20", "20"),
        ("- $5.00", "5"),
        ("10-20", "10 20"),
        ("10 – 20", "10 20"),
        ("10€-20€", "10 20"),
        ("$10-$20", "10 20"),
        ("5%-10%", "5 10"),
        ("AB-123", "123"),
        ("2:1", "2 1"),
        ("12:30 100", "12 30 100"),
        ("1.2k", "1200"),
        ("3.4M views", "3400000"),
        ("£5m", "5000000"),
        ("45 k€", "45000"),
        ("1,5 Mio. €", "1500000"),
        ("12 тыс.", "12000"),
        ("₹1.2 Cr", "12000000"),
        ("3.5万", "35000"),
        ("1億2000万円", "120000000"),
        ("3만 5천원", "35000"),
        ("300～500万円", "3000000 5000000"),
        ("40k–55k", "40000 55000"),
        ("$40-55k", "40000 55000"),
        ("500 - 2k", "500 2000"),
        ("5 m", "5"),
        ("5m", "5"),
        ("12 km", "12"),
        ("90 min", "90"),
        ("64MB", "64"),
        ("3 miles", "3"),
        ("299,-", "299"),
        ("1.299,– €", "1299"),
        ("499:-", "499"),
        ("12€99", "12.99"),
        ("$12⁹⁹", "12.99"),
        ("$ 12 99", "12.99"),
        ("1 299 ,00 €", "1299"),
        ("12 99", "12 99"),
        ("1 hour and 10 minutes", "70"),
        ("2H 22M", "142"),
        ("1h2m30s", "62.5"),
        ("1時間半", "90"),
        ("2:30 h", "150"),
        ("2 days 3 hours", "3060"),
        ("2 h, 45 reviews", "2 45"),
        ("2 h 15 €", "2 15"),
        ("1 h 75 min", "1 75"),
        ("100 m 12 s", "100 12"),
        ("1 TB 16 GB", "1 16"),
        ("5'6\"", "5.5"),
        ("2 lb 4 oz", "2.25"),
        ("3-1/2 in", "3.5"),
        ("−1½", "-1.5"),
        ("¾ cup", "0.75"),
        ("1/2 tsp", "0.5"),
        ("1/2", "1 2"),
        ("7 4/5", "7 4 5"),
        ("85 m2", "85"),
        ("10²³", "10"),
        ("1.5 × 10⁶", "1500000"),
        ("1.5e-3", "0.0015"),
        ("2 x 10", "2 10"),
        ("1.2B", "1200000000"),
        ("seat 12B", "12"),
        ("2,5 тисячі", "2500"),
        ("১২ হাজার", "12000"),
        ("1.2 ล้านบาท", "1200000"),
        ("5千克", "5"),
        ("2 dozen", "24"),
        ("€(4.10)", "-4.1"),
        ("USD (840)", "840"),
        ("R-19", "19"),
        ("CAD-101", "101"),
        ("CHF-12.50", "-12.5"),
        ("★★★½ (31)", "3.5 31"),
        ("★ 4.5", "4.5"),
        ("★★★★☆ 4.3", "4.3"),
        ("12.03.2024", "-"),
        ("192.168.0.1", "-"),
        ("9" * 50, "-"),
        ("", ""),
        ("no figure", ""),
        ("m²", ""),
    ],
)
def test_values(text, values):
    assert read([text]) == decimals(values)


@pytest.mark.parametrize(
    ("text", "currencies"),
    [
        ("2 pairs from $349", ["", "$"]),
        ("2 $349", ["", "$"]),
        ("$120 $60", ["$", "$"]),
        ("120 € 60 €", ["€", "€"]),
        ("120€60€", ["€", "€"]),
        ("€ 120 € 60", ["€", "€"]),
        ("size 42 € 59,95", ["", "€"]),
        ("59,95 € 42 reviews", ["€", ""]),
        ("10–20 zł", ["zł", "zł"]),
        ("$10 to 20", ["$", "$"]),
        ("$20 - 3 left", ["$", ""]),
        ("$10 CAD", ["CAD"]),
        ("R$ 39,90", ["R$"]),
        ("価格1,980円(税込)", ["円"]),
        ("1 990 руб.", ["руб."]),
        ("120 ر.س", ["ر.س"]),
        ("Rs. 499", ["Rs."]),
        ("R 1 299", ["R"]),
        ("SKU 1207$40.99", ["", "$"]),
        ("KD 1.250", ["KD"]),
        ("VED 30", ["VED"]),
        ("TOP 10", [""]),
        ("AMD 5600", [""]),
        ("Fr. 12.03.2024", [""]),
        ("10 ft", [""]),
        ("3 leisure centres", [""]),
        ("Colors 12", [""]),
    ],
)
def test_the_currency_beside_each_number(text, currencies):
    assert [number.currency for number in find_numbers(text)] == currencies


@pytest.mark.parametrize(
    ("text", "span"), [("now $5.50!", "5.50"), ("up −1.2k today", "−1.2k"), ("a -$5", "-$5"), ("۱۲ x", "۱۲")]
)
def test_the_span_covers_sign_digits_and_scale(text, span):
    (number,) = find_numbers(text)
    assert text[number.start : number.end] == span


@pytest.mark.parametrize(
    ("text", "percents"),
    [("-20 %", [True]), ("%15", [True]), ("5-10%", [True, True]), ("5% 10", [True, False])],
)
def test_percentages(text, percents):
    assert [number.percent for number in find_numbers(text)] == percents


@pytest.mark.parametrize(
    ("column", "language", "values"),
    [
        (["3.350 €", "24,90 €"], "en", "3350 24.9"),
        (["3.350", "0.905"], "de", "3.35 0.905"),
        (["1.299"], "de", "1299"),
        (["1.299"], "de-CH", "1.299"),
        (["1.299"], "en", "1.299"),
        (["1,299"], "", "1299"),
        (["1,799 €", "1,659 €"], "de", "1.799 1.659"),
        (["1.299 €", "2.450 €"], "en", "1299 2450"),
        (["$3.459", "$3.199"], "en", "3.459 3.199"),
        (["$12.990", "$8.490"], "", "12990 8490"),
        (["12.400", "980"], "", "12400 980"),
        (["12,400", "980"], "fr", "12400 980"),
        (["24.335", "21.108"], "cs", "24.335 21.108"),
        (["1.299 Kč"], "cs", "1299"),
        (["12,500 DT"], "", "12.5"),
        (["KWD 12.500"], "en", "12.5"),
        (["3.125%"], "de", "3.125"),
        (["1,5", "2.25", "3,75"], "en", "1.5 2.25 3.75"),
    ],
)
def test_a_column_settles_its_mark(column, language, values):
    assert read(column, language) == decimals(values)


def test_the_users_locale_outweighs_the_look_of_a_column():
    assert read(["12.400", "980"], "en-US", settled=True) == decimals("12.4 980")


@pytest.mark.parametrize("tag", LOCALES.split())
def test_formatted_numbers_and_prices_read_back(tag):
    rng, locale = random.Random(tag), tag.replace("-", "_")
    code = babel.get_territory_currencies(tag[-2:])[0]
    for _ in range(10):
        values = [
            Decimal(rng.randrange(-(10**size), 10**size)) / 100 for size in rng.choices(range(2, 11), k=4)
        ]
        texts = [babel.format_decimal(value, locale=locale, numbering_system="default") for value in values]
        assert read(texts, tag) == values, texts
        prices = [round(abs(value), babel.get_currency_precision(code)) for value in values]
        texts = [babel.format_currency(price, code, locale=locale) for price in prices]
        assert read(texts, tag) == prices, texts
        assert all(code in possible_codes(find_numbers(text)[0].currency) for text in texts), texts
