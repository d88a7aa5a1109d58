import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model_scraper.words import same_word, split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("product-card__oldPrice2", "product card old price 2"),
        ("HTMLParser URLs", "html parser urls"),
        ("Wohnfläche (m²):", "wohnflache m 2"),
        ("STRASSE Straße Łódź İLÇE", "strasse strasse lodz ilce"),
        ("ＰＲＩＣＥ価格", "price 価格"),
        ("कीमत ราคา 가격", "कीमत ราคา 가격"),
        ("Ver\u00adkäufer", "verkaufer"),
        ("– % –", ""),
    ],
)
def test_split_words(text, words):
    assert split_words(text) == tuple(words.split())


@settings(derandomize=True, deadline=None)
@given(st.lists(st.from_regex("[a-z]{2,8}", fullmatch=True), min_size=1, max_size=4))
def test_every_style_of_identifier_gives_the_same_words(words):
    camel = words[0] + "".join(word.title() for word in words[1:])
    for text in (camel, "_".join(words).upper(), "-".join(words), " ".join(words).title()):
        assert split_words(text) == tuple(words)


@pytest.mark.parametrize(
    "pair",
    [
        "review Reviews",
        "reply replies",
        "match matches",
        "hr hrs",
        "отзыва отзывов",
        "Bewertung Bewertungen",
        "recensione recensioni",
        "avaliação avaliações",
        "child children",
        "foot feet",
    ],
)
def test_singular_and_plural_are_the_same_word(pair):
    one, many = pair.split()
    assert same_word(one, many)
    assert same_word(many, one)


@pytest.mark.parametrize("pair", ["win wine", "Maria Mario", "Preis Kosten", "1 1s", "A As"])
def test_other_words_differ(pair):
    assert not same_word(*pair.split())


def test_ordinary_words_do_not_import_inflect():
    code = (
        "import sys; from model_scraper.words import same_word;"
        "same_word('review', 'reviews'); same_word('London', 'Paris'); sys.exit('inflect' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
