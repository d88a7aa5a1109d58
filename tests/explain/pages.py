"""Small pages for the reports' tests."""

from model_scraper import Spec, analyze
from model_scraper.document import Document
from model_scraper.explain.explanation import explain
from tests.support import shops

URL = "https://www.shop.example/list"
GOODS = {"attributes": {"name": "string", "price": "price", "url": "url"}}
_EXTRAS = [("Linen Apron", 21), ("Wool Blanket", 74), ("Cork Mat", 9)]


def beside_a_list(markup, each):
    extras = "".join(each.format(name=name, price=price) for name, price in _EXTRAS)
    return shops.page(shops.listing(shops.products(10))).replace("</main>", f"</main>{markup.format(extras)}")


TWO_LISTS = beside_a_list(
    '<aside><h2>Also liked</h2><ul class="liked">{}</ul></aside>',
    '<li><a href="/x/{price}">{name}</a> <b>${price}.00</b></li>',
)


def table(headers, rows):
    head = "".join(f"<th>{text}</th>" for text in headers)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table><tr>{head}</tr>{body}</table>"


def explained(html, spec=GOODS):
    page, loaded = Document.of(html, URL), Spec.load(spec).for_url(URL)
    return explain(page, loaded, analyze(page, loaded))
