import json
from html import escape

from hypothesis import given, settings
from hypothesis import strategies as st

from model_scraper.detail import read_detail
from model_scraper.detail.facts import Facts
from model_scraper.detail.markup import read_markup
from model_scraper.document import Document
from model_scraper.spec import Spec

seeded = settings(max_examples=100, derandomize=True, deadline=None, database=None)

LAYOUTS = [
    ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
    ("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>"),
    ("<table>{}</table>", "<tr><td>{}</td><td>{}</td></tr>"),
    ("<ul>{}</ul>", "<li>{}: {}</li>"),
    ("<p>{}</p>", "<b>{}:</b> {}<br>"),
    ("<div>{}</div>", "<div><span>{}</span><span>{}</span></div>"),
    ("<div>{}</div>", "<h4>{}</h4><p>{}</p>"),
]
FIELDS = {
    "brand": ("Brand", "Norrwood", "Norrwood"),
    "material": ("Material", "Solid oak", "Solid oak"),
    "height": ("Height", "45 cm", 45),
    "width": ("Width", "32 cm", 32),
    "sku": ("SKU", "NW-0042", "NW-0042"),
}
SPEC = Spec.load("name:string,brand:string?,material:string?,height:int?,width:int?,sku:string?")
EVERY_TYPE = Spec.load(
    {
        "attributes": {
            **{kind: kind for kind in ("price", "currency", "date", "url", "image", "bool", "hex", "float")},
            "name": "string",
            "minutes": "int",
            "tags": "string[]",
            "images": "image[]",
            "description": "string",
            "offers": {"list": True, "attributes": {"name": "string", "price": "price"}},
        }
    }
)


@seeded
@given(layout=st.sampled_from(LAYOUTS), shown=st.lists(st.sampled_from(sorted(FIELDS)), unique=True))
def test_labelled_values_come_out_and_a_neighbours_never_do(layout, shown):
    def block(rows):
        return layout[0].format("".join(layout[1].format(*row) for row in rows))

    others = block((label, "99") for label, _, _ in FIELDS.values())
    cards = "".join(f'<div><a href="/p/{n}">Stool {n}</a>{others}</div>' for n in range(2))
    own = block(FIELDS[key][:2] for key in shown)
    html = f"<h1>Oak Stool</h1>{own}<div>{cards}</div><footer>{others}</footer>"
    expected = {key: FIELDS[key][2] if key in shown else None for key in FIELDS}
    assert read_detail(Document.of(html), SPEC).values == {"name": "Oak Stool", **expected}


WORDS = [
    "name",
    "price",
    "offers",
    "tags",
    "image",
    "value",
    "@id",
    "@type",
    "Price:",
    "$5",
    "1 h",
    "PT5M",
    ":",
    "",
]
words = st.sampled_from(WORDS) | st.text(max_size=4)
data = st.recursive(
    words | st.none() | st.booleans() | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=4),
    max_leaves=10,
)
TAGS = [
    "h1",
    "h2",
    "p",
    "a",
    "table",
    "tr",
    "td",
    "th",
    "dt",
    "dd",
    "li",
    "img",
    "meta",
    "select",
    "nav",
    "br",
]
ATTRIBUTES = [
    "class",
    "href",
    "src",
    "itemprop",
    "itemscope",
    "content",
    "hidden",
    "title",
    "data-price",
    "width",
]
markup = st.recursive(
    words.map(escape),
    lambda inner: st.builds(
        lambda tag, name, value, parts: f'<{tag} {name}="{escape(value)}">{"".join(parts)}</{tag}>',
        st.sampled_from(TAGS),
        st.sampled_from(ATTRIBUTES),
        words,
        st.lists(inner, max_size=4),
    ),
    max_leaves=25,
)


@seeded
@given(markup=markup, thing=st.dictionaries(words, data, max_size=5))
def test_any_page_gives_every_key(markup, thing):
    script = f'<script type="application/ld+json">{json.dumps({"@type": "Product", **thing})}</script>'
    detail = read_detail(Document.of(script + markup, "https://site.example/"), EVERY_TYPE)
    assert list(detail.values) == [attribute.name for attribute in EVERY_TYPE.attributes]


def test_labels_come_in_an_order_that_no_hash_seed_changes():
    names = ["amber", "birch", "cedar", "denim", "ember", "flint", "glass", "hemp"]
    entries = f'<li class="{" ".join(names)}">Oak</li>' * 2
    page = Document.of(f'<p><i class="{" ".join(names)}"></i>Lamp</p><ul>{entries}</ul>')
    facts = Facts()
    list(read_markup(page.nodes, facts))
    labels = [label for fact in facts.by_span.values() for label in fact.labels]
    assert [label.text for label in labels if label.source == "icon"] == [" ".join(names), *names]
    assert [label.text for label in labels if label.source == "entries"] == names
