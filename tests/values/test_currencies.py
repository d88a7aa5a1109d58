import pytest

from model_scraper.values.currencies import currency_code, find_currency, is_currency_code


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("from US$12", "US$"),
        ("$10 CAD", "CAD"),
        ("1 299,- Kč", "Kč"),
        ("12,50 лв.", "лв."),
        ("￥1,980", "¥"),
        ("350万円", "円"),
        ("12,000원부터", "원"),
        ("4 990 Ft", "Ft"),
        ("Price (EUR)", "EUR"),
        ("zł", "zł"),
        ("TRY", "TRY"),
        *((text, "") for text in ("", "12", "TOP 10", "VIEW ALL", "Europe", "lei è qui", "元気", "R")),
    ],
)
def test_the_currency_shown(text, shown):
    assert find_currency(text) == shown


@pytest.mark.parametrize(
    ("shown", "language", "url", "code"),
    [
        ("€", "", "", "EUR"),
        ("грн", "ru", "", "UAH"),
        ("£", "", "", "GBP"),
        ("$", "en", "https://shop.example/", "$"),
        ("$", "en-US", "", "USD"),
        ("$", "en-US", "https://shop.example.com.au/", "AUD"),
        ("$", "en", "https://shop.example.co/", "$"),
        ("$", "es-MX", "", "MXN"),
        ("$", "de", "http://[", "$"),
        ("kr", "sv", "", "SEK"),
        ("kr", "no", "", "NOK"),
        ("kr", "en", "", "kr"),
        ("¥", "zh", "", "CNY"),
        ("元", "zh-TW", "", "TWD"),
        ("руб.", "ru", "https://shop.example.by/", "BYN"),
        ("تومان", "fa", "", "تومان"),
        ("", "de", "", ""),
    ],
)
def test_a_code_only_where_the_page_settles_it(shown, language, url, code):
    assert currency_code(shown, language, url) == code


def test_codes():
    assert [text for text in ("EUR", " XDR ", "eur", "ABC", "€", "") if is_currency_code(text)] == [
        "EUR",
        " XDR ",
    ]
