"""Datasette, with a library's database.

/                           the home page
/library                    its tables: books, publishers and branches
/library/books              230 books, 100 a page; `?_search=winter`, `?genre=Poetry`, `?_sort=price`
/library/books.json         the same as arrays beside `columns`, with `next_url`; also `?_shape=objects`,
                            `?_shape=array` (paged by a Link header) and `?_shape=array&_nl=on` (JSON Lines)
/library/books/7            one book

The JSON has `publisher` as a number unless it is asked with `_labels=on`, and `in_print` as 0 or 1.
"""

import sqlite3
import sys
from contextlib import closing, contextmanager
from random import Random

from tests.acceptance.software import invented
from tests.acceptance.software.running import Software, behind_a_site
from tests.support import processes

PUBLISHERS = ["Harbour Press", "Éditions du Pont", "Finch & Sons", "Nordlys Forlag", "Blue Door Books"]
SCHEMA = """
create table publishers (id integer primary key, name text, city text);
create table branches (id integer primary key, city text, manager text, seats integer);
create table books (
    id integer primary key, title text, author text, isbn text, genre text,
    publisher integer references publishers(id), published text, pages integer, price real, in_print integer
);
create virtual table books_fts using fts5(title, author, content="books");
"""


def books():
    random = Random(1)
    titles = invented.phrases(
        random,
        230,
        "The Last, A Quiet, The Glass, One More, The Forgotten, Beyond the, Notes on a",
        "Winter, Harbour, Café, Orchard, Letter, Kingdom, Lighthouse, Voyage",
        "of Ashes, in Málaga, at Dawn, and Other Stories, of 1913, for Élise",
    )
    authors = invented.people(random, 60)
    return [
        {
            "id": number,
            "title": title,
            "author": random.choice(authors),
            "isbn": f"978-{random.randint(0, 3)}-{random.randint(1000, 9999)}-{number:04}-{number % 10}",
            "genre": random.choice(["Crime", "Poetry", "History", "Science fiction", "Travel"]),
            "publisher": random.choice(PUBLISHERS),
            "published": invented.day(random, 1975, 2024),
            "pages": invented.mostly(random, random.randint(64, 1200)),
            "price": invented.amount(random, 4, 60),
            "in_print": random.random() < 0.7,
        }
        for number, title in enumerate(titles, 1)
    ]


def _fill(file, records):
    random, cities = Random(2), invented.listed(invented.CITIES)
    with closing(sqlite3.connect(file)) as database, database:
        database.executescript(SCHEMA)
        for row in zip(PUBLISHERS, cities, strict=False):
            database.execute("insert into publishers values (null, ?, ?)", row)
        for city, manager in zip(cities, invented.people(random, len(cities)), strict=True):
            database.execute("insert into branches values (null, ?, ?, ?)", (city, manager, len(city) * 8))
        for book in records:
            row = book | {
                "publisher": PUBLISHERS.index(book["publisher"]) + 1,
                "published": book["published"].isoformat(),
                "price": float(book["price"]),
            }
            database.execute(f"insert into books values ({', '.join('?' * len(row))})", list(row.values()))
        database.execute("insert into books_fts(books_fts) values ('rebuild')")


@contextmanager
def start(folder):
    records, port = books(), processes.free_port()
    _fill(folder / "library.db", records)
    command = [sys.executable, "-m", "datasette", "library.db", "--host", "127.0.0.1", "--port", str(port)]
    # On a busy machine the usual limits would change the pages.
    for limit in ("sql_time_limit_ms", "facet_time_limit_ms", "facet_suggest_time_limit_ms"):
        command += ["--setting", limit, "60000"]
    with behind_a_site(command, port, folder) as site:
        yield Software(site, [book | {"url": site.url(f"/library/books/{book['id']}")} for book in records])
