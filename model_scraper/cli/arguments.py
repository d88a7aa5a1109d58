"""The commands and their flags."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import Any

_PREFIX = "MODEL_SCRAPER_"
_SPEC = "a file, a ready spec's name, JSON text, or name:string,price:price"
_PAGE = "an address or a saved page"
_EXAMPLES = """\
examples:
  model-scraper crawl name:string,price:price https://shop.example/laptops -o out.csv
  model-scraper crawl --example '{"name": "Oak Stool", "price": 12.5}' https://shop.example/
  model-scraper crawl name:string,price:price,url:url shop.example --scope site -o all.csv
  model-scraper suggest https://shop.example/laptops > spec.json
  model-scraper explain spec.json https://shop.example/laptops --html report.html

`model-scraper COMMAND --help` lists a command's flags."""


def parse(argv: Sequence[str]) -> Namespace:
    """Read a call. Flags that stand for Scrapy settings are gathered in ``settings``."""
    parser = ArgumentParser(
        prog="model-scraper",
        description="Describe a record, and get such records from any site.",
        epilog=_EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('model-scraper')}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, (purpose, add_flags) in _COMMANDS.items():
        add_flags(commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False))
    command = commands.choices.get(argv[0]) if argv else None
    # Only a command's own parser lets flags stand between the addresses.
    arguments = command.parse_intermixed_args(argv[1:]) if command else parser.parse_args(argv)
    flags = {name: value for name, value in vars(arguments).items() if name.startswith(_PREFIX)}
    given = {name: value for name, value in flags.items() if value is not None}
    arguments.command, arguments.settings = argv[0], dict(arguments.set) | given
    return arguments


def _crawl(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [SPEC | --example JSON] [PAGE ...] [-o FILE] [options]"
    parser.add_argument(
        "words",
        nargs="*",
        metavar="SPEC, PAGE",
        help=f"SPEC is {_SPEC}; without one, the first page suggests it. PAGE is {_PAGE}",
    )
    _example(parser)
    parser.add_argument(
        "-o",
        "-O",
        "--output",
        action="append",
        default=[],
        metavar="FILE",
        help="write a .csv, .json, .jsonl, .xml, .xlsx, .sqlite or .parquet file, in place of an earlier one",
    )
    parser.add_argument("--urls", metavar="FILE", help="a file of start pages, one a line")
    purpose = "`site` finds all of the site's lists of such records, from any page"
    parser.add_argument("--scope", dest=f"{_PREFIX}SCOPE", choices=("list", "site"), help=purpose)
    _repeated(parser, ["--query"], "TEXT", "read what the site's own search finds for these words")
    _max_pages(parser)
    _setting(parser, "--signatures", "SIGNATURES", "FILE", "keep each site's signatures between runs")
    _setting(parser, "--seen", "SEEN", "FILE", "give only the records that are new or changed")
    purpose = "with --seen, say what has changed in each record, and give gone records too"
    parser.add_argument(
        "--mark-changes", dest=f"{_PREFIX}MARK_CHANGES", action="store_const", const=True, help=purpose
    )
    _setting(parser, "--min-confidence", "MIN_CONFIDENCE", "LEVEL", "drop pages below likely, or sure")
    _setting(parser, "--llm", "LLM", "MODEL", "let this language model choose where the columns are not sure")
    parser.add_argument("-q", "--quiet", action="store_true", help="show only warnings and errors")
    _fetching(parser)


def _suggest(parser: ArgumentParser) -> None:
    parser.add_argument("page", metavar="PAGE", help=_PAGE)
    _fetching(parser)


def _explain(parser: ArgumentParser) -> None:
    _spec_and_page(parser)
    wanted = parser.add_mutually_exclusive_group()
    wanted.add_argument("--pick", type=_count, metavar="N", help="print the entry that chooses runner-up N")
    wanted.add_argument("--html", metavar="FILE", help="also write a report that shows records on the page")
    wanted.add_argument("--detail", action="store_true", help="read the page as one about a single record")
    parser.add_argument("--rows", type=_count, default=20, metavar="N", help="records to print (default 20)")
    _fetching(parser)


def _export(parser: ArgumentParser) -> None:
    _spec_and_page(parser)
    parser.add_argument("--spider", metavar="FILE", help="write a plain Scrapy spider")
    parser.add_argument(
        "--signatures", metavar="FILE", help="export this file's; alone, all of them as XPath"
    )
    _fetching(parser)


def _clip(parser: ArgumentParser) -> None:
    parser.add_argument("pages", nargs="+", metavar="PAGE", help=_PAGE)
    _document(parser)
    _max_pages(parser)
    _fetching(parser)


def _bookmarklet(parser: ArgumentParser) -> None:
    parser.add_argument("--scrapyd", metavar="URL", help="your Scrapyd (default http://localhost:6800)")
    parser.add_argument("--project", metavar="NAME", help="the project there (default model_scraper)")
    _document(parser)
    _any_setting(parser)


def _spec_and_page(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [SPEC | --example JSON] [PAGE] [options]"
    parser.add_argument(
        "words",
        nargs="*",
        metavar="SPEC, PAGE",
        help=f"SPEC is {_SPEC}. PAGE is {_PAGE}; by default the spec's first",
    )
    _example(parser)


def _example(parser: ArgumentParser) -> None:
    parser.add_argument("--example", metavar="JSON", help="one known record, in place of SPEC")


def _max_pages(parser: ArgumentParser) -> None:
    purpose = "the most pages for each start page"
    parser.add_argument("--max-pages", dest=f"{_PREFIX}MAX_PAGES", type=_count, metavar="N", help=purpose)


def _document(parser: ArgumentParser) -> None:
    stores = "a folder, or a WebDAV, s3://, gs:// or ftp:// address (default clips)"
    parser.add_argument("-o", "--to", dest=f"{_PREFIX}CLIP_STORE", metavar="STORE", help=stores)
    _setting(parser, "--user", "CLIP_USER", "NAME", f"the store's user; password in ${_PREFIX}CLIP_PASSWORD")
    _setting(parser, "--format", "CLIP_FORMAT", "FORMAT", "html or markdown")
    _setting(parser, "--width", "CLIP_WIDTH", "WIDTH", "the width of the text")
    _setting(parser, "--font", "CLIP_FONT", "FONT", "the font of the text")
    _setting(parser, "--font-size", "CLIP_FONT_SIZE", "SIZE", "the size of the text")
    _setting(parser, "--align", "CLIP_ALIGN", "SIDE", "the alignment of the text")
    parser.add_argument(
        "--no-images", dest=f"{_PREFIX}CLIP_IMAGES", action="store_const", const=False, help="leave them out"
    )


def _fetching(parser: ArgumentParser) -> None:
    modes = ("auto", "always", "never")
    parser.add_argument("--render", dest=f"{_PREFIX}RENDER", choices=modes, help="when to use a browser")
    _repeated(parser, ["--cookie"], "NAME=VALUE", "a cookie of your log-in, for the start page's site alone")
    _setting(parser, "--cookies", "COOKIES", "FILE", "cookies as a browser or curl has exported them")
    _repeated(parser, ["--header", "-H"], "'NAME: VALUE'", "a header, for the start page's site alone")
    _any_setting(parser)


def _any_setting(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-s", "--set", action="append", default=[], type=_pair, metavar="NAME=VALUE", help="a Scrapy setting"
    )


def _setting(parser: ArgumentParser, flag: str, setting: str, metavar: str, purpose: str) -> None:
    parser.add_argument(flag, dest=_PREFIX + setting, metavar=metavar, help=purpose)


def _repeated(parser: ArgumentParser, flags: list[str], metavar: str, purpose: str) -> None:
    dest, purpose = _PREFIX + flags[0][2:].upper(), f"{purpose}; may be repeated"
    parser.add_argument(*flags, dest=dest, action="append", metavar=metavar, help=purpose)


def _count(text: str) -> int:
    if not (text.strip().isdecimal() and len(text) < 12 and int(text)):
        raise ArgumentTypeError(f"expected a whole number from 1, got {text!r}")
    return int(text)


def _pair(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise ArgumentTypeError(f"expected NAME=VALUE, got {text!r}")
    return name.strip(), value


_COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None]]] = {
    "crawl": ("get the records from start pages and their next pages", _crawl),
    "suggest": ("propose a spec for a page's main list", _suggest),
    "explain": ("show what a spec finds on a page, and why", _explain),
    "export": ("turn a site's signature into XPath, or a plain Scrapy spider", _export),
    "clip": ("save articles as readable documents", _clip),
    "bookmarklet": ("print a browser button that clips the open page", _bookmarklet),
}
