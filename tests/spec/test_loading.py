import json
import subprocess
import sys
import zipfile
from pathlib import Path
from types import MappingProxyType

import pytest

from model_scraper.spec import Spec, SpecError, loading

DATA = {
    "webpages": ["https://shop.example/a,]//b#c"],
    "attributes": {"název": {"hints": ["a /* b */", 'c " // d']}, "price": "price"},
}
CLEAN = json.dumps(DATA, ensure_ascii=False, indent=2)
ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(content):
    Path("saved.json").write_bytes(content.encode() if isinstance(content, str) else content)
    return "saved.json"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n"),
        ("// mine\n" + CLEAN).replace("\n", "\r"),
        CLEAN.replace("  ", "\N{NO-BREAK SPACE}\t"),
        '/* a "spec"\n   of mine */' + CLEAN.replace('"price"\n', '"price" // it\'s "net"\n') + " # end",
        CLEAN.replace('"price"\n  }', '"price", // last\n  },'),
        CLEAN.replace("{", '{"$schema": "schema.json",', 1),
    ],
)
def test_a_file_as_people_save_it(content):
    assert Spec.load(saved(content)) == Spec.load(DATA)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the spec is empty"),
        (CLEAN.encode("cp1250"), "line 6: this is not UTF-8 text"),
        ("{\n  “attributes”: {}}", "line 2, column 3: not valid JSON: these are typographic quotes"),
        ('{"attributes": {"a": "int”}}', "typographic quotes"),
        (f"```json\n{CLEAN}\n```", "remove the ``` lines"),
        ("{'attributes': {}}", "not single ones"),
        ('{"attributes": {"a": {"optional": True}}}', "in lower case"),
        (r'{"attributes": {"a": {"regexes": ["\d"]}}}', "a backslash is written twice"),
        ('{"attributes": {"a": "int\n}}', "not closed"),
        ('{"attributes": {"a": "int"\n "b": "int"}}', "line 2, column 2: not valid JSON: expecting ','"),
        ('{"attributes": {"a": "int"}', "ends before all brackets are closed"),
        ('{"attributes": {"a": "int", "a": "url"}}', "attributes.a: this key is given twice"),
        ('[{"name": "Mug"}]', "expected an object"),
        ("# mine\nattributes:\n  name: string\n", "this looks like YAML"),
        ("<!doctype html>\n<ul></ul>", "the spec and the page may be swapped"),
        ('{"title": "Oak Stool", "price": 12.5}', 'A sample record goes inside "example"'),
        ("[" * 100_000, "nested too deeply"),
        (" " * (loading.MAX_BYTES + 1), "at most 5 MB"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_file_that_cannot_be_read_names_the_cause(content, message):
    with pytest.raises(SpecError) as refusal:
        Spec.load(saved(content))
    assert str(refusal.value).startswith("saved.json: ")
    assert message in str(refusal.value)


def test_every_form_gives_the_same_spec():
    data = {"attributes": {"name": "string", "tags": "string[]?", "price": "price"}}
    spec = Spec.load(data)
    text = json.dumps(data)
    for form in (
        spec,
        MappingProxyType(data),
        text,
        saved(text),
        Path(saved(text)),
        "name, tags:string[]?,price: price,",
    ):
        assert Spec.load(form) == spec


def test_an_equal_dict_is_compiled_once_and_a_changed_one_anew():
    data = {"example": {"a": 1}}
    assert Spec.load(data) is Spec.load({"example": {"a": 1}})
    data["example"]["a"] = True
    assert Spec.load(data).attributes[0].type == "bool"


def test_a_changed_file_is_read_anew():
    assert Spec.load(saved('{"example": {"a": 1}}')) != Spec.load(saved('{"example": {"a": 2}}'))


def test_a_saved_page_lies_beside_the_spec_file(tmp_path):
    page = tmp_path / "mine" / "pages" / "list #1.html"
    page.parent.mkdir(parents=True)
    page.touch()
    spec = {"webpages": ["pages/list #1.html", r"pages\list #1.html", str(page)], "example": {"a": 1}}
    Path("mine/spec.json").write_text(json.dumps(spec))
    assert {webpage.url for webpage in Spec.load("mine/spec.json").webpages} == {page.as_uri()}


def test_a_file_of_the_users_wins_over_a_ready_spec():
    assert Spec.load("news.json") == Spec.load("news") == Spec.load(ROOT / "specs" / "news.json")
    Path("news.json").write_text('{"example": {"mine": 1}}')
    assert Spec.load("news.json").attributes[0].name == "mine"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("eshp", 'Did you mean "eshop"? The ready specs are colors, eshop, event, football, job, jobs, '),
        ("saevd.json", 'Did you mean "saved.json"?'),
        (r"C:\specs\mine.json", "there is no spec file"),
        ("https://shop.example/", "there is no spec file"),
        ("name:strng", 'attributes.name.type: unknown type "strng"'),
        ("name,name:int", "given twice"),
        (None, "not NoneType"),
    ],
)
def test_a_source_that_is_no_spec(source, message):
    saved("{}")
    with pytest.raises(SpecError) as refusal:
        Spec.load(source)
    assert message in str(refusal.value)


def test_the_demo_shop_is_unpacked_from_a_zipped_package_and_removed_at_exit():
    with zipfile.ZipFile("project.egg", "w") as egg:
        for folder, inside in (("model_scraper", ""), ("specs", "specs/")):
            for file in (ROOT / folder).rglob("*.*"):
                if "__pycache__" not in file.parts:
                    egg.write(file, f"model_scraper/{inside}{file.relative_to(ROOT / folder)}")
    program = """if True:
        import sys, pathlib, urllib.request
        sys.path.insert(0, "project.egg")
        import model_scraper.spec as spec, model_scraper.specs as specs
        assert "project.egg" in specs.__file__
        page = pathlib.Path(urllib.request.url2pathname(spec.Spec.load("eshop").webpages[0].url[7:]))
        assert "Kettle" in page.read_text("utf-8") and page.with_name("page-2.js").exists()
        print(page)
    """
    page = subprocess.check_output([sys.executable, "-c", program], text=True).strip()
    assert page.endswith("page-1.html")
    assert not Path(page).exists()


def test_a_name_alone_may_be_optional_or_a_list():
    assert Spec.load("name, city?, tags[], notes[]?") == Spec.load(
        "name,city:string?,tags:string[],notes:string[]?"
    )
