import pytest

from model_scraper.redaction import keys_in, redacted


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("No records on https://ann:p@ss@a.example/x: 403", "No records on https://a.example/x: 403"),
        ("<GET https://a.example/?page=2&api_key=abc>", "<GET https://a.example/?page=2&api_key=REDACTED>"),
        ("/x?X-Amz-Signature=a%2F&q=tea: gone", "/x?X-Amz-Signature=REDACTED&q=tea: gone"),
        ("/x;jsessionid=A1?accessToken=a.b.c#top", "/x;jsessionid=REDACTED?accessToken=REDACTED#top"),
        ("/x?a=1&amp;password=abc", "/x?a=1&amp;password=REDACTED"),
    ],
)
def test_secrets_are_hidden(text, shown):
    assert redacted(text) == shown == redacted(shown)


@pytest.mark.parametrize(
    "text",
    ["https://a.example/@ann?to=bob@b.example", "/x?keyword=tea&author=ann&monkey=1&zipcode=1", "key=value"],
)
def test_other_text_stays(text):
    assert (redacted(text), keys_in(text)) == (text, [])
