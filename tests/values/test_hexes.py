import pytest

from model_scraper.values.hexes import find_hex


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Alice blue #F0F8FF;", "#F0F8FF"),
        ("#fff", "#fff"),
        ("#123", "#123"),
        ("flag (0x1F)", "0x1F"),
        ("F0F8FF", "F0F8FF"),
        *((text, None) for text in ("", "issue #123", "#12345", "#facebook", "facade", "123456", "10x15")),
    ],
)
def test_hexes(text, value):
    span = find_hex(text)
    assert (span and text[slice(*span)]) == value
