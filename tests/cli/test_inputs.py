import shlex

import pytest

from model_scraper.cli import main
from model_scraper.cli.arguments import COMMANDS, parse
from model_scraper.cli.inputs import spec_and_pages
from model_scraper.crawl.errors import SetupError
from model_scraper.spec import SpecError
from tests.support.processes import ROOT


def read(*words):
    spec, urls = spec_and_pages(parse(["crawl", *words]))
    return spec and [attribute.name for attribute in spec.attributes], urls


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my spec").write_text('\ufeff{"attributes": {"title": "string"}}', "utf-8")
    (tmp_path / "saved page").write_text("\n<!doctype html><p>Hello", "utf-16")
    (tmp_path / "urls.txt").write_text("https://shop.example/\n")
    (tmp_path / "page.txt").write_text("<p>Hello")
    return tmp_path


@pytest.mark.parametrize(
    ("words", "names", "url"),
    [
        (["name,price:price", "shop.example/a"], ["name", "price"], "https://shop.example/a"),
        (["shop.example/a?b=1,2"], None, "https://shop.example/a?b=1,2"),
        (["localhost:8000"], None, "http://localhost:8000"),
        (["https://shop.example/a.json"], None, "https://shop.example/a.json"),
        (["my spec", "-q", "shop.example"], ["title"], "https://shop.example"),
        (["saved page"], None, "saved%20page"),
        (["name,price:price", "page.txt"], ["name", "price"], "page.txt"),
        (["--example", '{"n": 1}', "shop.example"], ["n"], "https://shop.example"),
    ],
)
def test_the_spec_is_told_from_the_pages(words, names, url):
    found, (page,) = read(*words)
    assert found == names and page.rstrip("/").endswith(url)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["shop.example", "spec.json"], "The spec comes first"),
        (["shop.example", "eshop"], "The spec comes first"),
        (["shop.example", "name,price:price"], "The spec comes first"),
        (["eshop", "shop.example", "out.json"], "an output file goes after -o"),
        (["eshop", "shop.example", "out.xlsx"], "nor an existing file"),
        (["eshop", "urls.txt"], "A file of URLs goes after --urls"),
        (["eshop", "."], "is a folder"),
        (["name=string,price=price", "shop.example"], '"name=string" is not name:type'),
        (["name:string;price:price", "shop.example"], "is not name:type"),
        (["name:string", "price:price", "shop.example"], "Join attributes with commas"),
        (["spec.yaml", "shop.example"], "there is no spec file"),
        (["title", "price", "shop.example"], "write them as title:string,price:price"),
        (["name:string,", "price:price", "shop.example"], "has a space in it"),
        (["missing.json", "shop.example"], "there is no spec file"),
        (["missing.html"], "neither a URL"),
        (["eshop", "--example", '{"n": 1}'], "not both"),
        (["--example", "name=Oak Stool", "shop.example"], "expected one record, such as"),
        (["departs:time", "shop.example"], 'Did you mean "string"'),
        (["--example", "[1]", "shop.example"], "--example: expected one record"),
        (["--example", "{'n': 1}", "shop.example"], "double quotes"),
    ],
)
def test_a_slip_is_named(words, said):
    with pytest.raises((SetupError, SpecError), match=said):
        read(*words)


@pytest.mark.parametrize("words", [[], ["crwal"], ["crawl", "--max-pages", "0"], ["crawl", "-s", "NAME"]])
def test_bad_flags_are_status_2(words):
    with pytest.raises(SystemExit) as ended:
        main(words)
    assert ended.value.code == 2


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["crawl", "eshop", "--max-page", "3"], "no option --max-page. Did you mean --max-pages?"),
        (["explain", "--headers=A:b"], "Did you mean --header?"),
        (["suggest", "eshop", "shop.example"], "'shop.example' is one argument too many"),
        ([], "examples:"),
    ],
)
def test_a_bad_call_says_what_to_do(words, said, capsys):
    with pytest.raises(SystemExit):
        main(words)
    assert said in capsys.readouterr().err


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_the_help_are_good_calls(command, folder):
    (folder / "spec.json").write_text('{"attributes": {"title": "string"}}')
    for example in COMMANDS[command].examples:
        arguments = parse([command, *shlex.split(example.partition(" > ")[0])])
        if getattr(arguments, "words", None):
            spec, (url,) = spec_and_pages(arguments)
            assert spec and url.startswith("https://shop.example/")
        assert arguments.command == command


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_is_documented(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    flags = {word.strip("[],") for word in capsys.readouterr().out.split() if word.startswith("--")} - {
        "--help"
    }
    docs = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    assert flags and [flag for flag in flags if flag not in docs] == []
