"""Tell the spec from the pages among a command's words."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from model_scraper.crawl.addresses import first_bytes, start_url
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.ranges import first_of
from model_scraper.spec import Spec, SpecError
from model_scraper.spec.ready import ready_specs
from model_scraper.spec.syntax import looks_like_json, looks_like_shorthand, parse_json

_PAGE_ENDINGS = (".html", ".htm", ".xhtml", ".mhtml", ".mht")
_SPEC_ENDINGS = (".json", ".jsonc", ".json5")


def spec_and_pages(arguments: Namespace) -> tuple[Spec | None, list[str]]:
    words = list(arguments.words)
    source = words.pop(0) if words and not _is_page(words[0]) else None
    if source is not None and arguments.example is not None:
        raise SetupError('give SPEC or --example, not both. A spec may hold a record under "example".')
    spec = None if source is None else Spec.load(source)
    if arguments.example is not None:
        spec = _by_example(arguments.example)
    for word in words:
        if source and source.endswith(",") and not _is_page(word):
            raise SetupError("the spec has a space in it: write it with none, or put it in quotes.")
        if spec and looks_like_shorthand(word) and _is_spec(word):
            raise SetupError(f"{word[:200]!r} looks like part of the spec. Join attributes with commas only.")
        if spec is None and _is_spec(word):
            raise SetupError(f"{word[:200]!r} looks like a spec. The spec comes first, then the URLs.")
        if word.lower().endswith(_SPEC_ENDINGS) and _is_spec(word):
            raise SetupError(f"{word!r} is not a saved page. Give one spec; an output file goes after -o.")
    return spec, [start_url(word) for word in words]


def spec_and_page(arguments: Namespace) -> tuple[Spec | None, str]:
    """For the commands that read one page."""
    spec, urls = spec_and_pages(arguments)
    urls = urls or [page.url for page in (spec.webpages[:1] if spec else ())]
    if len(urls) != 1:
        raise SetupError(f"{arguments.command} reads one page: give a spec, then one URL or saved page.")
    return spec, first_of(urls[0])


def check_is_no_input(output: str | Path, arguments: Namespace, urls: Sequence[str]) -> None:
    """Refuse an output that would replace a file which this call reads."""
    flags = ("urls", "signatures", "MODEL_SCRAPER_SIGNATURES", "MODEL_SCRAPER_COOKIES")
    named = [(vars(arguments) | arguments.settings).get(flag) for flag in flags]
    pages = [url2pathname(urlsplit(url).path) for url in urls if url.startswith("file:")]
    for name in filter(None, [*arguments.words, *named, *pages]):
        if _is_same_file(name, output):
            raise SetupError(f"{name} is one of the inputs; name another file for the output.")


def _is_same_file(word: str, path: str | Path) -> bool:
    try:
        return Path(word).expanduser().resolve() == Path(path).resolve()
    except (OSError, ValueError, RuntimeError):  # a word need not be a file's name
        return False


def _by_example(text: str) -> Spec:
    try:
        example = parse_json(text) if "{" in text else None
        if not isinstance(example, dict) or not example:
            raise SpecError('expected one record, such as {"name": "Oak Stool", "price": 12.5}.')
        return Spec.load({"example": example})
    except SpecError as error:
        raise SpecError(error.problem, error.place, "--example") from None


def _is_spec(word: str) -> bool:
    if word.lower().endswith(_SPEC_ENDINGS):
        return "://" not in word and not _is_saved_data(word)
    is_written_out = looks_like_json(word) or looks_like_shorthand(word)
    return (is_written_out or word in ready_specs()) and not _is_page(word)


def _is_saved_data(word: str) -> bool:
    """Whether it is a file of JSON that is no spec."""
    from model_scraper.document.data import parsed_json

    try:
        data = parsed_json(Path(word).expanduser().read_text(encoding="utf-8", errors="replace"))
    except (OSError, ValueError):
        return False
    return isinstance(data, list) or (isinstance(data, dict) and not data.keys() & {"attributes", "example"})


def _is_page(word: str) -> bool:
    if word.lower().startswith(("http:/", "https:/", "file:/")) or word.lower().endswith(_PAGE_ENDINGS):
        return True
    if word.lower().endswith(_SPEC_ENDINGS):
        return False
    if os.path.isfile(word) and os.access(word, os.R_OK):  # noqa: PTH113 (pathlib raises on a long name)
        return first_bytes(Path(word)).startswith(b"<")
    try:
        return bool(start_url(word))
    except SetupError:
        return False
