"""The commands and their flags."""

from __future__ import annotations

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from argparse import _ArgumentGroup as Group

_PREFIX = "MODEL_SCRAPER_"
_SPEC = (
    "what a record holds: a shorthand such as name:string,price:price, a JSON file, JSON text,"
    " or the name of a ready spec such as eshop"
)
_URL = "a URL, or the path of a saved page"
_EXAMPLES = """\
examples:
  model-scraper crawl name:string,price:price https://shop.example/laptops -o out.csv
  model-scraper suggest https://shop.example/laptops > spec.json
  model-scraper explain spec.json https://shop.example/laptops --html report.html

`model-scraper COMMAND --help` shows a command's options and more examples."""


class Command(NamedTuple):
    purpose: str
    usage: str
    add_flags: Callable[[ArgumentParser], None]
    examples: Sequence[str]


def parse(argv: Sequence[str]) -> Namespace:
    """Read a call. Flags that stand for Scrapy settings are gathered in ``settings``."""
    parser = ArgumentParser(
        prog="model-scraper",
        description="Describe a record, and get such records from a site without writing selectors.",
        epilog=_EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('model-scraper')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (purpose, usage, add_flags, examples) in COMMANDS.items():
        add_flags(
            commands.add_parser(
                name,
                help=purpose,
                usage=f"%(prog)s {usage}",
                description=f"{purpose[0].upper()}{purpose[1:]}.",
                epilog="\n  ".join(["examples:", *(f"model-scraper {name} {words}" for words in examples)]),
                formatter_class=RawDescriptionHelpFormatter,
                allow_abbrev=False,
            )
        )
    if not argv:
        parser.exit(2, parser.format_help())
    command = commands.choices.get(argv[0])
    arguments = _parse_command(command, argv[1:]) if command else parser.parse_args(argv)
    flags = {name: value for name, value in vars(arguments).items() if name.startswith(_PREFIX)}
    given = {name: value for name, value in flags.items() if value is not None}
    arguments.command, arguments.settings = argv[0], dict(arguments.set) | given
    return arguments


def _parse_command(command: ArgumentParser, words: Sequence[str]) -> Namespace:
    # Only a command's own parser lets flags stand between the URLs.
    arguments, unknown = command.parse_known_intermixed_args(words)
    if unknown:
        command.error(_about_unknown(command, unknown))
    return arguments


def _about_unknown(command: ArgumentParser, unknown: list[str]) -> str:
    word = next((word.partition("=")[0] for word in unknown if word.startswith("-")), None)
    if word is None:
        return f"{unknown[0]!r} is one argument too many."
    flags = re.findall(r"(?m)(?:^  |, )(--[\w-]+)", command.format_help())
    guess = "".join(f" Did you mean {flag}?" for flag in get_close_matches(word, flags, n=1, cutoff=0.75))
    return f"there is no option {word}.{guess} `{command.prog} --help` lists the options."


def _crawl(parser: ArgumentParser) -> None:
    source = _spec_and_urls(parser, "a start URL")
    source.add_argument("--urls", metavar="FILE", help="read start URLs from this file, one a line")

    output = parser.add_argument_group("output")
    output.add_argument(
        "-o",
        "-O",
        "--output",
        action="append",
        default=[],
        metavar="FILE",
        help="write the records to a .csv, .json, .jsonl, .xml, .xlsx, .sqlite or .parquet file, replacing it"
        " if it exists; may be repeated (default: output.json, or JSON Lines when piped)",
    )
    purpose = "skip pages whose confidence is below LEVEL: likely or sure"
    _setting(output, "--min-confidence", "MIN_CONFIDENCE", "LEVEL", purpose)
    output.add_argument("-q", "--quiet", action="store_true", help="show only warnings and errors")

    reach = parser.add_argument_group("which pages")
    purpose = "list (the default) follows the start URL's pagination; site finds every such list on the site"
    reach.add_argument("--scope", dest=f"{_PREFIX}SCOPE", choices=("list", "site"), help=purpose)
    _repeated(reach, ["--query"], "TEXT", "search the site for TEXT with its own form, and read the results")
    _max_pages(reach, "read at most N pages for each start URL")

    runs = parser.add_argument_group("from one run to the next")
    purpose = "remember the records in FILE, and output only those that are new or changed"
    _setting(runs, "--seen", "SEEN", "FILE", purpose)
    purpose = "with --seen, add what changed to each record, and also output the records that are gone"
    runs.add_argument(
        "--mark-changes", dest=f"{_PREFIX}MARK_CHANGES", action="store_const", const=True, help=purpose
    )
    purpose = "save each site's selectors in FILE, reuse them, and warn when they stop working"
    _setting(runs, "--signatures", "SIGNATURES", "FILE", purpose)

    purpose = "ask this language model to choose the columns when a page's confidence is below sure"
    _setting(_fetching(parser), "--llm", "LLM", "MODEL", purpose)


def _suggest(parser: ArgumentParser) -> None:
    parser.add_argument_group("input").add_argument("page", metavar="URL", help=_URL)
    _fetching(parser)


def _explain(parser: ArgumentParser) -> None:
    _spec_and_urls(parser, "the page to read")
    output = parser.add_argument_group("output")
    output.add_argument("--rows", type=_count, default=20, metavar="N", help="show N records (default: 20)")
    wanted = output.add_mutually_exclusive_group()
    purpose = "also write a report, where you see the records on the page and correct them by clicking"
    wanted.add_argument("--html", metavar="FILE", help=purpose)
    purpose = "print what to add to the spec to use list N of those under 'Other lists'"
    wanted.add_argument("--pick", type=_count, metavar="N", help=purpose)
    purpose = "read the page as a detail page, which is about one record"
    wanted.add_argument("--detail", action="store_true", help=purpose)
    _fetching(parser)


def _export(parser: ArgumentParser) -> None:
    purpose = "export the selectors that a crawl saved in FILE; with no SPEC and URL, those of every site"
    _spec_and_urls(parser, "the page to read").add_argument("--signatures", metavar="FILE", help=purpose)
    purpose = "write a Scrapy spider that does not need model-scraper (default: print XPath)"
    parser.add_argument_group("output").add_argument("--spider", metavar="FILE", help=purpose)
    _fetching(parser)


def _clip(parser: ArgumentParser) -> None:
    source = parser.add_argument_group("input")
    source.add_argument("pages", nargs="+", metavar="URL", help=_URL)
    _max_pages(source, "read at most N pages of each article")
    _document(parser)
    _fetching(parser)


def _bookmarklet(parser: ArgumentParser) -> None:
    scrapyd = parser.add_argument_group("the Scrapyd server that does the clipping")
    scrapyd.add_argument("--scrapyd", metavar="URL", help="its URL (default: http://localhost:6800)")
    scrapyd.add_argument("--project", metavar="NAME", help="the project's name (default: model_scraper)")
    _document(parser)
    _advanced(parser)


def _spec_and_urls(parser: ArgumentParser, role: str) -> Group:
    source = parser.add_argument_group("input")
    source.add_argument(
        "words",
        nargs="*",
        metavar="SPEC URL",
        help=f"SPEC says {_SPEC}. Without it, a spec is suggested from the page."
        f" URL is {role}, or the path of a saved page. Without it, the spec's `webpages` are used",
    )
    purpose = "one known record, in place of SPEC"
    source.add_argument("--example", metavar="JSON", help=purpose)
    return source


def _max_pages(group: Group, purpose: str) -> None:
    group.add_argument("--max-pages", dest=f"{_PREFIX}MAX_PAGES", type=_count, metavar="N", help=purpose)


def _document(parser: ArgumentParser) -> None:
    output = parser.add_argument_group("output")
    purpose = "save in this folder, or at a WebDAV, s3://, gs:// or ftp:// URL (default: clips)"
    output.add_argument("-o", "--to", dest=f"{_PREFIX}CLIP_STORE", metavar="STORE", help=purpose)
    purpose = f"the user name for that URL; put the password in ${_PREFIX}CLIP_PASSWORD"
    _setting(output, "--user", "CLIP_USER", "NAME", purpose)
    _setting(output, "--format", "CLIP_FORMAT", "FORMAT", "html (the default) or markdown")
    output.add_argument(
        "--no-images", dest=f"{_PREFIX}CLIP_IMAGES", action="store_const", const=False, help="save no images"
    )
    style = parser.add_argument_group("style of an HTML document")
    _setting(style, "--width", "CLIP_WIDTH", "WIDTH", "the width of the text, such as 40em")
    _setting(style, "--font", "CLIP_FONT", "FONT", "font names, such as 'PT Serif, serif'")
    _setting(style, "--font-size", "CLIP_FONT_SIZE", "SIZE", "the size of the text, such as 18px")
    _setting(style, "--align", "CLIP_ALIGN", "SIDE", "the alignment of the text, such as left or justify")


def _fetching(parser: ArgumentParser) -> Group:
    """Add the flags of every command that fetches, and return the last group."""
    fetching = parser.add_argument_group("JavaScript and login")
    modes, purpose = ("auto", "always", "never"), "when to run JavaScript in a browser (default: auto)"
    fetching.add_argument("--render", dest=f"{_PREFIX}RENDER", choices=modes, help=purpose)
    _repeated(fetching, ["--cookie"], "NAME=VALUE", "send this cookie, to the first URL's site only")
    purpose = "send the cookies in FILE, as exported from a browser or by curl"
    _setting(fetching, "--cookies", "COOKIES", "FILE", purpose)
    _repeated(fetching, ["--header", "-H"], "'NAME: VALUE'", "send this header, to the first URL's site only")
    return _advanced(parser)


def _advanced(parser: ArgumentParser) -> Group:
    advanced = parser.add_argument_group("advanced")
    purpose = "set a Scrapy or model-scraper setting; may be repeated"
    advanced.add_argument(
        "-s", "--set", action="append", default=[], type=_pair, metavar="NAME=VALUE", help=purpose
    )
    return advanced


def _setting(group: Group, flag: str, setting: str, metavar: str, purpose: str) -> None:
    group.add_argument(flag, dest=_PREFIX + setting, metavar=metavar, help=purpose)


def _repeated(group: Group, flags: list[str], metavar: str, purpose: str) -> None:
    dest, purpose = _PREFIX + flags[0][2:].upper(), f"{purpose}; may be repeated"
    group.add_argument(*flags, dest=dest, action="append", metavar=metavar, help=purpose)


def _count(text: str) -> int:
    if not (text.strip().isdecimal() and len(text) < 12 and int(text)):
        raise ArgumentTypeError(f"expected a whole number of 1 or more, got {text!r}")
    return int(text)


def _pair(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise ArgumentTypeError(f"expected NAME=VALUE, got {text!r}")
    return name.strip(), value


COMMANDS = {
    "crawl": Command(
        "get the records from start URLs, following their pagination",
        "[SPEC | --example JSON] [URL ...] [-o FILE] [options]",
        _crawl,
        [
            "name:string,price:price https://shop.example/laptops -o out.csv",
            """--example '{"name": "Oak Stool", "price": 12.5}' https://shop.example/stools""",
            "eshop https://shop.example/ --scope site --seen seen.db -o new.xlsx",
        ],
    ),
    "suggest": Command(
        "print a spec for a page's main list",
        "URL [options]",
        _suggest,
        ["https://shop.example/laptops > spec.json", "https://shop.example/laptops --render always"],
    ),
    "explain": Command(
        "show what a spec finds on a page, why, and how to correct it",
        "[SPEC | --example JSON] [URL] [options]",
        _explain,
        [
            "name:string,price:price https://shop.example/laptops",
            "spec.json https://shop.example/laptops --html report.html",
            "product https://shop.example/laptops/x200 --detail",
        ],
    ),
    "export": Command(
        "print a page's selectors as XPath, or write them as a Scrapy spider",
        "[SPEC | --example JSON] [URL] [options]",
        _export,
        [
            "name:string,price:price https://shop.example/laptops",
            "spec.json https://shop.example/laptops --spider laptops.py",
            "--signatures signatures.json",
        ],
    ),
    "clip": Command(
        "save articles as clean HTML or Markdown files",
        "URL [URL ...] [options]",
        _clip,
        ["https://news.example/story", "https://news.example/story --format markdown -o notes"],
    ),
    "bookmarklet": Command(
        "print a bookmarklet that clips the page open in your browser",
        "[options]",
        _bookmarklet,
        ["--format markdown", "--scrapyd http://localhost:6800 --to https://dav.example/clips --user ann"],
    ),
}
