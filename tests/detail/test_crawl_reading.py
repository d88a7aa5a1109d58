from model_scraper.detail import Template, read_detail
from model_scraper.document import Document
from model_scraper.spec import Spec

SPEC = Spec.load({"attributes": {"name": "string", "brand": "string", "phone": "string?"}})
FILLER = "<p>Plain words.</p>" * 40


def product(name, body=""):
    return Document.of(f"<h1>{name}</h1><p>Brand: Acme</p>{body}{FILLER}<div>Phone: 020 7946 0000</div>")


def test_what_every_page_repeats_far_from_the_title_is_template():
    template = Template()
    records = [read_detail(product(f"Stool {n}"), SPEC, template=template).values for n in range(4)]
    assert records[0]["phone"] == "020 7946 0000"
    assert records[3] == {"name": "Stool 3", "brand": "Acme", "phone": None}


def test_one_subject_read_again_teaches_nothing():
    template = Template()
    for _ in range(5):
        detail = read_detail(product("Stool"), SPEC, template=template)
    assert detail.values["phone"] == "020 7946 0000"


def test_the_lists_name_finds_the_subject():
    page = Document.of("<h2>Pine Table</h2><p>$90</p><hr><h2>Oak Stool</h2><p>$30</p>")
    spec = Spec.load({"attributes": {"price": "price"}})
    assert read_detail(page, spec).values == {"price": 90}
    assert read_detail(page, spec, listed={"name": "Oak Stool"}).values == {"price": 30}


def test_a_failed_page_keeps_every_key_and_says_why():
    detail = read_detail(Document.of("<h1>Not found</h1>"), SPEC)
    assert detail.values == {"name": "Not found", "brand": None, "phone": None}
    assert (detail.record, detail.reason) == (None, "no value for brand")


def test_a_pattern_that_backtracks_is_named():
    spec = Spec.load({"attributes": {"code": {"regexes": ["^(a|aa)+$"]}}})
    assert "^(a|aa)+$" in read_detail(Document.of(f"<p>{'a' * 80}!</p>"), spec).reason
