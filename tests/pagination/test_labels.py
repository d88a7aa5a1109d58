import pytest

from model_scraper.pagination import phrases, role_of
from model_scraper.pagination.words import WORDS


@pytest.mark.parametrize(
    ("label", "role"),
    [
        ("Next »", "next"),
        ("  Zur nächsten\nSeite ", "next"),
        ("Вперёд →", "next"),
        ("ΕΠΟΜΕΝΗ ΣΕΛΙΔΑ", "next"),
        ("下一页", "next"),
        ("다음 페이지", "next"),
        ("หน้าถัดไป", "next"),
        ("अगला पृष्ठ", "next"),
        ("الصفحة التالية", "next"),
        ("›", "next"),
        ("«", "previous"),
        (">|", "end"),
        ("Last page »", "end"),
        ("← Older posts", "older"),
        ("Load 20 more products", "more"),
        ("Načíst další", "more"),
        ("Weitere Produkte laden", "more"),
        ("もっと見る", "more"),
        ("Read more", None),
        ("More info", None),
        ("Next story", None),
        ("次の記事", None),
        ("Next-day delivery", None),
        ("Continue", None),
        ("2", None),
        ("", None),
    ],
)
def test_role(label, role):
    assert role_of(label) == role


def test_there_are_forty_languages_or_more():
    assert len(WORDS) >= 40


@pytest.mark.parametrize("kind", ["next", "older", "more", "previous", "newer", "end"])
def test_no_language_hides_the_phrase_of_another(kind):
    assert [phrase for phrase in phrases(kind) if role_of(phrase) != kind] == []
