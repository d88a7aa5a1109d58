from model_scraper import analyze
from tests.support.shops import page, products


def test_a_currency_is_given_for_every_record_and_not_only_for_those_on_sale():
    cards = (
        f"<li><h2>{one['name']}</h2>"
        f"<p>{'<del>€400.00</del> ' * (at % 3 == 1)}<b>€{one['price']:.2f}</b></p></li>"
        for at, one in enumerate(products(8))
    )
    found = analyze(
        page(f"<ul>{''.join(cards)}</ul>"), "name,price:price,old_price:price?,currency:currency?"
    )
    assert [record["currency"] for record in found.records] == ["EUR"] * 8
    assert found.attribute_confidence["currency"] == "sure"
