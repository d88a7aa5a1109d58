"""Django's admin, with a shop's products. All but the log-in form needs the cookie from ``log_in``.

/admin/login/                       the form, for the user `viewer` or `editor`, with PASSWORD
/admin/                             the home page, to which / leads: products, categories and suppliers
/admin/shop/product/                130 products, 50 a page; `?q=oak`, `?available__exact=1`, `?o=4`
/admin/shop/product/7/change/       one product, as text for `viewer` and as a form for `editor`, who also
                                    has links that add and delete. Only here are `weight` and `description`
"""

import json
import re
import sys
from contextlib import contextmanager
from random import Random
from urllib.parse import urlencode

from tests.acceptance.software import invented
from tests.acceptance.software.running import Software, behind_a_site, request
from tests.support import processes

PASSWORD = "only-for-this-test"
CATEGORIES = ["Living room", "Kitchen", "Office", "Garden & patio", "Décor"]


class Admin(Software):
    def log_in(self, user="viewer"):
        """The cookie of a new session, as `sessionid=…`."""
        form = request(self.site.port, "GET", "/admin/login/", {})
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form.body.decode())[1]
        fields = {"username": user, "password": PASSWORD, "csrfmiddlewaretoken": token, "next": "/admin/"}
        headers = {"Cookie": _cookie(form), "Content-Type": "application/x-www-form-urlencoded"}
        reply = request(self.site.port, "POST", "/admin/login/", headers, urlencode(fields))
        assert reply.status == 302, reply.body
        del self.site.visits[-2:]
        return _cookie(reply)


def _cookie(reply):
    return reply.headers["Set-Cookie"].partition(";")[0]


def products():
    random = Random(3)
    names = invented.phrases(
        random,
        130,
        "Åsa, Bergen, Côte, Dune, Elba, Fjord",
        "oak, walnut, steel, rattan, linen",
        "lamp, stool, desk 120 cm, shelf, armchair, café table",
    )
    uses = ["a small flat", "daily use", "a sunny corner", "long evenings"]
    return [
        {
            "id": number,
            "name": name,
            "sku": f"{random.choice(['FN', 'HM', 'LX'])}-{number * 37:05}",
            "category": random.choice(CATEGORIES),
            "price": invented.amount(random, 9, 1400),
            "stock": random.choice([0, random.randint(1, 250), random.randint(1, 20)]),
            "available": random.random() < 0.7,
            "released": invented.mostly(random, invented.day(random, 2019, 2025)),
            "weight": random.randint(4, 400) / 10,
            "description": f"The {name} is made for {random.choice(uses)}. It comes ready to use.",
        }
        for number, name in enumerate(names, 1)
    ]


def _fixture(records):
    """The data in the form that Django's `loaddata` reads."""
    random, cities = Random(4), invented.listed(invented.CITIES)
    contacts = zip(invented.people(random, len(cities)), cities, strict=True)
    tables = {
        "category": [{"name": name} for name in CATEGORIES],
        "supplier": [{"contact": contact, "city": city} for contact, city in contacts],
        "product": [record | {"category": CATEGORIES.index(record["category"]) + 1} for record in records],
    }
    return [
        {"model": f"shop.{table}", "pk": number, "fields": fields}
        for table, rows in tables.items()
        for number, fields in enumerate(rows, 1)
    ]


@contextmanager
def start(folder):
    records, port = products(), processes.free_port()
    (folder / "shop.json").write_text(json.dumps(_fixture(records), default=str), encoding="utf-8")
    command = [sys.executable, "-m", "tests.acceptance.software.shop", str(port), PASSWORD]
    with behind_a_site(command, port, folder) as site:
        links = [site.url(f"/admin/shop/product/{record['id']}/change/") for record in records]
        yield Admin(site, [record | {"url": url} for record, url in zip(records, links, strict=True)])
