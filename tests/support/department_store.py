"""A generated shop: nested departments, endless filters, a magazine, and links that act.

shop = DepartmentStore(seed=3)
with Site({"*": shop.answer}) as site: ...
shop.products, shop.list_pages, shop.acted

The seed decides how its URLs look, how its filters work, what a department shows, and if it has a sitemap.
"""

import zlib
from dataclasses import dataclass, field
from html import escape
from math import ceil
from random import Random
from urllib.parse import parse_qsl, urlencode

from tests.support.shops import products
from tests.support.site import Reply

DEPARTMENTS = ["Kitchen", "Garden", "Living room", "Outdoors", "Office", "Bedroom", "Workshop", "Toys"]
SHELVES = ["Essentials", "Storage", "Lighting", "Textiles", "Gifts", "Baskets", "Tools", "Furniture"]
FILTERS = {"colour": ["red", "green", "blue", "black"], "size": ["small", "large"], "make": ["alder", "dune"]}
PAGE_SIZE = 12
STORIES = 300
TEXT = "<p>" + "We asked three makers how they look after wood through a wet winter, and tried it all. " * 6


@dataclass
class Category:
    id: int
    name: str
    parent: "Category | None"
    children: list = field(default_factory=list)
    own: list = field(default_factory=list)

    @property
    def lineage(self):
        return [*(self.parent.lineage if self.parent else ()), self]

    @property
    def all(self):
        return self.own + [product for child in self.children for product in child.all]


def slug(text):
    return text.lower().replace(" ", "-")


def link(url, label, more=""):
    return f'<a href="{escape(url)}"{more}>{escape(label)}</a>'


def bullets(links, name):
    return f'<ul class="{name}">{"".join(f"<li>{one}</li>" for one in links)}</ul>'


class DepartmentStore:
    def __init__(self, seed=0, size=1):
        random = Random(seed)
        self.urls = ["folders", "flat", "script"][seed % 3]
        self.departments_show = ["all", "tiles", "selection", "either"][seed % 4]
        self.has_filters_in_path = self.urls == "folders" and seed % 2 == 1
        self.has_filters_in_nav = seed % 7 in (0, 3, 4)
        self.has_sitemap = seed % 5 < 2
        self.categories, self.products, self.acted = [], [], []
        self.departments = [
            self._add(name, None) for name in DEPARTMENTS[: min(8, 3 + size + seed // 12 * 4)]
        ]
        for department in self.departments:
            for name in SHELVES[: min(8, 2 + size)]:
                shelf = self._add(name, department)
                parts = random.choice([0, 2]) if size == 1 else random.randint(1, 5)
                for leaf in [self._add(f"Series {'ABCDE'[n]}", shelf) for n in range(parts)] or [shelf]:
                    leaf.own = products(random.choice([2, 7, 12, 20, 30, 41]), len(self.products))
                    self.products += leaf.own
        for number, product in enumerate(self.products):
            name = f"{slug(product['name'])}-{number}"
            by_style = {"folders": f"/p/{name}", "flat": f"/{name}", "script": f"/index.php?item={number}"}
            product["url"] = by_style[self.urls]
        self._shelf_of = {product["url"]: (c, product) for c in self.categories for product in c.own}
        self.departments.append(sale := self._add("Sale", None))
        sale.own = self.products[5::9]
        self._by_url = {self.url_of(category): category for category in self.categories}

    @property
    def list_pages(self):
        """The requests that it takes to fetch each category's every page."""
        return sum(max(1, ceil(len(self._shown(category)) / PAGE_SIZE)) for category in self.categories)

    def url_of(self, category):
        names = [slug(one.name) for one in category.lineage]
        by_style = {"folders": "/c/" + "/".join(names), "flat": f"/{names[-1]}-c{category.id}"}
        return by_style.get(self.urls, f"/index.php?cat={category.id}")

    def answer(self, visit):
        path, query = visit.path, visit.query
        if visit.method != "GET" or path.startswith(("/do/", "/account/", "/basket/")) or "add" in query:
            self.acted.append(visit.target)
            return Reply(status=302, headers={"Location": "/"})
        if visit.target in self._shelf_of:
            return self._product(*self._shelf_of[visit.target])
        path, _, in_path = path.partition("/f/")
        if category := self._by_url.get(f"{path}?cat={query.pop('cat')}" if "cat" in query else path):
            return self._category(
                category, query | dict(parse_qsl(in_path.replace("-", "=").replace("/", "&")))
            )
        if path.startswith("/magazine"):
            return self._magazine(visit.target)
        if path == "/sitemap.xml" and self.has_sitemap:
            return self._sitemap(visit.headers["Host"])
        if path in ("/about", "/contact", "/delivery", "/returns", "/jobs"):
            return self._page(path[1:].title(), TEXT)
        return self._home() if path == "/" else Reply("Not found", status=404)

    def _add(self, name, parent):
        self.categories.append(category := Category(len(self.categories) + 1, name, parent))
        if parent:
            parent.children.append(category)
        return category

    def _shown(self, category):
        shows = (
            ["all", "selection"][category.id % 2]
            if self.departments_show == "either"
            else self.departments_show
        )
        return (
            {"all": category.all, "tiles": [], "selection": category.all[::7][:4]}[shows]
            if category.children
            else category.own
        )

    def _page(self, title, body, crumbs=()):
        menu = [link(self.url_of(one), one.name) for one in self.departments]
        menu += [link("/magazine", "Magazine"), link("/about", "About us"), link("/contact", "Contact")]
        own = [
            link("/basket/", "Basket (0)"),
            link("/account/bye", "Sign out"),
            link("/do/17", "Zrušit účet"),
        ]
        trail = " › ".join([link("/", "Home"), *(link(self.url_of(one), one.name) for one in crumbs)])
        footer = bullets(
            (link(f"/{name}", name.title()) for name in ("delivery", "returns", "jobs")), "links"
        )
        return (
            f'<!doctype html><html lang="en"><title>{title} | Fenwick Stores</title><body>'
            f"<header>{' '.join(own)}<nav>{bullets(menu, 'top')}</nav></header>"
            f'<div class="breadcrumbs">{trail}</div>'
            f"<main><h1>{title}</h1>{body}</main><footer>{footer}</footer>"
        )

    def _cards(self, shown):
        cards = (
            f'<div class="card"><h3>{link(p["url"], p["name"])}</h3><p class="price">${p["price"]:.2f}</p>'
            f"{link(f'/?add={n}', 'Add to basket')} {link(f'/do/{n}/a', 'Magnifico')}"
            f"{link(f'/do/{n}/b', '♥')}</div>"
            for p in shown
            for n in [zlib.crc32(p["url"].encode())]
        )
        return f'<div class="grid">{"".join(cards)}</div>'

    def _home(self):
        teasers = (
            f"<li><b>${p['price']:.2f}</b> {link(p['url'] + '#top', p['name'][:14] + '…')}</li>"
            for p in self.products[3::40][:4]
        )
        stories = (
            link(f"/magazine/how-to-look-after-wood-{n}", f"How to look after wood, part {n}")
            for n in range(6)
        )
        return self._page(
            "Welcome", f"<h2>Our picks</h2><ul>{''.join(teasers)}</ul>{bullets(stories, 'stories')}"
        )

    def _category(self, category, query):
        number = int(query.pop("page", 1))
        shown = [
            product
            for product in self._shown(category)
            if all(
                zlib.crc32(f"{query[key]}{product['name']}".encode()) % 3 for key in query.keys() & FILTERS
            )
        ]
        if "sort" in query:
            shown.sort(key=lambda product: product[query["sort"]])
        body = bullets((link(self.url_of(one), one.name) for one in category.children), "tiles")
        if shown:
            choices = [(key, value) for key, values in FILTERS.items() for value in values]
            choices += [("below", int(query.get("below", 0)) + 50), ("sort", "price"), ("sort", "name")]
            links = (
                link(self._variant(category, query | {key: value}), f"{key} {value}")
                for key, value in choices
            )
            box = ["<div>{}</div>", "<aside><nav>{}</nav></aside>"][self.has_filters_in_nav]
            body += box.format(bullets(links, "narrow")) + self._cards(
                shown[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]
            )
        if number * PAGE_SIZE < len(shown):
            body += (
                f'<p class="pager">{link(self._variant(category, query | {"page": number + 1}), "Next")}</p>'
            )
        return self._page(category.name, body, category.lineage)

    def _variant(self, category, query):
        url = self.url_of(category)
        in_path = [key for key in query if self.has_filters_in_path and key != "page"]
        url += "/f/" + "/".join(f"{key}-{query[key]}" for key in in_path) if in_path else ""
        rest = urlencode({key: value for key, value in query.items() if key not in in_path})
        return url + ("&" if "?" in url else "?") + rest if rest else url

    def _product(self, category, product):
        others = [one for one in category.own if one is not product][:4]
        body = (
            f'<p class="price">${product["price"]:.2f}</p>{link("/basket/add/1", "Buy")}{TEXT}'
            f"<h2>Customers also bought</h2>{self._cards(others)}{link('/do/9', 'Delete my review')}"
        )
        return self._page(product["name"], body, category.lineage)

    def _magazine(self, target):
        random = Random(target)
        numbers = random.sample(range(STORIES), 10)
        stories = (
            link(f"/magazine/how-to-look-after-wood-{n}", f"How to look after wood, part {n}")
            for n in numbers
        )
        tags = (link(f"/magazine/tag/topic{n}", f"Topic {n}") for n in numbers[:4])
        months = (link(f"/magazine/{2030 - n % 30}/{n % 12 + 1:02}/", f"Month {n}") for n in numbers[:3])
        body = TEXT + bullets(stories, "stories") + bullets(tags, "tags") + bullets(months, "months")
        return self._page("Magazine", body + link(f"/do/{numbers[0]}/up", "Vote for this story"))

    def _sitemap(self, host):
        urls = [
            *self._by_url,
            *self._shelf_of,
            *(f"/magazine/how-to-look-after-wood-{n}" for n in range(STORIES)),
        ]
        entries = "".join(f"<url><loc>http://{host}{escape(url)}</loc></url>" for url in urls)
        return f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>'
