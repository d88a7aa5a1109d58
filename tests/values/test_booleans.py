import pytest

from model_scraper.values.booleans import read_bool

TRUE = ["Yes", "SÍ", "✔️", "✓ Wi-Fi", "Only 3 left in stock", "10 available", "https://schema.org/InStock"]
TRUE += [
    "Sofort lieferbar",
    "В наличии",
    "在庫あり",
    "Remote: yes",
    "In stock, not sold in shops",
    "In stock: 1",
]
TRUE += ["Plus que 3 en stock", "Disponível no site"]
FALSE = ["No", "✗", "Sold out!", "Currently not available", "In stock: no", "0 in stock", "OUT_OF_STOCK"]
FALSE += ["http://schema.org/OutOfStock", "Nicht auf Lager", "Нет в наличии", "Není skladem", "Stokta yok"]
FALSE += ["غير متوفر", "没有货", "품절", "Rupture de stock", "No disponible", "N'est plus disponible"]
NEITHER = ["", "Oak desk lamp", "No. 5", "Stockholm", "Rooms: 1", "12", "Yes we can", "available " * 20]


@pytest.mark.parametrize(
    ("text", "answer"),
    [(text, answer) for texts, answer in ((TRUE, True), (FALSE, False), (NEITHER, None)) for text in texts],
)
def test_answers(text, answer):
    assert read_bool(text) is answer
