"""How inference grows with a page, and what a known signature costs beside selectors.

    python -m benchmarks.engine

Times are CPU times, the least of a few interleaved rounds. Memory is Python's peak, by tracemalloc.
"""

import gc
import random
import time
import tracemalloc
from decimal import Decimal
from urllib.parse import urljoin

from parsel import Selector

from model_scraper import Spec, analyze

URL = "https://shop.example/list"
SPEC = Spec.load({"attributes": {"name": "string", "price": "price", "reviews": "int", "url": "url"}})
_WORDS = [
    "oak",
    "linen",
    "copper",
    "wool",
    "slate",
    "lamp",
    "kettle",
    "stool",
    "basket",
    "jug",
    "tray",
    "rug",
]
_MENU = "".join(f'<li class="item"><a href="/c/{n}">Department {n}</a></li>' for n in range(60))
_CARD = (
    '<article class="card"><img src="/i/{n}.jpg" alt=""><div class="body"><h2 class="title">'
    '<a href="/p/{n}">{name}</a></h2><p class="reviews">{reviews} reviews</p>{extras}'
    '<p class="price">${price:,.2f}</p><button>Add to basket</button></div></article>'
)


def shop(records, extras=0, seed=0):
    """``extras`` are further texts and numbers in each card, which compete for the attributes."""
    dice = random.Random(seed)

    def card(n):
        facts = (f'<p class="f{k}">{dice.choice(_WORDS)} {dice.randrange(999)}</p>' for k in range(extras))
        name = " ".join(dice.sample(_WORDS, 3)).capitalize() + f" {seed}-{n}"
        price = dice.randrange(100, 200_000) / 100
        return _CARD.format(
            n=f"{seed}-{n}", name=name, reviews=dice.randrange(2, 900), price=price, extras="".join(facts)
        )

    cards = "".join(map(card, range(records)))
    menu = f"<ul>{_MENU}</ul>"
    return f'<html lang="en"><body><nav>{menu}</nav><main>{cards}</main><footer>{menu}</footer>'


def by_selectors(html):
    return [
        {
            "name": " ".join(card.css("h2.title a::text").get().split()),
            "price": Decimal(card.css("p.price::text").re_first(r"[\d,.]+").replace(",", "")),
            "reviews": int(card.css("p.reviews::text").re_first(r"\d+")),
            "url": urljoin(URL, card.css("h2.title a::attr(href)").get()),
        }
        for card in Selector(text=html).css("article.card")
    ]


def seconds(function, pages):
    gc.collect()
    start = time.process_time()
    for html in pages:
        function(html)
    return time.process_time() - start


def megabytes(function, html):
    tracemalloc.start()
    function(html)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def infer(html):
    return analyze(html, SPEC, URL).records


def growth(label, small, large):
    """Each round has pages of its own, so that no cache answers for them."""
    rounds = [[seconds(infer, [shop(*size, seed)]) for size in (small, large)] for seed in (1, 2, 3)]
    times = [min(column) for column in zip(*rounds, strict=True)]
    pages = [shop(*size, 4) for size in (small, large)]
    memory = [megabytes(infer, html) for html in pages]
    assert all(infer(html) == by_selectors(html) for html in pages)
    print(
        f"{label}: time x {times[1] / times[0]:.1f} ({times[0]:.2f} to {times[1]:.2f} s), "
        f"memory x {memory[1] / memory[0]:.1f} ({memory[0]:.0f} to {memory[1]:.0f} MB)"
    )


def known_signature(records, count):
    signature = analyze(shop(records), SPEC, URL).signature

    def by_signature(html):
        return analyze(html, SPEC, URL, signature).records

    rounds = []
    for first in range(10, 10 + 5 * count, count):
        pages = [shop(records, 0, seed) for seed in range(first, first + count)]
        rounds.append([seconds(function, pages) for function in (by_signature, by_selectors)])
    assert by_signature(pages[0]) == by_selectors(pages[0])
    ours, theirs = (min(column) / count * 1000 for column in zip(*rounds, strict=True))
    print(f"known signature, {records} records: x {ours / theirs:.2f} ({ours:.1f} against {theirs:.1f} ms)")


if __name__ == "__main__":
    infer(shop(20))
    known_signature(24, 40)
    known_signature(1000, 1)
    growth("1,000 to 10,000 records", (1000, 0), (10_000, 0))
    growth("5 to 50 rival fields in 1,000 records", (1000, 5), (1000, 50))
    growth("70 to 700 rival fields in 24 records", (24, 70), (24, 700))
